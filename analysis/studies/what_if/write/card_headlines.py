"""What became of each changed card."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from analysis.report.document import Link, Span, Strong, Text
from analysis.stats.verdicts import TOO_STRONG
from analysis.studies.shared.card_lookup import label_of
from analysis.studies.shared.card_standings import Standing, standing_in
from analysis.studies.shared.counts import counted, with_players
from analysis.studies.shared.fault_phrases import figure_phrase
from analysis.studies.shared.move_phrases import CARD_FIGURES, capitalised, from_to, headline
from analysis.studies.shared.moves import Move, largest_first
from analysis.studies.shared.phrases import section_id
from analysis.studies.what_if.write.view import ASIDE, EFFECT, NEW_FAULT, Headline, View
from sim.contract import Card

MOST_CARDS = 4
SOUND, MENDED, STILL_FAULTY, NEWLY_FAULTY = range(4)
# The sizes of a fault, and of any other news of a card, beside those of moves.
FAULT_SIZE, LEAST_SIZE = 5.0, 1.0


class Outcome(NamedTuple):
    """None where the card is not in play."""

    before: Standing | None
    after: Standing | None

    @property
    def gravity(self) -> int:
        was, now = (one if one and one.is_fault else None for one in self)
        if now:
            return STILL_FAULTY if was and was.verdict == now.verdict else NEWLY_FAULTY
        return MENDED if was else SOUND


def outcomes_of(view: View, card: Card) -> list[tuple[Outcome, list[int]]]:
    """Each with the player counts that have it, gravest first. Its evidence is that of the first count."""
    groups: dict[Outcome, list[int]] = {}
    for players in view.counts:
        if any(outcome := Outcome(*map(standing_in, view.sides_of(card.id, players)))):
            groups.setdefault(outcome, []).append(players)
    return sorted(groups.items(), key=lambda group: (-group[0].gravity, -len(group[1])))


def is_faulty(view: View, card: Card) -> bool:
    return any(outcome.gravity >= STILL_FAULTY for outcome, _ in outcomes_of(view, card))


def card_headlines(view: View) -> Iterator[Headline]:
    ranked = ranked_cards(view)
    told = list(ranked.values())[:MOST_CARDS]
    yield from told
    if rest := list(ranked)[MOST_CARDS:]:
        faults = sum(is_faulty(view, card) for card in rest)
        among = f", {faults} of them too strong or too weak at some player count" * bool(faults)
        text: Text = ["The table has ", Link(counted(len(rest), "more changed card"), "cards"), f"{among}."]
        yield Headline(told[-1].sort if faults else ASIDE, 0, text)


def ranked_cards(view: View) -> dict[Card, Headline]:
    """Gravest first."""
    found = {card: _headline(view, card) for card in view.cards.values() if outcomes_of(view, card)}
    return dict(sorted(found.items(), key=lambda entry: entry[1].place))


def _headline(view: View, card: Card) -> Headline:
    (outcome, counts), *others = outcomes_of(view, card)
    moves = largest_first(move for move in view.of_card(card.id) if move.moved and move.players in counts)
    plain_moves = [move for move in moves if move.gauge.measure != "win_share"]  # which needs explaining
    differing = [(other, at) for other, at in others if other.after != outcome.after]
    text = headline(
        outcome_sentence(view, card, outcome, counts),
        *(_elsewhere(*one) for one in differing[:1]),
        *evidence_sentences(view, outcome, counts),
        *(_moved(view, move, outcome, counts) for move in plain_moves[:1]),
    )
    size = max([move.size for move in moves] + [FAULT_SIZE if outcome.gravity else LEAST_SIZE])
    if outcome.gravity != NEWLY_FAULTY:
        return Headline(EFFECT, size, text)
    is_strong = outcome.after is not None and outcome.after.verdict == TOO_STRONG
    return Headline(NEW_FAULT, size * (1 + is_strong), text)  # players only leave a weak card aside


def _decider(outcome: Outcome) -> str:
    return next((one.decider for one in outcome if one and one.decider), "")


def outcome_sentence(view: View, card: Card, outcome: Outcome, counts: Sequence[int]) -> list[Span]:
    before, after = outcome
    scope = capitalised(view.bots.scope(*counts, decider=_decider(outcome)))
    opening: list[Span] = [f"{scope}, ", Link(label_of(card), section_id(card))]
    if after is None:
        return [*opening, " is out of the game.", *([f" It was {before.words}."] if before else [])]
    if before is None:
        return [*opening, " is new, and is ", Strong(after.words), "."]
    link = " is still " if before == after else f" was {before.words}, and is now "
    return [*opening, link, Strong(after.words), "."]


def evidence_sentences(view: View, outcome: Outcome, counts: Sequence[int]) -> Iterator[str]:
    where = f"with {counts[0]}, " * (len(counts) > 1)
    if outcome.after and outcome.after.evidence:
        yield f"{capitalised(where + figure_phrase(outcome.after.evidence, view.unit))}."
    if outcome.after and outcome.after.blind_spot:
        yield f"The bots have a blind spot: {where}{figure_phrase(outcome.after.blind_spot, view.unit)}."


def _elsewhere(outcome: Outcome, counts: Sequence[int]) -> str:
    words = outcome.after.words if outcome.after else "not in play"
    return f"{capitalised(with_players(counts))} it is {words}."


def _moved(view: View, move: Move, outcome: Outcome, counts: Sequence[int]) -> str:
    verb, figures = "rises" if move.rises else "falls", from_to(move.gauge, move.before, move.after)
    scope = view.bots.scope(move.players)
    if len(counts) == 1:
        scope = f"with {scope.partition(' and ')[2]}" * bool(_decider(outcome))
    return capitalised(
        f"{scope}, " * bool(scope) + f"its {CARD_FIGURES[move.gauge.measure]} {verb} {figures}."
    )
