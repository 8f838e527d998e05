"""A page for each card."""

from collections.abc import Iterator, Mapping, Sequence

from analysis.lab.cards import BANNED_WINS, CASH_VALUE, GAIN, GAINED_SHARE, NOTHING_MUCH, VISITS_PER_GAME
from analysis.lab.questions import Lab
from analysis.report.exhibits import (
    Answer,
    Cell,
    Column,
    Grid,
    Link,
    Page,
    Replay,
    figure,
    number,
    player_columns,
    step_link,
)
from analysis.stats.verdicts import Belief
from analysis.studies.buildings.deck import Studied, role_cell, studied_cards
from analysis.studies.buildings.sample import GAINED, VISITED, Sample, sample_at
from sim.games.printing import printed_card
from sim.games.table import Table
from sim.play.replays import replay_game
from sim.wording import with_players

NOTICEABLE = 0.005  # of a card's games


def answer(lab: Lab) -> Answer:
    deck = {card.card.id: card for card in lab.answer(studied_cards)}
    shown_at: dict[Table, list[Studied]] = {}
    for card in deck.values():
        nearest = min(
            card.at.values(),
            key=lambda one: (not one.comes_up, abs(one.players - lab.featured_table.players)),
        )
        shown_at.setdefault(nearest.trials.table, []).append(card)
    pages: list[Page] = []
    replays: list[Replay] = []
    for table, cards in shown_at.items():
        sample = sample_at(lab, table)
        examples = sample.examples(card.card.id for card in cards)
        games = {game: _replay(sample, game) for game in dict.fromkeys(game for game, _ in examples.values())}
        pages += _pages(
            cards,
            deck,
            sample,
            {card: step_link(games[game], step) for card, (game, step) in examples.items()},
        )
        replays += games.values()
    return Answer(pages=pages, replays=replays)


def _replay(sample: Sample, game: int) -> Replay:
    played, players = replay_game(sample.game(game)), sample.batch.table.players
    title = f"Game {game} of seed {played.seed}, {with_players([players])}"
    return Replay(f"game-{players}-{game}", title, played.steps, played.labels)


def _pages(
    cards: Sequence[Studied], deck: Mapping[str, Studied], sample: Sample, examples: Mapping[str, str]
) -> Iterator[Page]:
    partners, table = sample.partners(), sample.batch.table
    for studied in cards:
        card, judged = studied.card, studied.at.values()
        faults = {
            fault.word: studied.counts_with(fault.word)
            for one in judged
            for fault in one.faults
            if fault.is_sure
        }
        values = {
            "card": card,
            "printed": printed_card(table.rulebook, card.table, card.id),
            "players": table.players,
            "faults": faults,
            "is_idle": studied.is_idle,
            "is_worth_getting": any(one.is_worth_getting is Belief.YES for one in judged),
            "value": studied.average(CASH_VALUE),
            "adds_nothing": adds_nothing(studied),
            "figures": _figures(studied),
            "by_round": _by_round(studied, sample),
            "partners": [
                (
                    deck[one.card].link if one.card in deck else Link(table.card(one.card).name, ""),
                    table.card(one.card),
                    one,
                )
                for one in partners[card.id]
            ],
            "example": examples.get(card.id),
        }
        yield Page(studied.page, card.name, "card.md.jinja", values)


def adds_nothing(card: Studied) -> bool:
    """Too little to speak of, and surely less than what matters."""
    gain, tolerance = card.average(GAIN).estimate, min(one.tolerance for one in card.at.values())
    return gain.value < NOTHING_MUCH * tolerance and gain.high < tolerance


def _figures(card: Studied) -> Grid:
    measures = {
        "Cash value": CASH_VALUE,
        "Adds when taken": GAIN,
        "Games in which a player gains it": GAINED_SHARE,
        "Visits in a game": VISITS_PER_GAME,
        "Wins of a player who may not use it": BANNED_WINS,
    }
    rows: list[list[Cell | str]] = [
        [label, *map(figure, card.findings(measure))]
        for label, measure in measures.items()
        if any(one.known for one in card.findings(measure))
    ]
    if card.card.action:
        rows.append(["Its action", *(role_cell(one.role_as_shown) for one in card.at.values())])
    return Grid(f"{card.card.name}: figures", ["", *player_columns(card.at)], rows)


def _by_round(card: Studied, sample: Sample) -> Grid | None:
    rows: list[list[Cell | str]] = []
    for label, deed in (("Gained", GAINED), ("Visits", VISITED)):
        counts = sample.by_round(card.card.id, deed)
        if max(counts) >= NOTICEABLE:
            cells = (
                number(100 * one, shade=one / max(counts)) if one >= NOTICEABLE else Cell() for one in counts
            )
            rows.append([label, *cells])
    rounds = (Column(str(number), "Round") for number in range(1, sample.rounds + 1))
    return Grid(f"{card.card.name}: by round", ["", *rounds], rows) if rows else None
