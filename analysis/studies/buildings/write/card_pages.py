"""A folded section for each card, which the search box finds."""

from collections.abc import Collection, Iterator

from analysis.experiments.card_roles import FAULTS
from analysis.report.document import Block, Code, Column, DataTable, Link, Paragraph, Section, Span, Text
from analysis.stats.verdicts import FAIR, TOO_CLOSE
from analysis.studies.buildings.write.headlines import advice, fault_sentence
from analysis.studies.buildings.write.reading import Reading
from analysis.studies.buildings.write.sections import UNMEASURED
from analysis.studies.shared.counts import with_players
from analysis.studies.shared.examples import EXTREME, TYPICAL, replay_id
from analysis.studies.shared.findings import frame_of
from analysis.studies.shared.parts import PLAYERS, VERDICT, finding_cells, ranged
from analysis.studies.shared.phrases import section_id
from analysis.studies.shared.ruling_rows import SCREENED
from sim.wording import listed

REPLAYS = {TYPICAL: "Replay a typical game.", EXTREME: "Replay an extreme game."}


def card_by_card(reading: Reading, replays: Collection[str]) -> Section:
    subjects = sorted(reading.cards, key=lambda subject: reading.cards[subject].name)
    return Section("Card by card", [_card_section(reading, subject, replays) for subject in subjects])


def overall_verdict(reading: Reading, subject: str) -> str:
    """The gravest at any player count."""
    sure = [fault for fault in reading.gravest_faults if fault.subject == subject and fault.is_sure]
    verdicts = {row["verdict"] for row in reading.rows(subject, "worth").values()}
    return FAULTS[sure[0].finding] if sure else TOO_CLOSE if TOO_CLOSE in verdicts else FAIR


def standing_sentence(reading: Reading, subject: str) -> str:
    counts: dict[str, list[int]] = {}
    for players in reading.players:
        row = reading.rows(subject, "worth").get(players)
        counts.setdefault(row["verdict"] if row else "not in the game", []).append(players)
    return f"It is {listed([f'{verdict} {with_players(players)}' for verdict, players in counts.items()])}."


def _card_section(reading: Reading, subject: str, replays: Collection[str]) -> Section:
    card = reading.cards[subject]
    price = "Cannot be bought" if card.cost is None else f"Price {card.cost}"
    links = [Link(text, replay_id(subject, sort)) for sort, text in REPLAYS.items()]
    to_replays: list[Span] = [span for link in links if link.to in replays for span in (" ", link)]
    blocks: list[Block] = [
        Paragraph(f"{price}, value {card.value}. {card.text}"),
        Paragraph([standing_sentence(reading, subject), *to_replays]),
        *map(Paragraph, _findings(reading, subject)),
        _by_player_count(reading, subject),
        Paragraph(["Id ", Code(card.id), f". Provenance: {card.provenance or 'not given'}"]),
    ]
    tags = [overall_verdict(reading, subject), *["stand-in"] * card.stand_in]
    return Section(card.name, blocks, id=section_id(card), folded=True, tags=tags)


def _findings(reading: Reading, subject: str) -> Iterator[Text]:
    for fault in (fault for fault in reading.faults if fault.subject == subject):
        yield [*fault_sentence(reading, fault), f" {advice(reading, fault)}"]
    yield from (fault_sentence(reading, spot) for spot in reading.blind_spots if spot.subject == subject)
    screened = reading.rows(subject, SCREENED + "visits_per_game")
    visits = [
        f"{row['estimate']:.2g} times {with_players([players])} ({screened[players]['estimate']:.2g})"
        for players, row in reading.rows(subject, "visits_per_game").items()
        if players in screened
    ]
    if visits:
        bots = f"{reading.deciding_bot} bots visit it {listed(visits)}"
        yield f"In a game that has it, {bots}. The figures in brackets are {reading.screening_bot}'s."


def _by_player_count(reading: Reading, subject: str) -> DataTable:
    figures = [
        ranged("action_ban_loss", "Cost of a ban", ".1f"),
        ranged("banned_win_share", "Wins under a ban", ".0%"),
        ranged("build_gain", "Building it gains"),
        ranged("buy_gain", "Buying it gains"),
        ranged("worth", "Worth as a gift", ".1f"),
    ]
    figures = [column for column in figures if reading.rows(subject, column.key)]
    rows = [
        {"players": players, "verdict": worth["verdict"], "role": worth["role"]}
        | {
            key: cell
            for column in figures
            for key, cell in finding_cells(
                column.key, reading.rows(subject, column.key).get(players, UNMEASURED)
            ).items()
        }
        for players, worth in reading.rows(subject, "worth").items()
    ]
    columns = [PLAYERS, VERDICT, Column("role", "Role"), *figures]
    return DataTable(f"{reading.label(subject)} by player count", frame_of(rows), columns, sheet=False)
