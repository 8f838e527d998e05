"""Plays every experiment of the study."""

from collections.abc import Mapping, Sequence

import polars as pl

from analysis.experiments.card_judging import judge_cards, judging_sizes
from analysis.experiments.card_roles import FAULTS, MUST_HAVE, Ruling
from analysis.experiments.card_trial import OWN, USE, CardTrial
from analysis.experiments.card_valuation import Request, play_arms, value_cards
from analysis.experiments.card_values import CardValue, RankedCard, rank_cards
from analysis.experiments.experiment import Experiment
from analysis.experiments.sizes import sizes_for
from analysis.stats.verdicts import TOO_CLOSE, TOO_STRONG, TOO_WEAK
from analysis.studies.balance.measure import mend, of_card
from analysis.studies.balance.results import Mend
from analysis.studies.buildings.measure.audit import audit_expansions
from analysis.studies.buildings.measure.findings import findings_of
from analysis.studies.buildings.measure.other_bots import appearances, retest, showcase
from analysis.studies.buildings.measure.pairs import find_pairs
from analysis.studies.buildings.measure.sizes import SIZES, Sizes, ban_deals
from analysis.studies.buildings.measure.timing import measure_timing
from analysis.studies.buildings.results import Evidence, is_changed
from analysis.studies.shared.example_games import example_games
from analysis.studies.shared.examples import EXTREME, TYPICAL, ExampleGame
from analysis.studies.shared.faults import Fault, faults_of
from analysis.studies.shared.retests import ROLLOUT, Retest
from sim.contract import Card
from sim.games.table import Arm, Table
from sim.inputs.policy_files import shipped_policies, strategy_names

# A lesser experiment with fewer deals than this would show nothing, and is left out.
FEWEST_DEALS = 12
ROLLOUT_CARDS = {"quick": 1, "full": 2}
MOST_MENDED = 16  # more than a summary has room for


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


def judge_all(experiment: Experiment, valued: Sequence[RankedCard]) -> list[Ruling]:
    """On the deals of the gifts, whose ordinary games and bans it shares."""
    cards: dict[CardTrial, list[Card]] = {}
    for value in sorted((value for card in valued for value in card.values), key=lambda one: one.card.index):
        cards.setdefault(value.experiments, []).append(value.card)
    return judge_cards(experiment, cards, judging_sizes(experiment.settings))


def measure(experiment: Experiment) -> tuple[pl.DataFrame, Evidence]:
    settings, sizes = experiment.settings, sizes_for(experiment.settings, SIZES)
    valued = {card.card.id: card for card in value_all(experiment)}
    rulings = judge_all(experiment, list(valued.values()))
    faults = [fault for fault in faults_of(rulings) if fault.finding in FAULTS]
    unsure = [ruling.card.id for ruling in rulings if ruling.verdict == TOO_CLOSE]
    ranked = dict.fromkeys([*(fault.subject for fault in faults), *unsure, *valued])
    ranks = {card_id: rank for rank, card_id in enumerate(ranked, start=1)}
    faulty = {fault.subject: fault for fault in reversed(faults) if fault.is_sure}
    # One card made stronger drags up all that it feeds, which may then outrank the cause.
    cards = sorted(
        (valued[card_id] for card_id in ranked),
        key=lambda card: not (is_changed(card.card) and card.card.id in faulty),
    )
    leading = [card for card in cards if card.card.id in faulty]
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
    retests = _retests(experiment, leading, usual_players, sizes)
    examples = _examples(experiment, leading[:3] or cards[:1], faulty, usual_players)
    mends = _mends(experiment, rulings, leading, faulty) if settings.depth == "full" else []
    audits = [] if settings.only else audit_expansions(experiment, sizes.audit)
    evidence = Evidence(
        settings,
        rulings,
        mends,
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


def _mends(
    experiment: Experiment,
    rulings: Sequence[Ruling],
    cards: Sequence[RankedCard],
    faults: Mapping[str, Fault],
) -> list[Mend]:
    """Each card's gravest fault, under the rules as they stand. Printed cards come before stand-ins."""
    ids = [card.card.id for card in sorted(cards, key=lambda card: card.card.stand_in)[:MOST_MENDED]]
    return [
        mend(experiment, experiment.settings.rulebook, of_card(rulings, one), faults[one].finding)
        for one in ids
    ]


def _retests(
    experiment: Experiment, cards: Sequence[RankedCard], usual_players: int, sizes: Sizes
) -> list[Retest]:
    """Of the faulty cards that are also far from par."""
    settings, retests = experiment.settings, []
    far = [card for card in cards if card.verdict in (TOO_STRONG, TOO_WEAK)]
    if sizes.strategies >= FEWEST_DEALS:
        names = strategy_names(settings.tables[0])
        retests += retest(experiment, far, names, usual_players, sizes.strategies)
    if sizes.rollout >= FEWEST_DEALS and ROLLOUT in shipped_policies(settings.rulebook.game):
        common = [
            card for card in far if appearances(showcase(card, usual_players), sizes.rollout) >= FEWEST_DEALS
        ]
        retests += retest(
            experiment, common[: ROLLOUT_CARDS[settings.depth]], [ROLLOUT], usual_players, sizes.rollout
        )
    return retests


def _examples(
    experiment: Experiment, cards: Sequence[RankedCard], faults: Mapping[str, Fault], usual_players: int
) -> list[ExampleGame]:
    examples: list[ExampleGame] = []
    for card in cards:
        fault, sorts = faults.get(card.card.id), (TYPICAL,) if examples else (TYPICAL, EXTREME)
        players = fault.worst["players"] if fault else usual_players
        value = min(card.values, key=lambda one: abs(one.players - players))
        used = example_games(experiment, value, USE, sorts) if fault and fault.finding == MUST_HAVE else []
        examples += used or example_games(experiment, value, OWN, sorts)
    return examples
