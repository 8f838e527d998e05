"""The report's sections on the boats in the card files."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from analysis.report import figures
from analysis.report.document import Block, Bullets, Code, Column, DataTable, Figure, Link, Paragraph, Section
from analysis.studies.boats.boat_measures import MEASURES, averaged, gain_by_stage
from analysis.studies.boats.hires import boat_for
from analysis.studies.boats.names import EXPERT
from analysis.studies.boats.results import STAGES, TOLERANCE, BoatValue, RankedBoat, middle_table
from analysis.studies.boats.write.rows import money
from analysis.studies.boats.write.verdicts import Verdicts
from analysis.studies.shared.counts import counted, with_players
from analysis.studies.shared.examples import EXTREME, TYPICAL, replay_id
from analysis.studies.shared.findings import Row, frame_of
from analysis.studies.shared.parts import DEALS, PLAYERS, VERDICT, cells, ranged
from analysis.studies.shared.phrases import section_id

MOST_ROWS, MOST_PLOTTED = 36, 9
BOAT = Column("boat", "Boat", link="section")
VALUE = Column("value", "Pays, $", "d")
VERDICT_COLUMNS = [
    ranged("fair_value", "Fair value, $", ".1f", "What the boat would pay if hiring it just broke even."),
    ranged("imbalance", "Above fair, $"),
    ranged("hire_lead", "One hire: lead", about="Points gained on the other players by one hire."),
    Column(
        "hired_share", "Hired", ".0%", about="The share of the games with this boat in which anyone does."
    ),
]
PLAY_COLUMNS = [
    VERDICT_COLUMNS[-1],
    Column("first_hired_round", "First in round", ".1f"),
    Column("uses", "Spent a game", ".2f"),
    Column("payout", "Paid a game, $", ".1f"),
    Column(
        "cargo_in_stock_share",
        "Cargo turns up",
        ".0%",
        about="The share of games in which a player who is not aiming for the cargo comes to have it.",
    ),
]
EXPERIMENT_COLUMNS = [
    ranged("worth", "Gift: score", about="One player starts with the boat, for no goods and no turn."),
    ranged("win_share", "Gift: win chance", "+.0%", "+5% would take a chance of 25% to 30%."),
    ranged("ban_worth", "Ban: score lost", about="One player may never hire it."),
    ranged("ban_lead", "Ban: lead lost"),
    ranged("ban_win_share", "Ban: win chance lost", "+.0%"),
    ranged("removal_score_change", "Removed: average score", about="Another boat is dealt in its place."),
    ranged("removal_rounds_change", "Removed: rounds"),
]


def _named(words: Verdicts, boat: RankedBoat | BoatValue) -> Row:
    card = boat.card
    return {"boat": words.label(card.id), "section": section_id(card), "value": card.value}


def _cargo_text(boat: RankedBoat) -> str:
    return boat_for(boat.values[0].offer.cargo[0], boat.card.value).price_text()


def _averages(
    words: Verdicts, boats: Sequence[RankedBoat], title: str, columns: Sequence[Column], caption: str
) -> DataTable:
    rows = []
    for rank, boat in enumerate(boats, start=1):
        row = _named(words, boat) | {"rank": rank, "verdict": boat.verdict, "cargo": _cargo_text(boat)}
        for key in (column.key for column in columns if column.key in MEASURES):
            row |= cells(key, averaged(boat, key))
        rows.append(row)
    return DataTable(title, frame_of(rows), columns, caption)


def _by_count(
    words: Verdicts, values: Sequence[BoatValue], title: str, columns: Sequence[Column]
) -> DataTable:
    rows = []
    for value in values:
        row = _named(words, value) | {"players": value.players, "verdict": value.verdict}
        for key in (column.key for column in columns if column.key in MEASURES):
            row |= cells(key, MEASURES[key](value))
        rows.append(row)
    return DataTable(title, frame_of(rows), columns)


def ranking(words: Verdicts, boats: Sequence[RankedBoat], ending: Sequence[Block]) -> Section:
    guide = Paragraph(
        "A boat's fair value is its break-even among the buildings as they are given. It is too strong or "
        f"too weak when it clearly pays over {money(TOLERANCE)} more or less than that, and fair when it is "
        f"clearly nearer. “Too close to call” means that neither was shown.{_who_decided(boats)}"
        f"{words.disagreement(list(words.boats))}"
    )
    rows = [
        _named(words, value)
        | {"players": value.players, "verdict": value.verdict, "cargo": _cargo_text(boat)}
        | {"bot": value.deciding.hires.lineup[0].name}
        | cells("screened", value.break_even.value)
        | (cells("expert", value.expert.value) if value.expert else {})
        for boat in boats
        for value in boat.values
    ]
    frame = frame_of(rows)
    columns = [BOAT, Column("cargo", "Cargo"), VALUE, PLAYERS, VERDICT]
    columns += [ranged("screened", f"Fair value, “{boats[0].values[0].hires.lineup[0].name}”, $", ".1f")]
    if "expert" in frame.columns:
        columns += [ranged("expert", f"Fair value, “{EXPERT}”, $", ".1f"), Column("bot", "Decided by")]
    # Many boats would swamp the report, so it shows the gravest. The sheet by player count has them all.
    shown = frame.head(MOST_ROWS)
    caption = "Gravest first." + f" The other {len(rows) - MOST_ROWS} rows are in the workbook." * (
        len(rows) > MOST_ROWS
    )
    table = DataTable("Each boat's verdict", shown, columns, caption, sheet=False)
    faults = [Bullets([words.verdict(boat) for boat in words.faulty])] if words.faulty else []
    return Section("Are these boats fair?", [guide, *faults, table, *ending], id="boats")


def _who_decided(boats: Sequence[RankedBoat]) -> str:
    played = [boat.values[0].by_expert for boat in boats if boat.values[0].expert]
    if not played:
        return ""
    text = f" “{EXPERT}” played the {counted(len(played), 'boat')} that “tuned” did not find fair throughout."
    if all(played):
        return text
    return f"{text} For {played.count(False)} its games were too few to decide, so “tuned” has the last word."


def boat_figure(words: Verdicts, boats: Sequence[RankedBoat]) -> Figure | None:
    dots = [
        _named(words, value) | {"players": value.players, "verdict": value.verdict} | value.imbalance.cells()
        for boat in boats[:MOST_PLOTTED]
        for value in boat.values
        if value.imbalance.known
    ]
    if not dots:
        return None
    return figures.ranked(
        frame_of(dots),
        "What each boat pays, beside its fair value",
        label="boat",
        axis="Dollars above or below its fair value",
        fair=(-TOLERANCE, TOLERANCE),
        panel="players",
    )


def sheets(words: Verdicts, boats: Sequence[RankedBoat]) -> list[DataTable]:
    values = [value for boat in boats for value in boat.values]
    verdicts = [
        Column("rank", "Rank", "d"),
        BOAT,
        VERDICT,
        Column("cargo", "Cargo"),
        VALUE,
        *VERDICT_COLUMNS[:2],
    ]
    caption = "Averages over the player counts, in the games in which the boat is dealt."
    return [
        _averages(words, boats, "Verdicts", verdicts, "Averages over the player counts, gravest first."),
        _averages(words, boats, "Ordinary play", [BOAT, *PLAY_COLUMNS], caption),
        _averages(
            words, boats, "Gift, ban and removal", [BOAT, *EXPERIMENT_COLUMNS], f"In points. {caption}"
        ),
        _by_count(
            words, values, "Verdicts by player count", [BOAT, PLAYERS, VERDICT, VALUE, *VERDICT_COLUMNS]
        ),
        _by_count(words, values, "Play by player count", [BOAT, PLAYERS, *PLAY_COLUMNS]),
        _by_count(words, values, "Experiments by player count", [BOAT, PLAYERS, *EXPERIMENT_COLUMNS]),
        _stages(words, boats),
        *_other_bots(words, boats),
    ]


def _stages(words: Verdicts, boats: Sequence[RankedBoat]) -> DataTable:
    value, rows = middle_table(boats[0]), []
    for boat in boats:
        gains = (cells(stage, gain) for stage, gain in gain_by_stage(boat).items())
        rows.append(_named(words, boat) | {key: cell for gain in gains for key, cell in gain.items()})
    columns = [
        ranged(name, f"{name.capitalize()}: from round {value.hires.rounds_of(stage)[0]}")
        for name, stage in STAGES.items()
    ]
    caption = (
        f"Points of lead from one hire, {with_players([value.players])}, in games of about "
        f"{value.hires.rounds:.0f} rounds."
    )
    return DataTable("One hire, by stage of the game", frame_of(rows), [BOAT, *columns], caption)


def _other_bots(words: Verdicts, boats: Sequence[RankedBoat]) -> list[DataTable]:
    rows = [
        _named(words, boat)
        | {"verdict": boat.verdict, "players": test.players, "policy": test.policy, "outcome": test.outcome}
        | {"deals": test.imbalance.deals}
        | cells("imbalance", test.imbalance)
        for boat in boats
        for test in boat.retests
    ]
    if not rows:
        return []
    columns = [BOAT, VERDICT, PLAYERS, Column("policy", "The player follows")]
    columns += [ranged("imbalance", "Above fair, $"), Column("outcome", "The verdict"), DEALS]
    caption = (
        "The hire is made on fresh deals by a player who follows another strategy, or looks ahead (rollout). "
        "“Not settled” means too few games, not disagreement."
    )
    return [DataTable("Under other bots", frame_of(rows), columns, caption)]


def boat_by_boat(words: Verdicts, boats: Sequence[RankedBoat], replay_ids: Collection[str]) -> Section:
    by_name = sorted(boats, key=lambda boat: boat.card.name)
    return Section("Boat by boat", [_boat_section(words, boat, replay_ids) for boat in by_name])


def _boat_section(words: Verdicts, boat: RankedBoat, replay_ids: Collection[str]) -> Section:
    card = boat.card
    columns = [
        PLAYERS,
        VERDICT,
        *VERDICT_COLUMNS,
        *(column for column in EXPERIMENT_COLUMNS if column.key == "ban_lead"),
    ]
    links = [
        Link(f" Replay {sort} game.", replay_id(card.id, key))
        for key, sort in ((TYPICAL, "a typical"), (EXTREME, "an extreme"))
    ]
    verdict = [*words.verdict(card.id), words.disagreement([card.id])]
    blocks: list[Block] = [
        Paragraph(card.text),
        Paragraph([*verdict, *(link for link in links if link.to in replay_ids)]),
        replace(
            _by_count(words, boat.values, f"{words.label(card.id)} by player count", columns), sheet=False
        ),
        Paragraph(["Id ", Code(card.id), f". Provenance: {card.provenance or 'not given'}"]),
    ]
    tags = [words.boats[card.id][0]["verdict"], *["stand-in"] * card.stand_in]
    return Section(card.name, blocks, id=section_id(card), folded=True, tags=tags)
