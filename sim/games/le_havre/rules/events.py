"""What has happened and may set off abilities. An event that no standing card waits for is not noted."""

from sim.contract import NO_CARD, NOBODY
from sim.games.le_havre.cards.goods import ITEMS
from sim.games.le_havre.cards.triggers import (
    BY_ANYBODY,
    BY_OWNER,
    EACH_OTHER_PLAYER,
    EVERY_PLAYER,
    FROM_A_PILE,
    GAINS,
    NEXT_PLAYER,
    OWNER,
    OWNERS,
    RIVALS,
    SUPPLY,
    THAT_PLAYER,
    TOWNS,
    VISITS,
    YOU,
)
from sim.games.le_havre.rules.ability_state import FIRST_SHIP_SORT
from sim.games.le_havre.rules.state import PROPOSED, SHIP, SHIP_PILE, TOWN, Game, Rules
from sim.native.kernel import bit, has_bit, inlined, rare
from sim.native.records import Ints


@rare
def _note(game: Game, event: int, seat: int, card: int) -> int:
    noted = int(game.events)
    game.events += 1
    game.event_kind[noted], game.event_seat[noted], game.event_card[noted] = event, seat, card
    game.event_place[noted] = game.place[card] if card != NO_CARD else TOWN
    for item in range(ITEMS):
        game.event_tokens[noted, item] = 0
    return noted


@inlined
def announce(game: Game, event: int, seat: int, card: int) -> None:
    """Before the card moves."""
    if has_bit(game.listening, event):
        _note(game, event, seat, card)


@inlined
def announce_amount(game: Game, event: int, seat: int, item: int, count: int) -> None:
    if has_bit(game.listening, event):
        game.event_tokens[_note(game, event, seat, NO_CARD), item] = count


@inlined
def announce_tokens(game: Game, event: int, seat: int, tokens: Ints) -> None:
    if has_bit(game.listening, event):
        noted = _note(game, event, seat, NO_CARD)
        for item in range(ITEMS):
            game.event_tokens[noted, item] = tokens[item]


@rare
def remember_goods(game: Game, rules: Rules) -> None:
    for seat in range(rules.players):
        for item in range(ITEMS):
            game.goods_before[seat, item] = game.goods[seat, item]


@rare
def announce_gains(game: Game, rules: Rules) -> None:
    """What each player has more of since `remember_goods`."""
    if not has_bit(game.listening, GAINS):
        return
    for after in range(rules.players):
        seat, gained = (game.active + after) % rules.players, 0
        for item in range(ITEMS):
            game.due[item] = max(0, game.goods[seat, item] - game.goods_before[seat, item])
            gained |= game.due[item]
        if gained:
            announce_tokens(game, GAINS, seat, game.due)
    remember_goods(game, rules)


@rare
def is_set_off(game: Game, rules: Rules, ability: int, seat: int, card: int, place: int) -> bool:
    """Whether a standing card's ability answers its event, done by `seat` to a `card` that was at `place`."""
    own = rules.ability_card[ability]
    owner, subject = game.place[own], rules.ability_subject[ability]
    if owner < 0 and (owner != TOWN or subject != BY_ANYBODY):
        return False
    if subject != BY_ANYBODY and (seat == owner) != (subject == BY_OWNER):
        return False
    if rules.about_card[ability] != NO_CARD:
        return rules.about_card[ability] == card and _is_about(rules, ability, owner, card, place)
    # A card does not answer its own building, buying or selling unless it names itself.
    is_itself = card == own and rules.ability_event[ability] != VISITS
    return card == NO_CARD or (not is_itself and _is_about(rules, ability, owner, card, place))


@rare
def _is_about(rules: Rules, ability: int, owner: int, card: int, place: int) -> bool:
    sorts = bit(FIRST_SHIP_SORT + rules.ship_type[card]) if card >= rules.buildings else 0
    for symbol in range(SHIP):
        sorts |= bit(symbol) if rules.symbols[card, symbol] else 0
    if rules.about_sorts[ability] and not rules.about_sorts[ability] & sorts:
        return False
    whose = rules.whose[ability]
    if whose in (OWNERS, RIVALS):
        return place >= 0 and (place == owner) == (whose == OWNERS)
    if whose == FROM_A_PILE:
        return place in (PROPOSED, SHIP_PILE)
    return whose != TOWNS or place == TOWN


@rare
def seats_of(rules: Rules, party: int, you: int, that_player: int, owner: int) -> int:
    """A bit for each. The town, which is below 0, has no seat and no neighbours."""
    everybody = bit(rules.players) - 1
    if party in (EACH_OTHER_PLAYER, EVERY_PLAYER):
        return everybody - (bit(you) if party == EACH_OTHER_PLAYER and you >= 0 else 0)
    seat = NOBODY
    if party in (YOU, THAT_PLAYER, OWNER):
        seat = you if party == YOU else that_player if party == THAT_PLAYER else owner
    elif party != SUPPLY and you >= 0 and rules.players > 1:
        seat = (you + (1 if party == NEXT_PLAYER else rules.players - 1)) % rules.players
    return bit(seat) if seat >= 0 else 0


@rare
def seats_now(game: Game, rules: Rules, ability: int, party: int) -> int:
    """For the ability in hand."""
    return seats_of(rules, party, game.you, game.that_player, game.place[rules.ability_card[ability]])
