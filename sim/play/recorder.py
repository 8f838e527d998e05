"""The compiled half of recording: it watches a game, and writes a row for each move and each round.

Rows are written column by column, so that a frame can take them as they lie. With too little room, the
recorder goes on counting, and the batch is played again with enough.
"""

from collections.abc import Callable
from typing import Any

from sim.bots.comparing import outlook_of
from sim.bots.network import Evaluator
from sim.contract import (
    FOLLOW_UP,
    MAX_PLAYERS,
    MOST_HOLDINGS,
    MOST_OWNED,
    NO_CARD,
    NOBODY,
    PLAYING,
    SIDE_EFFECT_MOVE,
    START_MOVE,
    GameDefinition,
    GameState,
    MoveName,
)
from sim.native.kernel import inlined, kernel
from sim.native.records import Floats, Ints, Record, Records, shape

# The columns before the score and the holdings, with what they hold in the finished tables.
# Here `game` counts from the batch's first, and `cards` is their number.
MOVE_COLUMNS = {
    "game": "The game's number.",
    "step": "The move's number in the replay. Rows may share one.",
    "round": "From 1. Final actions belong to the last.",
    "seat": "From 0.",
    "kind": "What was done.",
    "card": "The card's id, or `player board`.",
    "at": "The building through which it was done, or null.",
    "is_action": "Whether it is a main action or a Bonus Action.",
}
ROUND_COLUMNS = {name: MOVE_COLUMNS[name] for name in ("game", "round", "seat")} | {
    "outlook": "The final lead over the others' mean that `expert` expects, or null if it has no seat. "
    "Harbour counts a win as 20 points.",
    "cards": "Its buildings, and its ships or boats.",
}
OUTLOOK_UNIT = 100
_MOVE_SCORE, _ROUND_SCORE = len(MOVE_COLUMNS), len(ROUND_COLUMNS)


class Recorder(Record):
    players: int
    has_judge: int  # the last evaluator
    moves: int  # rows so far, written or not
    rounds: int
    cards: int

    game: int
    round_number: int
    step: int
    turn: int
    actor: int  # who took the latest action, until the end of that turn has been judged
    actor_turn: int
    outlook: Floats = shape(MAX_PLAYERS)

    # The move whose row is still open, as later choices may belong to it.
    open_step: int
    seat: int  # NOBODY if it is no one's choice
    kind: int
    card: int
    at: int
    is_action: int

    held: Ints = shape(MAX_PLAYERS, 1 + MOST_HOLDINGS)  # the score and the holdings, as of the rows so far
    now: Ints = shape(MOST_HOLDINGS)
    owned: Ints = shape(MOST_OWNED)


# The tables of moves and of rounds as [column, row], and the cards of each round's row, one after another.
Sheets = tuple[Ints, Ints, Ints]


@inlined
def _open(recorder: Recorder, seat: int, kind: int, card: int, at: int, is_action: int) -> None:
    recorder.open_step, recorder.seat, recorder.kind = recorder.step, seat, kind
    recorder.card, recorder.at, recorder.is_action = card, at, is_action


@kernel
def begin_recording(recorder: Recorder, game: GameState, offset: int) -> None:
    recorder.game, recorder.round_number = offset, game.round_number
    recorder.step, recorder.turn, recorder.actor = 0, -1 - MAX_PLAYERS, NOBODY
    for seat in range(MAX_PLAYERS):
        recorder.outlook[seat] = 0.0
        for column in range(1 + MOST_HOLDINGS):
            recorder.held[seat, column] = 0
    _open(recorder, NOBODY, START_MOVE, NO_CARD, NO_CARD, 0)


