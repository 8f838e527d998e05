"""The evidence, a section to a question."""

from collections.abc import Iterator

from analysis.experiments.card_roles import HARDLY_USED, KEPT_WINS, MUST_HAVE, NO_ACTION, SELDOM_USED
from analysis.report import figures
from analysis.report.document import Block, Bullets, Column, DataTable, Figure, Paragraph, Section, Span, Text
from analysis.report.role_map import role_map
from analysis.studies.buildings.write.headlines import FAULTS_SECTION, advice, joined
from analysis.studies.buildings.write.reading import Reading
from analysis.studies.shared.counts import with_players
from analysis.studies.shared.fault_phrases import CALLED, ROLES, evidence_phrase, verdict_phrase
from analysis.studies.shared.findings import Row, frame_of
from analysis.studies.shared.parts import finding_cells, ranged
from analysis.studies.shared.phrases import section_id
from analysis.studies.shared.ruling_rows import SCREENED

CARD = Column("card", "Card", link="section")
MOST_ROWS, MOST_LISTED, MOST_PLOTTED, MOST_LABELS = 30, 8, 10, 4
UNMEASURED = dict.fromkeys(("estimate", "low", "high", "way", "bot"))


def card_cells(reading: Reading, subject: str) -> Row:
    card = reading.cards[subject]
    return {
        "card": reading.label(subject),
        "section": section_id(card),
        "subject": subject,
        "price": card.cost,
    }


def summary_figure(reading: Reading) -> Figure | None:
    players = reading.gravest_players
    rows = [
        {
            "name": reading.label(subject),
            "role": row["role"],
            "visits": row["estimate"],
            "kept": wins * players,
        }
        for subject in reading.cards
        if (row := reading.rows(subject, "visits_per_round").get(players))
        and (wins := reading.figure(subject, "banned_win_share", players)) is not None
    ]
    if len(rows) < 2:
        return _deal_figure(reading, "The best and worst deals")
    rows.sort(key=lambda row: (row["role"] != MUST_HAVE, row["kept"]))
    named = [
        row | {"is_named": place < MOST_LABELS and row["kept"] < 2 * KEPT_WINS}
        for place, row in enumerate(rows)
    ]
    title = f"The part that each action plays, {with_players([players])}"
    return role_map(frame_of(named), title, dead=HARDLY_USED, niche=SELDOM_USED, must_have=KEPT_WINS)


