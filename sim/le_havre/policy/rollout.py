"""The `rollout` policy: it plays its best few options out to the end, with `tuned` in every seat."""

from sim.contract import PLAYING
from sim.kernel import kernel
from sim.le_havre.actions import BUILD
from sim.le_havre.cards import TILES
from sim.le_havre.moves import apply_move
from sim.le_havre.policy.choosing import weigh_options
from sim.le_havre.policy.endgame import decide
from sim.le_havre.policy.mind import ENTER, IMPOSSIBLE, Mind
from sim.le_havre.policy.search import (
    IMAGINED,
    Games,
    Minds,
    Moves,
    Policies,
    deciding_policy,
    imagine,
    searching_by,
)
from sim.le_havre.scoring import wealth
from sim.le_havre.state import SEAT_STREAM, SPECIAL_STREAM, TILE_STREAM, Game, Rules
from sim.streams import shuffle_cards, subkey

THOROUGHNESS = 100.0  # francs; enough that the runners-up get exact scores too


@kernel
def _play_out(
    games: Games, minds: Minds, moves: Moves, slot: int, rules: Rules, policies: Policies, option: int
) -> float:
    """The deciding player's mean final lead over the others. Every option meets the same shuffles."""
    seat, policy, lead = games[slot].seat, deciding_policy(games[slot], policies), 0.0
    key = subkey(subkey(games[slot].key, SEAT_STREAM + seat), games[slot].moves)
    game, mind = games[slot + IMAGINED], minds[slot + IMAGINED]
    for playout in range(int(policy.playouts)):
        # A main action shows no hidden card before the next decision, so the shuffle can follow it.
        imagine(games, minds, moves, slot, rules, policy, option)
        reshuffle_hidden(game, rules, mind, subkey(key, playout))
        for other in range(rules.players):
            game.policy[other] = game.expected_policy[seat, other]
        mind.noise = policy.playout_noise
        while game.status == PLAYING:
            decide(games, minds, moves, slot + IMAGINED, rules, policies)
            apply_move(game, rules, moves[slot + IMAGINED])
        for other in range(rules.players):
            lead += wealth(game, rules, other) * (1.0 if other == seat else -1.0 / (rules.players - 1))
    return lead / int(policy.playouts)


_search = searching_by(_play_out)


@kernel
def choose_by_playouts(games: Games, minds: Minds, moves: Moves, rules: Rules, policies: Policies) -> None:
    policy = deciding_policy(games[0], policies)
    weigh_options(games[0], rules, minds[0], policy, THOROUGHNESS, moves[0])
    _drop_dearer_firms(rules, minds[0])
    _search(games, minds, moves, 0, rules, policies, int(policy.playout_moves), policy.playout_trust)


@kernel
def _drop_dearer_firms(rules: Rules, mind: Mind) -> None:
    """Two firms with one action build the same card, so playing both out would waste one of the few tries."""
    for option in range(mind.options):
        for other in range(mind.options if _is_firm(rules, mind, option) else 0):
            if _is_firm(rules, mind, other) and mind.option_score[other] > mind.option_score[option]:
                firm, rival = mind.option_card[option], mind.option_card[other]
                if (
                    rules.count[firm, 0] == rules.count[rival, 0]
                    and rules.wood_saved[firm] == rules.wood_saved[rival]
                ):
                    mind.option_score[option] = IMPOSSIBLE


@kernel
def _is_firm(rules: Rules, mind: Mind, option: int) -> bool:
    return mind.option_way[option] == ENTER and rules.kind[mind.option_card[option]] == BUILD


@kernel
def reshuffle_hidden(game: Game, rules: Rules, mind: Mind, key: int) -> None:
    """The new order depends on the key and on which cards are unseen, never on their old order."""
    game.key = key
    shuffle_cards(game.specials, game.specials_unseen, rules.tag, subkey(key, SPECIAL_STREAM), mind.ranks)
    seen = min(game.turn + 1, TILES)
    shuffle_cards(game.tiles[seen:], TILES - seen, rules.tile_tag, subkey(key, TILE_STREAM), mind.ranks)
