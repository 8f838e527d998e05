"""The `rollout` policy: it plays its best few options out to the end, with `tuned` in every seat."""

from sim.contract import PLAYING
from sim.kernel import kernel
from sim.le_havre.cards import TILES
from sim.le_havre.moves import apply_move
from sim.le_havre.policy.choosing import weigh_options
from sim.le_havre.policy.endgame import decide
from sim.le_havre.policy.mind import Mind
from sim.le_havre.policy.search import IMAGINED, Games, Minds, Moves, imagine, searching_by
from sim.le_havre.policy.weights import Weights
from sim.le_havre.scoring import wealth
from sim.le_havre.state import SEAT_STREAM, SPECIAL_STREAM, TILE_STREAM, Game, Rules
from sim.streams import shuffle_cards, subkey

THOROUGHNESS = 100.0  # francs; enough that the runners-up get exact scores too


@kernel
def _play_out(
    games: Games, minds: Minds, moves: Moves, slot: int, rules: Rules, policy: Weights, option: int
) -> float:
    """The deciding player's mean final lead over the others. Every option meets the same shuffles."""
    seat, lead = games[slot].seat, 0.0
    key = subkey(subkey(games[slot].key, SEAT_STREAM + seat), games[slot].moves)
    game, mind = games[slot + IMAGINED], minds[slot + IMAGINED]
    for playout in range(int(policy.playouts)):
        # A main action shows no hidden card before the next decision, so the shuffle can follow it.
        imagine(games, minds, moves, slot, rules, policy, option)
        reshuffle_hidden(game, rules, mind, subkey(key, playout))
        mind.noise = policy.playout_noise
        while game.status == PLAYING:
            decide(games, minds, moves, slot + IMAGINED, rules, policy)
            apply_move(game, rules, moves[slot + IMAGINED])
        for other in range(rules.players):
            lead += wealth(game, rules, other) * (1.0 if other == seat else -1.0 / (rules.players - 1))
    return lead / int(policy.playouts)


_search = searching_by(_play_out)


@kernel
def choose_by_playouts(games: Games, minds: Minds, moves: Moves, rules: Rules, policy: Weights) -> None:
    minds[0].thoroughness = THOROUGHNESS
    weigh_options(games[0], rules, minds[0], policy, moves[0])
    minds[0].thoroughness = 0.0
    _search(games, minds, moves, 0, rules, policy, int(policy.playout_moves), policy.playout_trust)


@kernel
def reshuffle_hidden(game: Game, rules: Rules, mind: Mind, key: int) -> None:
    """The new order depends on the key and on which cards are unseen, never on their old order."""
    game.key = key
    shuffle_cards(game.specials, game.specials_unseen, rules.tag, subkey(key, SPECIAL_STREAM), mind.ranks)
    seen = min(game.turn + 1, TILES)
    shuffle_cards(game.tiles[seen:], TILES - seen, rules.tile_tag, subkey(key, TILE_STREAM), mind.ranks)
