"""The report's sections on the boats in the card files."""

from collections.abc import Sequence
from dataclasses import replace

from analysis.report import figures
from analysis.report.document import Block, Bullets, Code, Column, DataTable, Note, Paragraph, Section, Strong
from analysis.studies.boats.boat_measures import MEASURES, averaged, gain_by_stage
from analysis.studies.boats.hires import boat_for
from analysis.studies.boats.results import STAGES, TOLERANCE, BoatValue, RankedBoat, middle_table
from analysis.studies.boats.write.wording import Wording, facts, money
from analysis.studies.shared.counts import with_players
from analysis.studies.shared.findings import Row, frame_of
from analysis.studies.shared.parts import DEALS, PLAYERS, VERDICT, cells, ranged
from analysis.studies.shared.phrases import READING_RANGES, cell_margin, section_id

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


def _named(words: Wording, boat: RankedBoat | BoatValue) -> Row:
    card = boat.card
    return {"boat": words.label(card), "section": section_id(card), "value": card.value}


def _cargo_text(boat: RankedBoat) -> str:
    return boat_for(boat.values[0].offer.cargo[0], boat.card.value).price_text()


def _averages(words: Wording, title: str, columns: Sequence[Column], caption: str) -> DataTable:
    rows = []
    for rank, boat in enumerate(words.boats, start=1):
        row = _named(words, boat) | {"rank": rank, "verdict": boat.verdict, "cargo": _cargo_text(boat)}
        for key in (column.key for column in columns if column.key in MEASURES):
            row |= cells(key, averaged(boat, key))
        rows.append(row)
    return DataTable(title, frame_of(rows), columns, caption)


def _by_count(
    words: Wording, values: Sequence[BoatValue], title: str, columns: Sequence[Column]
) -> DataTable:
    rows = []
    for value in values:
        row = _named(words, value) | {"players": value.players, "verdict": value.verdict}
        for key in (column.key for column in columns if column.key in MEASURES):
            row |= cells(key, MEASURES[key](value))
        rows.append(row)
    return DataTable(title, frame_of(rows), columns)


def ranking(words: Wording) -> Section:
    guide = Bullets(
        [
            [
                Strong("Fair value"),
                " is what a boat would have to pay for a hire to break even: to do a player as much good, on "
                "average, as keeping the goods and taking an ordinary turn. A boat at its fair value is "
                "still worth hiring at the right moment.",
            ],
            f"A boat is too strong or too weak when it clearly pays over {money(TOLERANCE)} more or less "
            "than that, and fair when it is clearly nearer. “Too close to call” means neither was shown.",
            [
                Strong("Lead"),
                " is a player's score less the average of the others. It says more than the score does, as a "
                "quicker player ends the game before the others can score.",
            ],
            READING_RANGES,
        ]
    )
    columns = [
        Column("rank", "Rank", "d"),
        BOAT,
        VERDICT,
        Column("cargo", "Cargo"),
        VALUE,
        *VERDICT_COLUMNS[:2],
    ]
    table = _averages(words, "Verdicts", columns, "Averages over the player counts, gravest first.")
    return Section("The boats", [guide, *_figures(words), table], id="boats")


def _figures(words: Wording) -> list[Block]:
    boats = [boat for boat in words.boats if boat.imbalance.known]
    if not boats:
        return []
    boats.sort(key=lambda boat: boat.imbalance.value, reverse=True)
    dots = [_named(words, boat) | {"verdict": boat.verdict} | boat.imbalance.cells() for boat in boats]
    grid = [
        _named(words, boat) | {"players": value.players} | value.imbalance.cells()
        for boat in boats
        for value in boat.values
    ]
    axis, margin = "Dollars above or below its fair value", boats[0].showcase.imbalance.margin
    return [
        figures.ranked(
            frame_of(dots),
            "What each boat pays, beside its fair value",
            label="boat",
            axis=axis,
            fair=(-TOLERANCE, TOLERANCE),
        ),
        figures.heat_map(
            frame_of(grid),
            "The same, by player count",
            row="boat",
            column="players",
            axis=axis,
            column_axis="Players",
            caption=f"{cell_margin(margin)}, so smaller differences may be chance.",
        ),
    ]


def experiments(words: Wording) -> Section:
    values = [value for boat in words.boats for value in boat.values]
    warning = Note(
        "A gift skips the cargo, so it shows only what the boat's dollars are worth: a boat that nobody "
        "would hire can be the best gift. The ban shows what the boat does for a player who has to pay for "
        "it."
    )
    caption = "Averages over the player counts, in the games in which the boat is dealt."
    by_count = [
        _by_count(
            words, values, "Verdicts by player count", [BOAT, PLAYERS, VERDICT, VALUE, *VERDICT_COLUMNS]
        ),
        _by_count(words, values, "Play by player count", [BOAT, PLAYERS, *PLAY_COLUMNS]),
        _by_count(words, values, "Experiments by player count", [BOAT, PLAYERS, *EXPERIMENT_COLUMNS]),
    ]
    return Section(
        "How the boats play",
        [
            _averages(words, "Ordinary play", [BOAT, *PLAY_COLUMNS], caption),
            warning,
            _averages(words, "Gift, ban and removal", [BOAT, *EXPERIMENT_COLUMNS], f"In points. {caption}"),
            Section("Each boat at each player count", by_count, folded=True),
            Section("Early or late", [_stages(words)], folded=True),
            *_other_bots(words),
        ],
    )


def _stages(words: Wording) -> DataTable:
    value, rows = middle_table(words.boats[0]), []
    for boat in words.boats:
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


def _other_bots(words: Wording) -> list[Section]:
    rows = [
        _named(words, boat)
        | {"verdict": boat.verdict, "players": test.players, "policy": test.policy, "outcome": test.outcome}
        | {"deals": test.imbalance.deals}
        | cells("imbalance", test.imbalance)
        for boat in words.boats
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
    table = DataTable("Under other bots", frame_of(rows), columns, caption)
    return [Section("Other ways of playing", [table], folded=True)]


def boat_by_boat(words: Wording) -> Section:
    boats = sorted(words.boats, key=lambda boat: boat.card.name)
    return Section("Boat by boat", [_boat_section(words, boat) for boat in boats])


def _boat_section(words: Wording, boat: RankedBoat) -> Section:
    card = boat.card
    columns = [PLAYERS, VERDICT, *(replace(column, about="") for column in VERDICT_COLUMNS)]
    blocks: list[Block] = [
        Paragraph(card.text),
        Paragraph(words.verdict(boat)),
        Bullets(facts(boat)),
        replace(_by_count(words, boat.values, f"{words.label(card)} by player count", columns), sheet=False),
        Paragraph(["Id ", Code(card.id), f". Provenance: {card.provenance or 'not given'}"]),
    ]
    tags = [boat.verdict, *["stand-in"] * card.stand_in]
    return Section(card.name, blocks, id=section_id(card), folded=True, tags=tags)
