"""What became of each changed card."""

from collections.abc import Iterator
from typing import NamedTuple

from analysis.report.document import Code, Link, Span, Strong, Text
from analysis.stats.verdicts import FAIR, TOO_STRONG
from analysis.studies.shared.card_lookup import label_of
from analysis.studies.shared.card_standings import Standing, standing_in
from analysis.studies.shared.counts import counted, with_players
from analysis.studies.shared.move_phrases import CARD_FIGURES, capitalised, from_to, headline
from analysis.studies.shared.moves import Move, largest_first
from analysis.studies.shared.phrases import section_id
from analysis.studies.what_if.write.view import ASIDE, EFFECT, NEW_FAULT, Headline, View
from sim.contract import Card

MOST_CARDS = 4
# The sizes of a fault that is mended or stays, and of any other news of a card, beside those of moves.
FAULT_SIZE, LEAST_SIZE = 5.0, 1.0


class Outcome(NamedTuple):
    """None where the card is not in play."""

    before: Standing | None
    after: Standing | None

    @property
    def gravity(self) -> int:
        """3 for a new fault, 2 for one that stays, 1 for one that is gone."""
        was, now = (one if one and one.is_fault else None for one in self)
        return 2 + (not was or was.verdict != now.verdict) if now else int(bool(was))


def outcomes_of(view: View, card: Card) -> list[tuple[Outcome, list[int]]]:
    """Each with the player counts that have it, gravest first."""

    def standing(players: int, end: str) -> Standing | None:
        return standing_in(lambda measure: view.row(card.id, players, measure + end))

    groups: dict[Outcome, list[int]] = {}
    for players in view.counts:
        if any(outcome := Outcome(standing(players, "_before"), standing(players, ""))):
            groups.setdefault(outcome, []).append(players)
    return sorted(groups.items(), key=lambda group: (-group[0].gravity, -len(group[1])))


def card_headlines(view: View) -> Iterator[Headline]:
    ranked = ranked_cards(view)
    yield from list(ranked.values())[:MOST_CARDS]
    if rest := list(ranked)[MOST_CARDS:]:
        faults = sum(outcomes_of(view, card)[0][0].gravity > 1 for card in rest)
        among = f", {faults} of them too strong or too weak at some player count" * bool(faults)
        text: Text = ["The table has ", Link(counted(len(rest), "more changed card"), "cards"), f"{among}."]
        last = list(ranked.values())[MOST_CARDS - 1]
        yield Headline(last.sort if faults else ASIDE, 0, text)


def ranked_cards(view: View) -> dict[Card, Headline]:
    """Gravest first."""
    found = {card: _headline(view, card) for card in view.cards.values() if outcomes_of(view, card)}
    return dict(sorted(found.items(), key=lambda entry: entry[1].place))


def _headline(view: View, card: Card) -> Headline:
    (outcome, counts), *others = outcomes_of(view, card)
    moves = largest_first(move for move in view.of_card(card.id) if move.moved and move.players in counts)
    text = headline(
        outcome_sentence(view, card, outcome, counts),
        *(_elsewhere(other, at) for other, at in others[:1] if other.after != outcome.after),
        [Code("portsim balance"), " looks for a fix."] if outcome.gravity > 1 else "",
        *(_moved(move, counts) for move in moves[:1]),
    )
    size = max([move.size for move in moves] + [FAULT_SIZE if outcome.gravity else LEAST_SIZE])
    if outcome.gravity < 3:
        return Headline(EFFECT, size, text)
    is_strong = outcome.after is not None and outcome.after.verdict == TOO_STRONG
    return Headline(NEW_FAULT, size * (1 + is_strong), text)  # a weak card is only left aside


def outcome_sentence(view: View, card: Card, outcome: Outcome, counts: list[int]) -> list[Span]:
    before, after = outcome
    opening: list[Span] = [
        f"{capitalised(view.bots.scope(*counts))}, ",
        Link(label_of(card), section_id(card)),
    ]
    if after is None:
        return [*opening, f" is out of the game. It was {before.words if before else FAIR}."]
    if before is None:
        return [*opening, " is new, and is ", Strong(after.words), "."]
    return [
        *opening,
        " is still " if before == after else f" was {before.words}, and is now ",
        Strong(after.words),
        ".",
    ]


def _elsewhere(outcome: Outcome, counts: list[int]) -> str:
    words = outcome.after.words if outcome.after else "not in play"
    return f"{capitalised(with_players(counts))} it is {words}."


def _moved(move: Move, counts: list[int]) -> str:
    verb, where = "raises" if move.rises else "lowers", f" {with_players([move.players])}" * (len(counts) > 1)
    figure = CARD_FIGURES[move.gauge.measure]
    return f"The variant {verb} its {figure} {from_to(move.gauge, move.before, move.after)}{where}."
