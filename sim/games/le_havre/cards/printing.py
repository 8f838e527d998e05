"""Buildings, ships and round cards as they would be printed."""

from collections.abc import Iterator, Sequence

from sim.contract import PrintedCard
from sim.games.le_havre.cards.ability_text import ability_texts
from sim.games.le_havre.cards.effects import ShipType, ship_name
from sim.games.le_havre.cards.goods import goods_text
from sim.games.le_havre.cards.rulebook import Building, LeHavreRulebook, Ship
from sim.wording import counted, listed, with_players

PLAYER_COUNTS = range(1, 6)
_GROUPS = {"start": "start building", "standard": "standard building", "special": "special building"}
_TOWN_BUILDS = {"none": "nothing", "standard": "a standard building", "special": "a special building"}


def printed_building(rulebook: LeHavreRulebook, card_id: str) -> PrintedCard:
    building = rulebook.buildings[card_id]
    return PrintedCard(building.name, tuple(_building_facts(building)), action_text(rulebook, building))


def printed_ship(rulebook: LeHavreRulebook, ship_type: ShipType) -> PrintedCard:
    ship = rulebook.ships[ship_type]
    return PrintedCard(ship_name(ship_type).title(), _ship_facts(ship), _ship_text(ship))


def printed_round(rulebook: LeHavreRulebook, card_id: str) -> PrintedCard:
    """The ship on its back, and then the round."""
    card = rulebook.rounds[card_id]
    ship, towns = rulebook.ships[card.ship], [_TOWN_BUILDS[one] for one in card.town]
    orders = [
        [players for players in PLAYER_COUNTS if order[players - 1]]
        for order in (card.order, card.order_short)
    ]
    counts = sorted({*orders[0], *orders[1]}) or PLAYER_COUNTS
    facts = (f"Value: {counted(card.ship_value, 'francs')}", *_ship_facts(ship), *_where_in_play(*orders))
    harvest = "a harvest" if card.harvest else "no harvest"
    round_text = (
        f"Its round ends with {harvest}. Food due: {_by_players(card.food, counts)}. "
        f"The town builds {_by_players(towns, counts)}."
    )
    return PrintedCard(card.name, facts, f"{_ship_text(ship, counts)} {round_text}")


def action_text(rulebook: LeHavreRulebook, building: Building, players: int | None = None) -> str:
    """Without `players`, an ability that only some player counts have says which."""
    names = {card_id: card.name for card_id, card in (rulebook.buildings | rulebook.rounds).items()}
    abilities = building.abilities_with(players) if players else building.abilities
    parts = ability_texts(abilities, names, names_players=not players)
    if building.action.kind != "none" or not parts:
        parts.insert(0, building.action.text())
    if not building.sellable:
        parts.append("It cannot be sold.")
    if building.tops_a_pile:
        parts.append("When turned up, it covers the proposal with the highest number.")
    return " ".join(parts)


def fee_text(building: Building) -> str:
    """Empty if there is no fee."""
    return " or ".join(
        goods_text({name: building.entry[name]}) for name in ("food", "franc") if building.entry.get(name)
    )


def _building_facts(building: Building) -> Iterator[str]:
    number = f", no. {building.number}" if building.group == "standard" else ""
    yield _GROUPS[building.group].capitalize() + number
    yield _price(building.price)
    yield f"Value: {counted(building.value, 'francs')}"
    yield f"Built from: {goods_text(building.build)}" if building.build else "Cannot be built"
    if fee := fee_text(building):
        yield f"Entry: {fee}"
    if building.type != "none":
        yield f"Type: {building.type}"
    symbols = {"hammers": building.hammers, "fishing symbols": building.fishing}
    if any(symbols.values()):
        yield f"Symbols: {listed(counted(count, name) for name, count in symbols.items() if count)}"
    yield from _where_in_play(building.players, building.players_short)
    if building.in_town_short:
        yield f"Starts in the town in the shortened game {with_players(building.in_town_short)}"
    if building.expansion != "none":
        yield "Only with the further special buildings"


def _where_in_play(standard: Sequence[int], short: Sequence[int]) -> Iterator[str]:
    alike = set(standard) == set(short)
    games = {"Played": standard} if alike else {"Standard game:": standard, "Shortened game:": short}
    for game, counts in games.items():
        if not counts:
            yield "Never in play" if alike else f"{game} left out"
        elif set(counts) != set(PLAYER_COUNTS):
            yield f"{game} only {with_players(counts)}"


def _price(price: int | None) -> str:
    return "Cannot be bought" if price is None else f"Price: {counted(price, 'francs')}"


def _ship_facts(ship: Ship) -> tuple[str, ...]:
    return _price(ship.price), f"Built from: {goods_text({**ship.build, 'energy': ship.energy})}"


def _ship_text(ship: Ship, counts: Sequence[int] = PLAYER_COUNTS) -> str:
    cargo = f"Carries {counted(ship.capacity, 'goods')}." if ship.capacity else "Carries no goods."
    if not any(ship.food):
        return f"{cargo} Gives no food."
    return f"{cargo} Food that it gives each round: {_by_players(ship.food, counts)}."


def _by_players(values: Sequence[object], counts: Sequence[int]) -> str:
    """Such as "4 with 2 players; 2 with 3 to 5 players". There is a value for each of PLAYER_COUNTS."""
    sharing: dict[object, list[int]] = {}
    for players in counts:
        sharing.setdefault(values[players - 1], []).append(players)
    if len(sharing) == 1:
        return listed(sharing)
    return "; ".join(f"{value} {with_players(some)}" for value, some in sharing.items())
