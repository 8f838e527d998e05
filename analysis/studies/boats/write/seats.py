"""What the report says about turn order, under both readings of the last turns."""

from collections.abc import Iterator, Sequence

from analysis.report import figures
from analysis.report.document import Code, Column, DataTable, Figure, Paragraph, Section, Span, Strong, Text
from analysis.studies.boats.names import (
    EXPERT,
    FINISH_ROUND,
    HIGH_TIDE,
    ONE_MORE_TURN,
    READINGS,
    RULE_SETS,
    over_decks,
    seat_measure,
)
from analysis.studies.boats.write.rows import Rows, counts_of, deck_cells, deck_columns, deck_range, reach
from analysis.studies.shared.audit.results import OFF
from analysis.studies.shared.counts import counted, with_players
from analysis.studies.shared.findings import Row, frame_of
from analysis.studies.shared.parts import PLAYERS, finding_cells, ranged
from sim.wording import listed

MATTERING_EDGE = 0.03  # wins above an even share
PLACES = ("first", "second", "third", "fourth")
RULES = {OFF: "base game", HIGH_TIDE.option: HIGH_TIDE.title}
GAMES = {OFF: "base games", HIGH_TIDE.option: f"{HIGH_TIDE.title} games"}
ENDINGS = {ONE_MORE_TURN: "the others get one last turn", FINISH_ROUND: "the last round is finished"}
ADVICE = {ONE_MORE_TURN: "Give the others one last turn.", FINISH_ROUND: "Finish the last round."}


def _seats(rows: Rows) -> Iterator[Row]:
    """Each seat's wins over the decks."""
    for rules in RULE_SETS:
        for players in rows.counts:
            for reading in READINGS:
                for seat in range(1, players + 1):
                    if row := rows.get(rules, players, over_decks(seat_measure(seat, reading))):
                        yield row | {"seat": seat, "reading": reading}


def _is_ahead(row: Row) -> bool:
    return bool(row["low"] > 1 / row["players"] + MATTERING_EDGE)


def _other(reading: str) -> str:
    return next(name for name in READINGS if name != reading)


def seat_headlines(rows: Rows) -> list[Text]:
    """The seat that is furthest ahead, and then what to do about it."""
    seats = list(_seats(rows))
    if not seats:
        return []
    ahead = [row for row in seats if _is_ahead(row)]
    worst = max(ahead or seats, key=lambda row: row["estimate"] * row["players"])
    players, place, reading = worst["players"], PLACES[worst["seat"] - 1], worst["reading"]
    wins = f"{worst['estimate']:.0%} of {GAMES[worst['subject']]} {with_players([players])}"
    wins += f" ({1 / players:.0%} is even)"
    if not ahead:
        return [
            [
                Strong("No seat is clearly ahead."),
                f" The {place} does best, with {wins} if {ENDINGS[reading]}.",
            ]
        ]
    other = rows.get(worst["subject"], players, over_decks(seat_measure(worst["seat"], _other(reading))))
    against = f", against {other['estimate']:.0%} if {ENDINGS[_other(reading)]}" if other else ""
    first: Text = [Strong(f"The {place} seat wins too often:"), f" {wins} if {ENDINGS[reading]}{against}."]
    decks = (
        f" From deck to deck, the {worst['estimate']:.0%} runs from {deck_range(worst, '.0%')}."
        if worst["decks_differ"]
        else f" Every deck gives about the same {worst['estimate']:.0%}, to within "
        f"{100 * worst['deck_noise']:.0f} wins in 100."
    )
    return [first, [*_remedy(rows, seats, worst), decks]]


