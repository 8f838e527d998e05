"""The five findings that open the report."""

from collections import Counter
from collections.abc import Iterator, Sequence

from analysis.experiments.card_trial import OWN
from analysis.experiments.card_values import RankedCard
from analysis.report.document import Span, Strong, Text
from analysis.stats.estimates import average
from analysis.stats.verdicts import FAIR, TOO_CLOSE, TOO_STRONG, TOO_WEAK
from analysis.studies.buildings.card_measures import averaged
from analysis.studies.buildings.results import faulty, leading_faults
from analysis.studies.buildings.write.wording import Wording
from analysis.studies.shared.counts import with_players
from analysis.studies.shared.phrases import amount
from sim.wording import listed

HEADLINES, LEADING_FAULTS = 5, 3


def headlines(words: Wording, of_audits: Sequence[Text]) -> list[Text]:
    cards = words.evidence.cards
    leading = leading_faults(cards)[:LEADING_FAULTS] or cards[:1]
    candidates: list[Text] = [words.verdict(card) for card in leading]
    candidates += [_tally(words), *of_audits, usual_bargain(words), *_further_findings(words)]
    return [text for text in candidates if text][:HEADLINES]


def main_table(cards: list[RankedCard]) -> list[RankedCard]:
    """The priced cards of the most numerous sort, such as the buildings without the ships."""
    priced = [card for card in cards if card.card.cost is not None and card.sides[OWN].edge.known]
    tables = Counter(card.card.table for card in priced)
    return [card for card in priced if card.card.table == tables.most_common(1)[0][0]]


def usual_bargain(words: Wording) -> str:
    """Says so when cards in general are not worth their price, as the verdicts leave that out."""
    cards = [card for card in main_table(list(words.evidence.cards)) if card.sides[OWN].par.error]
    if not cards:
        return ""
    cards.sort(key=lambda card: card.card.cost or 0)
    par, cheap, dear = average(card.sides[OWN].par for card in cards), cards[0], cards[-1]
    if par.p_value(cheap.tolerance / 4) < 0.05:
        size, direction = (par, "more") if par.value > 0 else (-par, "less")
        text = f"A usual card does {direction} good than its price in cash, by {amount(size, words.score)}"
        text += "." if par.value > 0 else ", as cash can go on whatever is best."
    else:
        text = "A usual card does about as much good as its price in cash."
    if (dear.sides[OWN].par - cheap.sides[OWN].par).p_value(cheap.tolerance / 2) < 0.05:
        better, worse = sorted((cheap, dear), key=lambda card: -card.sides[OWN].par.value)
        text += (
            f" {'Dear' if better is dear else 'Cheap'} cards are the better buys: one priced "
            f"{_against_cash(better)}, and one priced {_against_cash(worse)}."
        )
    return f"{text} So a verdict compares a card with others of its price."


def _against_cash(card: RankedCard) -> str:
    par = card.sides[OWN].par.value
    return f"{card.card.cost} {'beats the cash' if par >= 0 else 'falls short'} by {abs(par):.1f}"


def _tally(words: Wording) -> Text:
    cards = words.evidence.cards
    if len(cards) == 1:
        return ""
    counts = Counter(card.verdict for card in cards)
    parts = [
        f"{counts[verdict]} {verdict}"
        for verdict in (TOO_STRONG, TOO_WEAK, FAIR, TOO_CLOSE)
        if counts[verdict]
    ]
    opening = "" if faulty(cards) else "No card is shown to be out of line. "
    advice = " “Too close to call” does not mean fair: more games may settle it." * (TOO_CLOSE in counts)
    return [opening, f"The {len(cards)} cards come out as ", Strong(listed(parts)), f".{advice}"]


def _further_findings(words: Wording) -> Iterator[Text]:
    evidence = words.evidence
    for pair in [pair for pair in evidence.pairs if pair.confirmed][:1]:
        yield [
            *(words.link(pair.first), " and ", words.link(pair.second)),
            f" work together: {with_players([pair.players])}, holding both from the start brings an extra "
            f"{amount(pair.extra, words.lead)}.",
        ]
    measured = [card for card in evidence.cards if averaged(card, "worth").known]
    if not measured:
        return
    best = max(measured, key=lambda card: averaged(card, "lead").value)
    opening: list[Span] = [
        "The best card to be given is " if len(measured) > 1 else "",
        words.link(best.card),
    ]
    yield [*opening, f"{': it' if len(measured) > 1 else ''} {worth_phrase(words, best)}"]
    for sentence in (sources_sentence(words, best), play_sentence(best), bans_sentence(words, best)):
        if sentence:
            yield [words.link(best.card), f": {sentence[0].lower()}{sentence[1:]}"]


def worth_phrase(words: Wording, card: RankedCard) -> str:
    chances = amount(averaged(card, "win_share") * 100, "percentage points")
    worth = amount(averaged(card, "worth"), words.score)
    if words.is_solo:
        return f"adds {worth} to a final score."
    lead = amount(averaged(card, "lead"))
    return (
        f"adds {worth} to a player's score, {lead} to their lead, and {chances} to their chance of winning."
    )


def sources_sentence(words: Wording, card: RankedCard) -> str:
    parts = [
        averaged(card, f"worth_from_{part}").value for part in ("value", "bonus", "fees", "use_and_rest")
    ]
    names = (
        "printed value",
        "end bonus",
        "fees",
        "own use and the rest",
    )
    shares = [
        f"{part:+.1f} from {name}" for part, name in zip(parts, names, strict=True) if abs(part) >= 0.05
    ]
    return f"Its worth in {words.score} is made up of {listed(shares)}." if shares else ""


def play_sentence(card: RankedCard) -> str:
    came_up, uses = averaged(card, "appeared_share"), averaged(card, "uses")
    if not uses.known:
        return ""
    built, bought = averaged(card, "built_share").value, averaged(card, "bought_share").value
    ways = [f"built in {built:.0%}"] * (built > 0) + [f"bought in {bought:.0%}"] * (bought > 0 or not built)
    when = averaged(card, "gained_round")
    return (
        f"In ordinary play it comes up in {came_up.value:.0%} of games. It is {listed(ways)} of those"
        f"{f', around round {when.value:.0f}' if when.known else ''}, and "
        f"{f'used {uses.value:.2f} times a game' if uses.value else 'is never visited'}."
    )


def bans_sentence(words: Wording, card: RankedCard) -> str:
    own, use, removal = (
        averaged(card, name) for name in ("ban_own_loss", "ban_use_loss", "removal_score_change")
    )
    if not (own.known and use.known and removal.known):
        return ""
    return (
        f"A player who may not own it loses {amount(own, words.lead)}, and one who may not use it "
        f"{amount(use)}. Without it in the game, the average score changes by {amount(removal, '', '+.1f')}."
    )
