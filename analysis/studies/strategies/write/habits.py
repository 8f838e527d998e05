"""What each entrant really did, beside the all-round bot."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from analysis.lab.tournament import REFERENCE
from analysis.report.document import Block, Bullets, Column, DataTable, Paragraph, Section, Strong, Text
from analysis.studies.shared.findings import Row, frame_of
from analysis.studies.shared.parts import PLAYERS, Part, cells, ranged
from analysis.studies.shared.phrases import MOST_NAMED, title_of
from analysis.studies.shared.play_names import LESS, MORE, MOVE_NOUNS
from analysis.studies.strategies.results import ACQUIRED, FIRST_ROUND, GAINS, MOVES, TURN_SHARE, VISITS, Habit
from sim.wording import listed

MOST_CARDS = 2
OF_A_CARD = {VISITS: "visits", ACQUIRED: "gains"}


def habits_part(habits: Sequence[Habit], players: int) -> Part:
    """The sentences and the first table are for that player count."""
    entrants: dict[tuple[int, str], list[Habit]] = {}
    for habit in habits:
        entrants.setdefault((habit.players, habit.entrant), []).append(habit)
    here = {name: own for (count, name), own in entrants.items() if count == players}
    opening = (
        f"These figures are from the moves of one seat among tuned bots. With {players} players, this is how "
        "an average game of each strategy differs most from one of tuned, whose figure is in brackets."
    )
    whole = DataTable("What each entrant did", frame_of(map(_row, entrants.values())), _columns(habits))
    short = DataTable(
        f"What each entrant did with {players} players",
        whole.frame.filter(players=players),
        [replace(column, interval=None) for column in whole.columns[1:]],
        "Shares are of its turns, and counts are for a game. A round is for the games in which that came.",
        sheet=False,
    )
    blocks: list[Block] = [
        Paragraph(opening),
        Bullets([differences(own, here[REFERENCE]) for name, own in here.items() if name != REFERENCE]),
        short,
        Section("Every player count", [whole], folded=True),
    ]
    return Part([], [Section("What each strategy really did", blocks, id="habits")])


def differences(own: Sequence[Habit], usual: Sequence[Habit]) -> Text:
    """The clear ones. Two that read the same, such as hires and boats gained, are told once."""
    usuals = {(one.figure, one.subject): one.estimate.value for one in usual}
    clear = [
        (one, usuals[one.figure, one.subject])
        for one in own
        if one.verdict in (MORE, LESS) and one.figure != TURN_SHARE
    ]
    play: dict[tuple[str, str], str] = {}
    cards = []
    for one, other in sorted(clear, key=lambda pair: -_contrast(pair[0].estimate.value, pair[1])):
        spec = ".2f" if one.figure in OF_A_CARD else ".1f"
        figure, tuned = format(one.estimate.value, spec), format(other, spec)
        if figure != tuned and one.figure in OF_A_CARD:
            cards.append(f"{OF_A_CARD[one.figure]} {one.name} {figure} times ({tuned})")
        elif figure != tuned:
            play.setdefault((figure, tuned), f"{_counted(one, figure)} ({tuned})")
    sentences = [listed(list(play.values())[:MOST_NAMED]), f"It {listed(cards[:MOST_CARDS])}" * bool(cards)]
    text = ". ".join(filter(None, sentences)) or "no clear difference"
    return [Strong(title_of(own[0].entrant)), f": {text[0].lower()}{text[1:]}."]


def _contrast(one: float, other: float) -> float:
    """As for counts, where 2 against 0 is as striking as 20 against 12."""
    return abs(one - other) / math.sqrt(one + other)


def _counted(habit: Habit, figure: str) -> str:
    if habit.figure == FIRST_ROUND:
        return f"the first {habit.name.removesuffix('s')} in round {figure}"
    return f"{figure} {MOVE_NOUNS[habit.subject] if habit.figure == MOVES else f'{habit.name} gained'}"


def _row(own: Sequence[Habit]) -> Row:
    row: Row = {"players": own[0].players, "name": title_of(own[0].entrant)}
    for one in own:
        row |= cells(f"{one.figure}_{one.subject}", one.estimate) if one.figure not in OF_A_CARD else {}
    for figure in OF_A_CARD:
        cards = [one for one in own if one.figure == figure and one.estimate.value > 0]
        cards.sort(key=lambda one: -one.estimate.value)
        row[figure] = ", ".join(one.name for one in cards[:MOST_CARDS])
    return row


def _columns(habits: Sequence[Habit]) -> list[Column]:
    def of(figure: str, label: str, spec: str) -> Iterator[Column]:
        for subject, name in {one.subject: one.name for one in habits if one.figure == figure}.items():
            text = label.format(name=name, one=name.removesuffix("s"))
            yield ranged(f"{figure}_{subject}", text.capitalize(), spec)

    return [
        PLAYERS,
        Column("name", "Strategy"),
        *of(TURN_SHARE, "{name}", ".0%"),
        *of(GAINS, "{name} gained", ".1f"),
        *of(FIRST_ROUND, "first {one} in round", ".1f"),
        Column(VISITS, "Most visited"),
        Column(ACQUIRED, "Most gained"),
    ]