def _remedy(rows: Rows, seats: Sequence[Row], worst: Row) -> list[Span]:
    """The other reading is advised only if it clearly helps the worst table and clearly harms none."""
    better, best = _other(worst["reading"]), dict[tuple[str, int, str], Row]()
    for row in sorted(seats, key=lambda row: row["estimate"]):
        best[row["subject"], row["players"], row["reading"]] = row
    pairs = {
        (rules, players): (row, best[rules, players, better])
        for (rules, players, reading), row in best.items()
        if reading != better and (rules, players, better) in best
    }
    at_worst = pairs.get((worst["subject"], worst["players"]))
    helps = at_worst and at_worst[1]["high"] < worst["low"]
    harms = any(_is_ahead(after) and after["low"] > before["high"] for before, after in pairs.values())
    goods: list[Span] = [Code("portsim balance harbour seats"), " proposes starting goods."]
    if not helps or harms:
        return [Strong("Neither ending is shown to be fairer at every table:"), " ", *goods]
    after = [row for row in seats if row["reading"] == better]
    left = [row for row in after if _is_ahead(row)]
    tables = {(row["subject"], row["players"]) for row in left}
    cured = [row for row in after if (row["subject"], row["players"]) not in tables]
    text: list[Span] = [Strong(ADVICE[better])]
    if cured:
        text.append(f" No seat is then clearly ahead in {_tables(cured)}.")
    if not left:
        return text
    stays = f" A seat stays ahead in {_tables(left)}"
    if _expert_disagrees(rows, left):
        return [*text, f"{stays}, but not clearly when “{EXPERT}” plays these cards."]
    return [*text, f"{stays}: ", *goods]


def _expert_disagrees(rows: Rows, ahead: Sequence[Row]) -> bool:
    """On the given cards, it puts none of these seats ahead, and one clearly lower than `tuned` does."""
    is_lower = False
    for row in ahead:
        place, measure = (row["subject"], row["players"]), seat_measure(row["seat"], row["reading"])
        given, experts = rows.get(*place, measure), rows.get(*place, f"{measure}_by_expert")
        if not given or not experts or _is_ahead(experts):
            return False
        is_lower |= experts["high"] < given["low"]
    return is_lower


def _tables(rows: Sequence[Row]) -> str:
    counts = {rules: counts_of([row for row in rows if row["subject"] == rules]) for rules in RULE_SETS}
    return listed(f"{GAMES[rules]} {with_players(some)}" for rules, some in counts.items() if some)


def seat_figure(rows: Rows) -> Figure | None:
    bars = [
        {
            "table": f"{counted(row['players'], 'player')}, {RULES[row['subject']]}",
            "ending": ENDINGS[row["reading"]],
        }
        | {
            key: wins - 1 / row["players"]
            for key, wins in zip(("estimate", "low", "high"), (row["estimate"], *reach(row)), strict=True)
        }
        for row in _seats(rows)
        if row["seat"] == 1
    ]
    if not bars:
        return None
    return figures.bars(
        frame_of(bars),
        "The first seat's edge",
        label="table",
        series="ending",
        axis="Wins above an even share",
        reference=0,
        format="+.0%",
        caption="Bars average the decks. Lines cover the noise, and any decks shown to differ.",
    )


def seat_section(rows: Rows) -> list[Section]:
    table = []
    for row in _seats(rows):
        rules, players, measure = row["subject"], row["players"], seat_measure(row["seat"], row["reading"])
        cells = {"rules": RULES[rules], "ending": ENDINGS[row["reading"]], "seat": row["seat"]}
        for key, name in (("given", measure), ("expert", f"{measure}_by_expert")):
            cells |= finding_cells(key, found) if (found := rows.get(rules, players, name)) else {}
        table.append(cells | deck_cells(row, ".0%"))
    if not table:
        return []
    frame = frame_of(table)
    further = [ranged("given", "These cards", ".0%"), ranged("expert", "These cards, “expert”", ".0%")]
    place = [Column("rules", "Rules"), PLAYERS, Column("ending", "Ending")]
    wins = [*deck_columns("Average deck", ".0%"), *(one for one in further if one.key in frame.columns)]
    readings = Paragraph(
        [
            "The sources disagree on how the game ends. In most, each other player gets one more turn after "
            "the last building is bought, so an earlier seat can have a turn more. In the publisher's "
            "description the round is finished, and all have as many. The option ",
            Code("finish_round"),
            " chooses. Both were played, and the seats start alike unless a variant says otherwise.",
        ]
    )
    first = DataTable("The first seat's wins", frame.filter(seat=1), [*place, *wins], sheet=False)
    every = DataTable("Wins by seat", frame, [*place, Column("seat", "Seat", "d"), *wins])
    folded = Section("Every seat", [every], folded=True)
    return [Section("Is the turn order fair?", [readings, first, folded], id="seats")]
