"""The `rollout` policy: it plays its best few options out to the end, with `tuned` in every seat."""

from sim.contract import PLAYING
from sim.games.le_havre.bot.choosing import weigh_options
from sim.games.le_havre.bot.endgame import decide
from sim.games.le_havre.bot.mind import ENTER, IMPOSSIBLE, Mind
from sim.games.le_havre.bot.tables import BotRules
from sim.games.le_havre.bot.trying_options import (
    TRIAL,
    Games,
    Minds,
    Moves,
    Policies,
    deciding_policy,
    play_option_in_copy,
    searching_by,
)
from sim.games.le_havre.cards.effects import BUILD
from sim.games.le_havre.rules.hidden_cards import reshuffle_hidden
from sim.games.le_havre.rules.moves import apply_move
from sim.games.le_havre.rules.scoring import wealth
from sim.games.le_havre.rules.state import (
    BEFORE_ACTION,
    SEAT_STREAM,
)
from sim.native.kernel import kernel
from sim.native.streams import subkey

THOROUGHNESS = 100.0  # francs; enough that the runners-up get exact scores too


@kernel
def _play_out(
    games: Games, minds: Minds, moves: Moves, slot: int, rules: BotRules, policies: Policies, option: int
) -> float:
    """The deciding player's mean final lead over the others. Every option meets the same shuffles."""
    seat, policy, lead = games[slot].seat, deciding_policy(games[slot], policies), 0.0
    key = subkey(subkey(games[slot].key, SEAT_STREAM + seat), games[slot].moves)
    game, mind = games[slot + TRIAL], minds[slot + TRIAL]
    for playout in range(int(policy.playouts)):
        # A main action shows no hidden card before the next decision, so the shuffle can follow it.
        play_option_in_copy(games, minds, moves, slot, rules, policy, option)
        reshuffle_hidden(game, rules, seat, subkey(key, playout), mind.ranks)
        for other in range(rules.players):
            game.policy[other] = game.expected_policy[seat, other]
        mind.noise = policy.playout_noise
        while game.status == PLAYING:
            decide(games, minds, moves, slot + TRIAL, rules, policies)
            apply_move(game, rules, moves[slot + TRIAL])
        for other in range(rules.players):
            lead += wealth(game, rules, other) * (1.0 if other == seat else -1.0 / (rules.players - 1))
    return lead / int(policy.playouts)


_search = searching_by(_play_out)


@kernel
def choose_by_playouts(games: Games, minds: Minds, moves: Moves, rules: BotRules, policies: Policies) -> None:
    if games[0].phase != BEFORE_ACTION:
        decide(games, minds, moves, 0, rules, policies)
        return
    policy = deciding_policy(games[0], policies)
    weigh_options(games[0], rules, minds[0], policy, THOROUGHNESS, moves[0])
    drop_dearer_firms(rules, minds[0])
    _search(games, minds, moves, 0, rules, policies, int(policy.playout_moves), policy.playout_trust)


@kernel
def drop_dearer_firms(rules: BotRules, mind: Mind) -> None:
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
def _is_firm(rules: BotRules, mind: Mind, option: int) -> bool:
    return mind.option_way[option] == ENTER and rules.kind[mind.option_card[option]] == BUILD
