"""The sections on what winners do, where their points come from, and when the milestones come."""

from collections.abc import Iterable

from analysis.report.document import Block, Column, Section
from analysis.studies.pacing.write.reading import Reading, table_of
from analysis.studies.shared.findings import Row
from analysis.studies.shared.parts import PLAYERS, VERDICT, ranged

SHOWN_CARDS = 5
SHOWN_SHARE = 0.1  # of the players, who must reach a milestone
NO_CAUSE = "These are no recipe: a player who is ahead can also afford more."


def seat_sections(reading: Reading) -> list[Section]:
    who = "winners" if reading.contests else "players"
    return [
        Section(f"What {who} do with their turns", _moves(reading), id="winners"),
        Section("Where the points come from", _points(reading), id="points"),
        Section("When the milestones come", _milestones(reading), id="milestones"),
    ]


def _compared(reading: Reading, measure: str, players: int, rows: Iterable[Row]) -> list[Row]:
    """For the subjects of those rows, the winner beside the others."""
    extras = reading.rows(f"extra_{measure}", players)
    groups = {"winner": f"winner_{measure}", "other": f"other_{measure}", "extra": f"extra_{measure}"}
    return [
        {"players": players, "name": row["name"]}
        | reading.cells(players, row["subject"], **({"alone": measure} if players == 1 else groups))
        | ({"verdict": extras[row["subject"]]["verdict"]} if row["subject"] in extras else {})
        for row in rows
    ]


def _columns(label: str, spec: str = ".1f") -> list[Column]:
    return [
        PLAYERS,
        Column("name", label),
        ranged("alone", "Solo player", spec),
        Column("winner", "Winner", spec),
        Column("other", "Each other player", spec),
        ranged("extra", "Difference", f"+{spec}"),
    ]


def _moves(reading: Reading) -> list[Block]:
    def rows(measure: str) -> list[Row]:
        return [
            row
            for players in reading.counts
            for row in _compared(reading, measure, players, reading.rows(measure, players).values())
        ]

    caption = "One turn may hold several moves, such as a visit and a purchase."
    caption += f" {NO_CAUSE}" * bool(reading.contests)
    turns = table_of("Turns in a game", rows("turns"), [*_columns("Main action"), VERDICT])
    visits = table_of("Visits in a game", rows("visits"), [*_columns("Card", ".2f"), VERDICT])
    return [
        *table_of("Moves in a game", rows("moves"), [*_columns("Move"), VERDICT], caption),
        Section("Main actions, and visits to each card", [*turns, *visits], folded=True),
    ]


def _points(reading: Reading) -> list[Block]:
    kinds, cards = [], []
    for players in reading.counts:
        kinds += _compared(reading, "points", players, reading.largest_first("points", players))
        # Picking them by the winners' own figure would inflate the differences.
        best = sorted(reading.rows("card_points", players).values(), key=lambda row: -row["estimate"])
        cards += _compared(reading, "card_points", players, best[:SHOWN_CARDS])
    unit = reading.unit.capitalize()
    about_kinds = (
        "A move counts for what it does to the score there and then, with its price and any debt that it "
        "brings. Goods count only when they are cashed in. Each player's rows add up to the final score."
    )
    about_cards = f"The {SHOWN_CARDS} cards that bring a player most, from visits, gaining and selling."
    return [
        *table_of(f"{unit} by kind of move", kinds, _columns("From"), about_kinds),
        *table_of(f"{unit} by card", cards, _columns("Card"), about_cards),
    ]


def _milestones(reading: Reading) -> list[Block]:
    chief, every = {}, []
    for players in reading.counts:
        rounds, is_by_buying = reading.rows("milestone_round", players), reading.is_scored_by_buying(players)
        for subject in sorted(rounds, key=lambda subject: rounds[subject]["estimate"]):
            row = {"players": players, "name": rounds[subject]["name"]} | reading.cells(
                players, subject, share="milestone_share", round="milestone_round",
                winner_share="winner_milestone_share", winner_round="winner_milestone_round",
            )  # fmt: skip
            every.append(row)
            is_chief = subject in reading.key_milestones or (is_by_buying and subject.startswith("buy_"))
            if is_chief and row["share"] >= SHOWN_SHARE:
                chief[players, row["share"], row["round"]] = row  # once, if two names mean one event
    columns = [
        PLAYERS,
        Column("name", "Milestone"),
        Column("share", "Players who reach it", ".0%"),
        ranged(
            "round",
            "In round",
            ".1f",
            "The average for those who reach it. What a seat starts with is no gain.",
        ),
        Column("winner_share", "Winners who do", ".0%"),
        ranged("winner_round", "Their round", ".1f"),
    ]
    return [
        *table_of("Chief milestones", list(chief.values()), columns),
        Section("Every milestone", table_of("Milestones", every, columns), folded=True),
    ]