def watcher_of(definition: GameDefinition) -> Callable[..., None]:
    """A kernel to call before each move is applied, and once more when the game is over."""
    kernels, view, holdings = definition.kernels, definition.heuristic.expert, len(definition.holdings)
    seat_to_move, name_move, score = kernels.seat_to_move, kernels.name_move, kernels.score
    list_holdings, list_cards, outlook = kernels.list_holdings, kernels.list_cards, outlook_of(definition)
    turn_of, ends_turn = (view.turn, view.ends_turn) if view else (seat_to_move, _never)

    @kernel
    def close_move(recorder: Recorder, game: Any, rules: Any, sheet: Ints) -> None:
        """A row for the seat that moved, and for any other whose holdings changed."""
        first = max(recorder.seat, 0)
        for after in range(recorder.players):
            seat = first + after if first + after < recorder.players else first + after - recorder.players
            list_holdings(game, rules, seat, recorder.now)
            points = score(game, rules, seat)
            changed = points ^ recorder.held[seat, 0]
            for index in range(holdings):
                changed |= recorder.now[index] ^ recorder.held[seat, 1 + index]
            if changed == 0 and seat != recorder.seat and recorder.kind != START_MOVE:
                continue
            row, is_own = recorder.moves, recorder.seat in (seat, NOBODY)
            recorder.moves += 1
            if row < sheet.shape[1]:
                sheet[0, row], sheet[1, row] = recorder.game, recorder.open_step
                sheet[2, row], sheet[3, row] = recorder.round_number, seat
                sheet[4, row] = recorder.kind if is_own else SIDE_EFFECT_MOVE
                sheet[5, row], sheet[6, row] = recorder.card, recorder.at
                sheet[7, row] = recorder.is_action * is_own
                sheet[_MOVE_SCORE, row] = points - recorder.held[seat, 0]
                for index in range(holdings):
                    sheet[_MOVE_SCORE + 1 + index, row] = recorder.now[index] - recorder.held[seat, 1 + index]
            recorder.held[seat, 0] = points
            for index in range(holdings):
                recorder.held[seat, 1 + index] = recorder.now[index]

    @kernel
    def close_round(recorder: Recorder, game: Any, rules: Any, sheet: Ints, cards: Ints) -> None:
        for seat in range(recorder.players):
            row, first = recorder.rounds, recorder.cards
            owned = list_cards(game, rules, seat, recorder.owned)
            recorder.rounds, recorder.cards = row + 1, first + owned
            if row < sheet.shape[1] and recorder.cards <= len(cards):
                sheet[0, row], sheet[1, row], sheet[2, row] = recorder.game, recorder.round_number, seat
                sheet[3, row], sheet[4, row] = round(recorder.outlook[seat] * OUTLOOK_UNIT), owned
                for column in range(1 + holdings):
                    sheet[_ROUND_SCORE + column, row] = recorder.held[seat, column]
                for index in range(owned):
                    cards[first + index] = recorder.owned[index]

    @kernel
    def judge(recorder: Recorder, game: Any, rules: Any, move: Any, evaluator: Evaluator) -> None:
        """Each seat's outlook dates from the end of its latest turn: the positions that a network knows."""
        has_ended = recorder.actor != NOBODY and ends_turn(game, move, recorder.actor_turn)
        for seat in range(recorder.players):
            if game.status != PLAYING or (has_ended and seat == recorder.actor):
                recorder.outlook[seat] = outlook(game, rules, seat, evaluator)
        if has_ended:
            recorder.actor = NOBODY

    @kernel
    def watch(
        recorder: Recorder,
        name: MoveName,
        game: Any,
        rules: Any,
        move: Any,
        evaluators: Records[Evaluator],
        sheets: Sheets,
    ) -> None:
        if recorder.has_judge:
            judge(recorder, game, rules, move, evaluators[len(evaluators) - 1])
        is_over = game.status != PLAYING
        ends_round = is_over or game.round_number != recorder.round_number
        if not is_over:
            name_move(game, rules, move, name)
        if ends_round or name.kind != FOLLOW_UP:
            close_move(recorder, game, rules, sheets[0])
        if ends_round:
            close_round(recorder, game, rules, sheets[1], sheets[2])
        if is_over:
            return
        recorder.step += name.opens_step or name.turn != recorder.turn
        recorder.turn, recorder.round_number = name.turn, game.round_number
        if name.kind != FOLLOW_UP:
            seat = NOBODY if name.is_for_all else seat_to_move(game)
            _open(recorder, seat, name.kind, name.card, name.at, name.is_action)
            if name.is_action:
                recorder.actor, recorder.actor_turn = seat, turn_of(game)
        elif ends_round:
            _open(recorder, NOBODY, SIDE_EFFECT_MOVE, NO_CARD, NO_CARD, 0)

    return watch


@kernel
def _never(game: Any, move: Any, turn: int) -> bool:
    return False
