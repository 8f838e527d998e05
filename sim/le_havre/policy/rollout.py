"""The `rollout` policy: it plays its best few options out to the end, with `tuned` in every seat."""

from sim.contract import NO_CARD, PLAYING
from sim.kernel import kernel
from sim.le_havre.cards import TILES
from sim.le_havre.moves import apply_move
from sim.le_havre.policy.choosing import choose, choose_best_option, weigh_options
from sim.le_havre.policy.mind import IMPOSSIBLE, Mind
from sim.le_havre.policy.options import best_option
from sim.le_havre.policy.weights import Weights
from sim.le_havre.scoring import wealth
from sim.le_havre.state import SEAT_STREAM, SPECIAL_STREAM, TILE_STREAM, Game, Move, Rules
from sim.records import Records
from sim.streams import shuffle_cards, subkey

REAL, IMAGINED, RANKING = range(3)  # slots
THOROUGHNESS = 100.0  # francs; enough that the runners-up get exact scores too
LOST_CAUSE = -1000.0


@kernel
def choose_by_playouts(
    games: Records[Game], minds: Records[Mind], moves: Records[Move], rules: Rules, policy: Weights
) -> None:
    game, mind, ranking = games[REAL], minds[REAL], minds[RANKING]
    mind.thoroughness = THOROUGHNESS
    weigh_options(game, rules, mind, policy, moves[REAL])
    mind.thoroughness = 0.0
    minds[RANKING] = mind
    game.draws[game.seat] += 1
    key = subkey(subkey(game.key, SEAT_STREAM + game.seat), game.draws[game.seat])
    for option in range(mind.options):
        mind.option_score[option] += LOST_CAUSE

    for _ in range(int(policy.playout_moves)):
        option = best_option(ranking)
        if option == NO_CARD:
            break
        total = 0.0
        for playout in range(int(policy.playouts)):
            total += _play_out(games, minds, moves, rules, policy, option, subkey(key, playout))
        mind.option_score[option] = (
            total / int(policy.playouts) + policy.playout_trust * ranking.option_score[option]
        )
        ranking.option_score[option] = IMPOSSIBLE
    choose_best_option(game, rules, mind, policy, moves[REAL])


@kernel
def _play_out(
    games: Records[Game],
    minds: Records[Mind],
    moves: Records[Move],
    rules: Rules,
    policy: Weights,
    option: int,
    key: int,
) -> float:
    """The deciding player's final lead over the mean of the others."""
    games[IMAGINED] = games[REAL]
    minds[IMAGINED] = minds[RANKING]
    game, mind, move = games[IMAGINED], minds[IMAGINED], moves[IMAGINED]
    seat = game.seat
    reshuffle_hidden(game, rules, mind, key)
    mind.noise = policy.playout_noise
    mind.option_score[option] = -IMPOSSIBLE
    choose_best_option(game, rules, mind, policy, move)
    apply_move(game, rules, move)
    while game.status == PLAYING:
        choose(game, rules, mind, policy, move)
        apply_move(game, rules, move)
    lead = float(wealth(game, rules, seat))
    for other in range(rules.players):
        if other != seat:
            lead -= wealth(game, rules, other) / (rules.players - 1)
    return lead


@kernel
def reshuffle_hidden(game: Game, rules: Rules, mind: Mind, key: int) -> None:
    """The new order depends on the key and on which cards are unseen, never on their old order."""
    game.key = key
    shuffle_cards(game.specials, game.specials_unseen, rules.tag, subkey(key, SPECIAL_STREAM), mind.ranks)
    seen = min(game.turn + 1, TILES)
    shuffle_cards(game.tiles[seen:], TILES - seen, rules.tile_tag, subkey(key, TILE_STREAM), mind.ranks)
