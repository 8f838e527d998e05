"""The sections on the lead, and on when the game is decided."""

from analysis.report import figures
from analysis.report.document import Block, Column, Figure, Paragraph, Section
from analysis.studies.pacing.results import DECISIVE, GAME, HALF_TIME, OUTLOOK, SCORE, STAGES, stage_subject
from analysis.studies.pacing.write.reading import LEADERS, Reading, table_of
from analysis.studies.shared.findings import Row, frame_of
from analysis.studies.shared.parts import DEALS, PLAYERS, VERDICT, ranged
from analysis.studies.shared.phrases import READING_RANGES

PLAYED = "Per cent of the game's rounds played"
FAVOURITE = (
    "The score misses what a player has set up and not yet cashed in. So the lead is also judged by the "
    "network of the “expert” bot, which sees the whole table. The favourite is the player for whom it "
    "expects the largest final lead, as of that player's latest turn."
)
LEADER = Column("leader", "Leader")


def lead_figure(reading: Reading) -> Figure:
    frame = frame_of(
        row | {"played": stage, "leader": LEADERS[judge]}
        for players in reading.contests
        for judge in reading.judges
        for stage in STAGES
        for row in [reading.rows(f"leader_wins_by_{judge}", players)[stage_subject(stage)]]
    )
    return figures.lines(
        frame, "How often the leader goes on to win", x="played", x_axis=PLAYED, axis="Wins", series="leader",
        panel="players", reference=DECISIVE, format=".0%", x_format=".0f",
    )  # fmt: skip


def score_figure(reading: Reading) -> Figure:
    frame = frame_of(
        reading.rows("mean_score", players)[stage_subject(stage)] | {"played": stage}
        for players in reading.counts
        for stage in STAGES
    )
    return figures.lines(
        frame, "How the score grows", x="played", x_axis=PLAYED, axis=f"Average score in {reading.unit}",
        series="players", format=".0f", x_format=".0f",
    )  # fmt: skip


def lead_sections(reading: Reading) -> list[Section]:
    if not reading.contests:
        return []
    columns = [
        ranged("leader_wins", "The leader wins", ".0%"),
        ranged("last_wins", "The last player wins", ".0%"),
        ranged("gap", f"Gap in {reading.unit}", ".1f", "From the highest score to the next."),
        DEALS,
    ]
    half_time = table_of(
        "At half-time",
        _stage_rows(reading, HALF_TIME),
        [PLAYERS, LEADER, Column("round", "After round", ".1f"), *columns],
        f"Players who are level share the lead, and a shared victory counts as a win. {READING_RANGES}",
    )
    stages = table_of(
        "At each stage",
        sorted(
            (row for stage in STAGES for row in _stage_rows(reading, stage)), key=lambda row: row["players"]
        ),
        [PLAYERS, LEADER, Column("played", "Played", ".0%"), Column("round", "After round", ".1f"), *columns],
    )
    blocks: list[Block] = [
        *([Paragraph(FAVOURITE)] if OUTLOOK in reading.judges else []),
        *half_time,
        *_guides(reading),
        score_figure(reading),
        Section("Every stage", stages, folded=True),
    ]
    return [
        Section("How the lead develops", blocks, id="lead"),
        Section("When the game is decided", _decided(reading), id="decided"),
    ]


def _stage_rows(reading: Reading, stage: int) -> list[Row]:
    subject = stage_subject(stage)
    return [
        {"players": players, "leader": LEADERS[judge], "played": stage / 100}
        | {
            "round": reading.round_at(players, stage),
            "deals": reading.rows("round", players)[subject]["deals"],
        }
        | reading.cells(
            players, subject, **{key: f"{key}_by_{judge}" for key in ("leader_wins", "last_wins")}
        )
        | (reading.cells(players, subject, gap="gap") if judge == SCORE else {})
        for players in reading.contests
        for judge in reading.judges
    ]


def _guides(reading: Reading) -> list[Block]:
    rows = [
        {key: 100 * row[key] for key in ("estimate", "low", "high")}
        | {"players": players, "verdict": row["verdict"]}
        for players in reading.contests
        for row in reading.rows("outlook_edge", players).values()
    ]
    columns = [PLAYERS, Column("estimate", "Extra wins in 100 games", "+.1f", ("low", "high")), VERDICT]
    caption = f"How much more often the favourite wins than the {LEADERS[SCORE]}, averaged over the game."
    return [*table_of("The favourite as a guide", rows, columns, caption)]


def _decided(reading: Reading) -> list[Block]:
    columns = [
        ranged(
            "decided",
            "Decided after",
            ".0%",
            f"The share of the rounds, in tenths, from which the leader wins {DECISIVE:.0%} or more. "
            "At 100% the game is still open when its last tenth begins.",
        ),
        ranged(
            "lead_for_good", "Ahead for good in round", ".1f", "From its end on, the winner is never behind."
        ),
        ranged(
            "lead_changes", "Lead changes", ".1f", "From one round's end to the next. A tie is no change."
        ),
        ranged("late_lead_changes", "In the second half", ".1f"),
        ranged("late_upset", "Won from behind", ".0%", "The winner was behind when the last round began."),
    ]
    rows = [
        {"players": players, "leader": LEADERS[judge], "rounds": reading.round_at(players)}
        | reading.cells(players, GAME, **{column.key: f"{column.key}_by_{judge}" for column in columns})
        for players in reading.contests
        for judge in reading.judges
    ]
    return [
        *table_of("Deciding the game", rows, [PLAYERS, LEADER, Column("rounds", "Rounds", ".1f"), *columns])
    ]
