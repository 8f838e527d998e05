"""Plays every experiment of the study."""

from collections.abc import Sequence

import polars as pl

from analysis.experiments.card_trial import OWN, CardTrial
from analysis.experiments.card_valuation import Request, play_arms, value_cards
from analysis.experiments.card_values import CardValue, RankedCard, rank_cards
from analysis.experiments.experiment import Experiment
from analysis.experiments.sizes import sizes_for
from analysis.stats.verdicts import FAIR
from analysis.studies.buildings.measure.audit import audit_expansions
from analysis.studies.buildings.measure.findings import findings_of
from analysis.studies.buildings.measure.other_bots import appearances, retest, showcase
from analysis.studies.buildings.measure.pairs import find_pairs
from analysis.studies.buildings.measure.sizes import SIZES, Sizes, ban_deals
from analysis.studies.buildings.measure.timing import measure_timing
from analysis.studies.buildings.results import Evidence, faulty, is_changed, leading_faults
from analysis.studies.shared.example_games import example_games
from analysis.studies.shared.examples import EXTREME, TYPICAL, ExampleGame
from analysis.studies.shared.retests import ROLLOUT, Retest
from sim.contract import Card
from sim.games.table import Arm, Table
from sim.inputs.policy_files import shipped_policies, strategy_names

# A lesser experiment with fewer deals than this would show nothing, and is left out.
FEWEST_DEALS = 12
ROLLOUT_CARDS = {"quick": 3, "full": 6}


def studied_cards(table: Table) -> list[Card]:
    """Hired cards have a study of their own."""
    return [card for card in table.cards if not card.hired_by]


def value_all(experiment: Experiment) -> list[RankedCard]:
    settings = experiment.settings
    requests = [
        Request(CardTrial(table, settings.lineup(table), settings.seed), cards)
        for table in settings.tables
        if (cards := [card for card in studied_cards(table) if card.id in (settings.only or [card.id])])
    ]
    deals = sizes_for(settings, SIZES).gift
    return rank_cards(
        value_cards(experiment, requests, deals, settings.target_error, top_up=settings.deals is None)
    )


def measure(experiment: Experiment) -> tuple[pl.DataFrame, Evidence]:
    settings, sizes = experiment.settings, sizes_for(experiment.settings, SIZES)
    ranked = value_all(experiment)
    ranks = {card.card.id: rank for rank, card in enumerate(ranked, start=1)}
    # One card made stronger drags up all that it feeds, which may then outrank the cause.
    cards = sorted(ranked, key=lambda card: not (is_changed(card.card) and faulty([card])))
    values = [value for card in cards for value in card.values]
    counts = sorted({value.players for value in values})
    usual_players = counts[len(counts) // 2]
    usual = [value for value in values if value.players == usual_players]
    _play_bans(experiment, values)
    timed = values if settings.depth == "full" else usual
    timings = measure_timing(experiment, timed, sizes.timing) if sizes.timing >= FEWEST_DEALS else []
    pairs = (
        find_pairs(experiment, usual, sizes.pair_search, sizes.pair_check)
        if sizes.pair_search >= FEWEST_DEALS
        else []
    )
    retests = _retests(experiment, cards, usual_players, sizes)
    examples = _examples(experiment, cards, usual_players)
    audits = [] if settings.only else audit_expansions(experiment, sizes.audit)
    evidence = Evidence(
        settings,
        cards,
        ranks,
        usual_players,
        timings,
        pairs,
        retests,
        audits,
        examples,
        experiment.games,
        experiment.unfinished,
        experiment.unfinished_note(),
    )
    return findings_of(evidence), evidence


def _play_bans(experiment: Experiment, values: Sequence[CardValue]) -> None:
    """A card that needed more deals for its gift gets more here too."""
    plan: dict[CardTrial, dict[Arm | None, int]] = {}
    for value in values:
        deals = ban_deals(experiment.settings, value.experiments.played(Arm("gift", value.card.id)))
        arms = {Arm(kind, value.card.id): deals for kind in ("ban_own", "remove")}
        plan.setdefault(value.experiments, {}).update(arms.items())
    play_arms(experiment, plan)


def _retests(
    experiment: Experiment, cards: Sequence[RankedCard], usual_players: int, sizes: Sizes
) -> list[Retest]:
    settings, faults, retests = experiment.settings, leading_faults(cards), []
    if sizes.strategies >= FEWEST_DEALS:
        # To confirm "fair" takes an interval as narrow as the main experiment's.
        fair = [card for card in cards if card.verdict == FAIR and settings.depth == "full"]
        retests += retest(
            experiment, faults + fair, strategy_names(settings.tables[0]), usual_players, sizes.strategies
        )
    if sizes.rollout >= FEWEST_DEALS and ROLLOUT in shipped_policies(settings.rulebook.game):
        common = [
            card
            for card in faults
            if appearances(showcase(card, usual_players), sizes.rollout) >= FEWEST_DEALS
        ]
        top = common[: ROLLOUT_CARDS[settings.depth]]
        retests += retest(experiment, top, [ROLLOUT], usual_players, sizes.rollout)
    return retests


def _examples(experiment: Experiment, cards: Sequence[RankedCard], usual_players: int) -> list[ExampleGame]:
    examples: list[ExampleGame] = []
    for card in leading_faults(cards)[:3] or cards[:1]:
        value, sorts = showcase(card, usual_players), (TYPICAL,) if examples else (TYPICAL, EXTREME)
        examples += example_games(experiment, value, card.deciding_side, sorts) or example_games(
            experiment, value, OWN, sorts
        )
    return examples
