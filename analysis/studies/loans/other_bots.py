"""Whether the verdict on debt holds when the studied seat plays another way."""

from analysis.experiments.trial import Trial
from analysis.learning.shifts import free_weights, shifted
from analysis.report.document import Block, Column, DataTable, Section
from analysis.stats.estimates import Estimate
from analysis.stats.verdicts import TOO_CLOSE
from analysis.studies.loans.bench import Bench, Challenge
from analysis.studies.loans.habits import AVOIDER, BORROWER, Setting
from analysis.studies.loans.sizes import Sizes
from analysis.studies.loans.standings import DEBT
from analysis.studies.shared.counts import with_players
from analysis.studies.shared.findings import frame_of
from analysis.studies.shared.parts import DEALS, Part, cells, ranged
from analysis.studies.shared.retests import FAILS, HOLDS, ROLLOUT, UNSETTLED, outcome_of
from sim.bots.policy import Policy
from sim.inputs.policy_files import load_policy, strategy_names


def retest_debt(bench: Bench, setting: Setting, verdict: str, sizes: Sizes) -> Part:
    """On fresh deals, as this table was picked for its result. The headline is to follow debt's."""
    table, seed = setting.table, bench.experiment.settings.fresh_seed("other bots")

    def trial(bot: Policy, habit: str) -> Trial:
        """It takes over the habit's tuning too: a bot that is only forbidden to borrow sells all it has."""
        model = setting.policy(habit)
        held = bot.holding({name: model.weights[name] for name in model.held})
        held = shifted(held, free_weights(table, held), setting.field.weights, model.weights)
        deals = sizes.rollout if bot.kind == ROLLOUT else sizes.strategies
        return bench.against(table, held, setting.field, deals, seed)

    def outcome(gain: Estimate) -> str:
        return UNSETTLED if verdict == TOO_CLOSE else outcome_of(verdict, gain, setting.tolerance)

    bots = [load_policy(name, table) for name in (*strategy_names(table), ROLLOUT)]
    # A strategy with a stance on loans is a habit already.
    bots = [bot for bot in bots if not bot.held & setting.policy(AVOIDER).held]
    tests = {bot.name: (trial(bot, BORROWER), trial(bot, AVOIDER)) for bot in bots}
    bench.play()
    gains = {name: Challenge(*pair).gain() for name, pair in tests.items()}
    outcomes = {name: outcome(gain) for name, gain in gains.items()}
    rows = [
        {"policy": name, "outcome": outcomes[name], "deals": gains[name].deals}
        | {"borrower": borrower.level("loans_taken").value, "avoider": avoider.level("loans_taken").value}
        | cells("gain", gains[name])
        for name, (borrower, avoider) in tests.items()
    ]
    columns = [
        Column("policy", "The player follows"),
        ranged("gain", "Lead gained by borrowing"),
        Column("outcome", "The verdict"),
        Column("borrower", "Borrower's loans", ".1f"),
        Column("avoider", "Avoider's loans", ".1f"),
        DEALS,
    ]
    caption = (
        f"The same comparison {with_players([setting.players])}, on fresh deals, for a player who follows "
        "another strategy or looks ahead (rollout). These were not tuned again, so trust the direction more "
        "than the size. “Not settled” means too few games, not disagreement."
    )
    blocks: list[Block] = [DataTable("Debt under other bots", frame_of(rows), columns, caption)]
    findings = [setting.finding(DEBT, f"lead_under_{name}", gains[name], outcomes[name]) for name in gains]
    sentence = "" if verdict == TOO_CLOSE else _sentence(outcomes, setting.players)
    return Part([sentence], [Section("Other ways of playing", blocks, folded=True)], findings)


def _sentence(outcomes: dict[str, str], players: int) -> str:
    styles = [outcome for name, outcome in outcomes.items() if name != ROLLOUT]
    failing = f" and fails under {styles.count(FAILS)}" if FAILS in styles else ""
    return (
        f" The result {with_players([players])} is confirmed under {styles.count(HOLDS)} of {len(styles)} "
        f"other strategies{failing}; with the look-ahead bot it "
        f"{'is ' * (outcomes[ROLLOUT] == UNSETTLED)}{outcomes[ROLLOUT]}."
    )
