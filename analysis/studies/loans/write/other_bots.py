"""Whether the verdict on debt holds when the studied seat plays another way."""

from collections.abc import Mapping

from analysis.report.document import Block, Column, DataTable, Section
from analysis.stats.verdicts import TOO_CLOSE
from analysis.studies.loans.habits import Situation
from analysis.studies.loans.results import DebtRetest
from analysis.studies.shared.counts import with_players
from analysis.studies.shared.findings import frame_of
from analysis.studies.shared.parts import DEALS, Part, cells, ranged
from analysis.studies.shared.retests import FAILS, HOLDS, ROLLOUT, UNSETTLED


def retests_part(situation: Situation, verdict: str, retests: Mapping[str, DebtRetest]) -> Part:
    """The headline is to follow debt's."""
    outcomes = {name: one.outcome for name, one in retests.items()}
    rows = [
        {"policy": name, "outcome": one.outcome, "deals": one.gain.deals}
        | {"borrower": one.borrower_loans, "avoider": one.avoider_loans}
        | cells("gain", one.gain)
        for name, one in retests.items()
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
        f"The same comparison {with_players([situation.players])}, on fresh deals, for a player who follows "
        "another strategy or looks ahead (rollout). These were not tuned again, so trust the direction more "
        "than the size. “Not settled” means too few games, not disagreement."
    )
    blocks: list[Block] = [DataTable("Debt under other bots", frame_of(rows), columns, caption)]
    sentence = "" if verdict == TOO_CLOSE else _sentence(outcomes, situation.players)
    return Part([sentence], [Section("Other ways of playing", blocks, folded=True)])


def _sentence(outcomes: dict[str, str], players: int) -> str:
    styles = [outcome for name, outcome in outcomes.items() if name != ROLLOUT]
    failing = f" and fails under {styles.count(FAILS)}" if FAILS in styles else ""
    return (
        f" The result {with_players([players])} is confirmed under {styles.count(HOLDS)} of {len(styles)} "
        f"other strategies{failing}; with the look-ahead bot it "
        f"{'is ' * (outcomes[ROLLOUT] == UNSETTLED)}{outcomes[ROLLOUT]}."
    )