def _deal_figure(reading: Reading, title: str) -> Figure | None:
    players = reading.gravest_players
    rows = [
        row | {"name": reading.label(subject), "verdict": reading.rows(subject, "worth")[players]["verdict"]}
        for subject in reading.cards
        if (row := reading.rows(subject, "deal_gain").get(players))
    ]
    rows.sort(key=lambda row: row["estimate"])
    ends = rows if len(rows) <= MOST_PLOTTED else [*rows[: MOST_PLOTTED // 2], *rows[-MOST_PLOTTED // 2 :]]
    axis = f"{reading.unit.capitalize()} gained by taking it at the first chance"
    title = f"{title}, {with_players([players])}"
    return figures.ranked(frame_of(ends), title, label="name", axis=axis) if rows else None


def faults(reading: Reading) -> Section | None:
    rows = [
        card_cells(reading, fault.subject)
        | {"fault": verdict_phrase(fault).removeprefix("is "), "why": evidence_phrase(fault, reading.unit)}
        | {"change": advice(reading, fault)}
        for fault in reading.faults
    ]
    if not rows:
        return None
    columns = [CARD, Column("fault", "Fault"), Column("why", "Why"), Column("change", "What to do")]
    caption = (
        "Each change is for that card alone. To mend several together, give them all to portsim balance."
    )
    blocks: list[Block] = [DataTable("Faults", frame_of(rows[:MOST_ROWS]), columns, caption)]
    if rows[MOST_ROWS:]:
        rest = DataTable("Further faults", frame_of(rows[MOST_ROWS:]), columns)
        blocks.append(Section("Further faults", [rest], folded=True))
    return Section("What is wrong, and what would mend it?", blocks, FAULTS_SECTION)


def roles(reading: Reading) -> Section | None:
    players = reading.players[len(reading.players) // 2]
    has_two_bots = reading.deciding_bot != reading.screening_bot
    rows = []
    for subject in reading.cards:
        by_count = {count: row["role"] for count, row in reading.rows(subject, "worth").items()}
        if set(by_count.values()) != {NO_ACTION}:
            rows.append(
                card_cells(reading, subject)
                | {f"with_{count}": by_count.get(count, "absent") for count in reading.players}
                | {"visits": reading.figure(subject, "visits_per_game", players)}
                | {"screened": reading.figure(subject, SCREENED + "visits_per_game", players)}
                | {"loss": reading.figure(subject, "action_ban_loss", players)}
            )
    columns = [CARD, *(Column(f"with_{count}", f"With {count}") for count in reading.players)]
    columns += [Column("visits", f"Visits by {reading.deciding_bot}", ".1f")]
    columns += [Column("screened", f"Visits by {reading.screening_bot}", ".1f")] * has_two_bots
    columns += [Column("loss", "Cost of a ban", ".1f")]
    caption = (
        f"The figures are {with_players([players])}: visits by all players in a game that has it, and "
        f"the {reading.unit} of lead lost by a player barred from it. “Absent” means not in that game."
    )
    rows.sort(key=lambda row: -(row["visits"] or 0))
    blocks: list[Block] = [Paragraph(ROLES), DataTable("Roles", frame_of(rows), columns, caption)]
    return Section("What part does each action play?", blocks) if rows else None


def deals(reading: Reading, has_figure: bool) -> Section | None:
    rows = [
        card_cells(reading, subject)
        | {"players": players, "way": taken["way"], "taken": taken["estimate"], "bot": taken["bot"]}
        | finding_cells("build", reading.rows(subject, "build_gain").get(players, UNMEASURED))
        | finding_cells("buy", reading.rows(subject, "buy_gain").get(players, UNMEASURED))
        for subject in reading.cards
        for players, taken in reading.rows(subject, "deal_taken").items()
    ]
    columns = [CARD, Column("players", "Players", "d"), Column("way", "Judged by")]
    columns += [
        Column("taken", "Games in which it is gained so", ".0%"),
        ranged("build", "Building it gains"),
    ]
    columns += [ranged("buy", "Buying it gains"), Column("bot", "Bot")]
    text = (
        "One player takes a card at the first chance, and pays its real goods, money and turn. On the same "
        "deal that player may never take it. The way that players really take decides. The first chance is "
        "often too early, so a card that is gained in a quarter of its games is no bad deal, unless "
        "its materials never pay and it is only bought with spare money."
    )
    table = DataTable("Deals", frame_of(rows), columns, f"In {reading.unit} of lead.")
    figure = _deal_figure(reading, "The best and worst deals") if has_figure else None
    blocks: list[Block] = [
        Paragraph(text),
        *([figure] if figure else []),
        Section("Every deal", [table], folded=True),
    ]
    return Section("Is each card a good deal?", blocks) if rows else None


def bots(reading: Reading) -> Section | None:
    items = list(_differences(reading))
    return Section("Where do the bots differ, or fall short?", [Bullets(items)]) if items else None


def _differences(reading: Reading) -> Iterator[Text]:
    strong, weak = reading.deciding_bot, reading.screening_bot
    openings = {
        True: f"These reward skill, as {strong} visits them far more than {weak}: ",
        False: f"These may trap the less skilled, as {weak} visits them far more than {strong}: ",
    }
    for by_deciding, opening in openings.items():
        if cards := reading.visited_more_by(by_deciding):
            spans: list[Span] = [opening]
            for subject, counts in list(cards.items())[:MOST_LISTED]:
                spans += ["; " * (len(spans) > 1), reading.link(subject), f" {with_players(counts)}"]
            yield [*spans, f"; and {len(cards) - MOST_LISTED} more." if len(cards) > MOST_LISTED else "."]
    for fault in reading.overruled[:MOST_LISTED]:
        finding = f" {CALLED[fault.finding]} {with_players(fault.players)}, but {strong} finds it fair."
        yield [f"Alone, {weak} would call ", reading.link(fault.subject), finding]
    for spot in reading.blind_spots[:MOST_LISTED]:
        yield [reading.link(spot.subject), f" {verdict_phrase(spot)}: {evidence_phrase(spot, reading.unit)}."]
    if rest := list(dict.fromkeys(spot.subject for spot in reading.blind_spots[MOST_LISTED:])):
        yield ["Further blind spots: ", *joined([reading.link(subject) for subject in rest]), "."]
