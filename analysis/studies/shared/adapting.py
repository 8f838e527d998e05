"""Tunes the bots again for changed rules. A short search finds a habit that has stopped paying, and
otherwise only drifts, so its result plays only if it clearly beats the bot that it started from."""

from collections.abc import Sequence

from analysis.experiments.experiment import Experiment
from analysis.experiments.matches import against_field
from analysis.experiments.seeds import fresh_seed
from analysis.experiments.settings import Settings
from analysis.learning.goal import FEWEST_GAMES, MOST_GAMES, Budget, Goal
from analysis.learning.shifts import free_weights
from analysis.learning.tuner import tune_in_study
from analysis.stats.estimates import mean_of
from analysis.studies.shared.card_lookup import absence_note
from analysis.studies.shared.seat_goods import SEATS
from analysis.studies.shared.tunings import Tuning
from sim.bots.policy import Policy
from sim.games.table import Table
from sim.inputs.rulebooks import load_rulebook

PLAY_OFF_SHARE = 0.05  # of the tuning's games, for each of the two bots
LEAST_GAIN = 0.01  # of the average score
FEWEST_PLAY_OFF_DEALS, MOST_PLAY_OFF_DEALS = 20, 20_000


def is_rule(tables: Sequence[Table], table_name: str, entry: str | None) -> bool:
    """Whether that part of the rulebook is neither a card that players gain nor a seat's starting goods.
    The bots read those, and need no new habits for them."""
    is_card = any(card.table == table_name for table in tables for card in table.cards)
    return not (is_card or table_name == SEATS or (entry and absence_note(tables, entry)))


def can_adapt(settings: Settings) -> bool:
    """Unasked, that is. A bot that looks ahead is too slow to tune, and `expert` is refitted instead."""
    bots = [(table, settings.lineup(table)[0]) for table in settings.tables]
    return all(bot.kind == "tuned" and free_weights(table, bot) for table, bot in bots)


def is_as_shipped(settings: Settings, table: Table) -> bool:
    """The shipped bot has been tuned for the shipped rules far longer than a study could."""
    shipped = Table(load_rulebook(table.game), table.players)
    return not settings.policies and shipped.packed_rules.tobytes() == table.packed_rules.tobytes()


def adapted(
    experiment: Experiment, table: Table, bot: Policy, games: int, name: str, was_asked: bool
) -> Tuning:
    """`name` is that of its checkpoint. Unless it `was_asked` for, a new bot must also gain more than a
    trifle, as its other habits drift and would move the game's figures by more than it has learnt."""
    budget, seed = min(max(games, FEWEST_GAMES), MOST_GAMES), experiment.settings.seed
    tuned = tune_in_study(
        experiment, table, bot, Budget(budget), Goal(), fresh_seed(seed, "tuning again"), name
    )
    deals = min(
        max(round(PLAY_OFF_SHARE * budget / table.players), FEWEST_PLAY_OFF_DEALS), MOST_PLAY_OFF_DEALS
    )
    batches = [
        against_field(table, seat, field, deals, fresh_seed(seed, "tuning's play-off"))
        for seat, field in ((tuned.found, bot), (bot, tuned.found))
    ]
    matches = list(experiment.play_matches(batches))
    new, old = (mean_of(match.per_deal(match.leads)) for match in matches)
    least_gain = 0 if was_asked else LEAST_GAIN * abs(float(matches[0].places["score"].mean()))
    gain = (new - old) / min(table.players, 2)  # with rivals, the two leads mirror each other
    unfinished_before, unfinished_after = tuned.check.unfinished
    is_better = gain.low > 0 and gain.value >= least_gain and unfinished_after <= unfinished_before
    played = tuned.games + sum(batch.games for batch in batches)
    return Tuning(tuned.found if is_better else bot, played, gain, is_better)
