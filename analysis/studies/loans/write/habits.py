"""How the five habits rank, and where their weights come from."""

from collections.abc import Sequence
from itertools import product

from analysis.report.document import Block, Bullets, Column, DataTable, Note, Paragraph, Section, Strong
from analysis.stats.estimates import Estimate
from analysis.stats.verdicts import TOO_CLOSE, TOO_FEW_DEALS, TOO_STRONG, TOO_WEAK
from analysis.studies.loans.habits import COURT, LOAN_FIELDS, main_of
from analysis.studies.loans.results import Retuning, ShippedWeights, Standings
from analysis.studies.loans.terms import rules_of
from analysis.studies.loans.write.labels import BOT, HABIT_NAMES, LENGTH, LENGTHS, LOAN_COLUMNS, place_of
from analysis.studies.shared.counts import with_players
from analysis.studies.shared.findings import frame_of
from analysis.studies.shared.parts import DEALS, PLAYERS, VERDICT, cells, ranged
from sim.wording import listed

HABIT = Column("habit", "Habit")


def habits_section(by_bot: Sequence[Standings], tuning: str) -> Section:
    deciding, rows = by_bot[0], []
    main = main_of(deciding.situations)
    for standings in by_bot:
        for name, one in product(deciding.habits, standings.situations):
            verdict, trial = (
                _verdict(standings.verdicts[name, one], one.gain(name), one.tolerance),
                one.trials[name],
            )
            row = place_of(one) | {"habit": HABIT_NAMES[name], "verdict": verdict} | one.gain(name).cells()
            row |= cells("score", one.gain(name, "score")) | cells("wins", trial.level("win"))
            rows.append(row | {field: trial.level(field).value for field in LOAN_FIELDS})
    frame, bot = frame_of(rows), main[0].field.name
    decided = frame.filter(bot=bot, length=LENGTHS[main[0].length]).sort("players", maintain_order=True)
    lead, place = Column("estimate", "Lead gained", "+.1f", ("low", "high")), [HABIT, PLAYERS, LENGTH, BOT]
    results = [VERDICT, lead, ranged("score", "Score gained"), ranged("wins", "Wins", ".0%"), DEALS]
    every_table: list[Block] = [
        Paragraph(tuning),
        DataTable("Habits", frame, [*place, *results]),
        DataTable("What the habits do", frame, [*place, *LOAN_COLUMNS], "For each game."),
    ]
    blocks: list[Block] = [
        Bullets(
            [[Strong(f"{HABIT_NAMES[name]}: "), main[0].policy(name).description] for name in deciding.habits]
        ),
        DataTable(
            "Each habit against playing freely",
            decided,
            [PLAYERS, HABIT, VERDICT, lead, *LOAN_COLUMNS],
            f"For {bot} bots. A fair habit does about as well as borrowing and repaying as the bot sees fit. "
            "One that is too close to call may clearly lose, but perhaps by too little to matter.",
            sheet=False,
        ),
        *_court_note(by_bot[-1]),
        Section("Each habit at each table", every_table, folded=True),
    ]
    return Section("Ways to handle debt", blocks, id="habits")


def _verdict(judged: str, gain: Estimate, tolerance: float) -> str:
    """Its interval may be clear of the bar where the correction for many tests is not."""
    if judged == TOO_CLOSE and gain.deals not in TOO_FEW_DEALS and abs(gain.value) - gain.margin > tolerance:
        return f"probably {TOO_STRONG if gain.value > 0 else TOO_WEAK}"
    return judged


def _court_note(standings: Standings) -> list[Block]:
    without: dict[str, list[int]] = {}
    for one in standings.situations:
        buildings = rules_of(one.table).buildings
        actions = [buildings[card.id].action for card in one.table.cards if card.id in buildings]
        if not any(getattr(action, "kind", "") == "cancel_loans" for action in actions):
            without.setdefault(LENGTHS[one.length], []).append(one.players)
    if not without or COURT not in standings.habits:
        return []
    places = listed(
        (f"the {length} game {with_players(counts)}" for length, counts in without.items()), "or in"
    )
    return [Note(f"There is no Local Court in {places}. There that habit only borrows and carries.")]


def tuning_note(tuning: Retuning | ShippedWeights) -> str:
    return (
        _tuned_here(tuning.improved, tuning.games)
        if isinstance(tuning, Retuning)
        else _as_shipped(tuning.are_own)
    )


def _tuned_here(improved: Sequence[bool], games: int) -> str:
    return (
        "Each habit was tuned again in this study, under its constraint, for each player count and length: "
        f"about {games:,} games each, on the weights for money and food. In {sum(improved)} of "
        f"{len(improved)} cases fresh deals showed a gain; the others kept their shipped weights."
    )


def _as_shipped(own: Sequence[bool]) -> str:
    opening = "No habit was tuned in this study, as the rules are the shipped ones; --depth full tunes them."
    if all(own):
        return f"{opening} Each plays with the weights shipped for it at that player count and length."
    if not any(own):
        return f"{opening} Each is the ordinary bot under a constraint, and may look weaker than it is."
    return (
        f"{opening} In {sum(own)} of {len(own)} cases a habit has shipped weights of its own for the player "
        "count and length. In the others its weights were not tuned for it, and it may look weaker than it "
        "is."
    )
