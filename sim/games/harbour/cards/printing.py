"""Buildings, boats and characters as they would be printed."""

from sim.contract import PrintedCard
from sim.games.harbour.cards.rulebook import HarbourRulebook, symbols_text
from sim.wording import counted


def printed_building(rulebook: HarbourRulebook, card_id: str) -> PrintedCard:
    card = rulebook.buildings[card_id]
    facts = [
        f"Price: ${card.cost}" if card.buyable else "Cannot be bought",
        f"Value: {counted(card.points, 'points')}",
    ]
    if card.symbols:
        facts.append(symbols_text(card.symbols))
    if not card.copyable:
        facts.append("No other card may take its action")
    if card.group == "high_tide":
        facts.append("Only with High Tide")
    return PrintedCard(card.name, tuple(facts), card.rules_text(), card.stand_in)


def printed_boat(rulebook: HarbourRulebook, card_id: str) -> PrintedCard:
    boat = rulebook.boats[card_id]
    return PrintedCard(boat.name, ("Boat", "Only with High Tide"), boat.text(), boat.stand_in)


def printed_character(rulebook: HarbourRulebook, card_id: str) -> PrintedCard:
    board = rulebook.characters[card_id]
    if board.group == "promo":
        facts = ["Promotional character", "Only with the options characters and promos"]
    else:
        facts = ["Character", "Only with the option characters"]
    if board.symbols:
        facts.append(symbols_text(board.symbols))
    text = " ".join([board.actions_text(), *(ability.text() for ability in board.all_abilities())])
    return PrintedCard(board.name, tuple(facts), text, board.stand_in)
