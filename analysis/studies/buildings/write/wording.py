"""Sentences about one card, in the game's own words."""

from collections import Counter

from analysis.experiments.card_trial import OWN, USE
from analysis.experiments.card_values import RankedCard
from analysis.report.cells import shown
from analysis.report.document import Link, Span, Strong
from analysis.stats.estimates import Estimate
from analysis.stats.verdicts import FAIR, TOO_CLOSE, TOO_STRONG, TOO_WEAK
from analysis.studies.buildings.card_measures import averaged
from analysis.studies.buildings.results import Evidence
from analysis.studies.shared.counts import with_players
from analysis.studies.shared.examples import EXTREME, TYPICAL, replay_id
from analysis.studies.shared.phrases import amount, section_id
from analysis.studies.shared.retests import FAILS, HOLDS, ROLLOUT, UNSETTLED
from sim.contract import Card
from sim.wording import listed

DEAR_MONEY = 1.5  # lead for each coin
CAUSES = {
    (OWN, TOO_STRONG): "too good to own",
    (OWN, TOO_WEAK): "overpriced",
    (USE, TOO_STRONG): "too good to use",
}


def cause_of(card: RankedCard) -> str:
    """Every fault, the deciding one first, and then those that show only at some player counts."""
    sides = sorted(card.sides.items(), key=lambda entry: entry[1].severity, reverse=True)
    overall = [(name, side.verdict) for name, side in sides]
    causes = [CAUSES[fault] for fault in overall if fault in CAUSES]
    for (name, verdict), cause in CAUSES.items():
        counts = [value.players for value in card.values if value.sides[name].verdict == verdict]
        if counts and (name, verdict) not in overall:
            causes.append(f"{cause} {with_players(counts)}")
    return "; ".join(causes)


def provenance_word(card: Card) -> str:
    """A game gives either a grade of one word or a sentence."""
    if card.stand_in:
        return "stand-in"
    return card.provenance if len(card.provenance.split()) == 1 else "as noted on the card"


class Wording:
    def __init__(self, evidence: Evidence) -> None:
        self.evidence = evidence
        definition = evidence.settings.definition
        self.score, self.money = definition.score_unit, definition.money_unit
        self.is_solo = all(value.players == 1 for value in evidence.values)
        self.lead = f"{self.score} of {'final score' if self.is_solo else 'lead'}"
        self._names = Counter(card.card.name for card in evidence.cards)

    def label(self, card: Card) -> str:
        """No two cards have the same one, and a stand-in never goes without saying so."""
        name = card.name if self._names[card.name] == 1 else f"{card.name} [{card.id}]"
        return f"{name} (stand-in)" if card.stand_in else name

    def link(self, card: Card) -> Link:
        return Link(self.label(card), section_id(card))

    def verdict(self, card: RankedCard) -> list[Span]:
        """The verdict, its cause, how far it holds, and a game to see it in."""
        opening: list[Span] = [self.link(card.card), " is ", Strong(card.verdict)]
        if card.verdict in (FAIR, TOO_CLOSE):
            return [*opening, self._no_fault(card), self._reach(card), *self.replay_links(card.card)]
        fault = self.fault(card, card.deciding_side)
        return [*opening, f": {fault}", self._reach(card), *self.replay_links(card.card)]

    def fault(self, card: RankedCard, side: str) -> str:
        edge, par = card.sides[side].edge, card.sides[side].par
        is_strong = edge.value > par.value
        if side == USE:
            usual = f" For a usual card that is {shown(par.value, '.1f')}." if par.error else ""
            return f"its action matters too much. A player who may not use it {self._ends(-edge)}.{usual}"
        if card.card.cost is None:
            return f"it has no price, and a player who may not gain it {self._ends(-edge)}."
        text = (
            f"it is {'cheap' if is_strong else 'dear'} at {card.card.cost} {self.money}. Its buyer "
            f"{self._ends(edge - par)} than with a usual card of that price."
        )
        text += self._dear_money(card)
        par_price = averaged(card, "par_price")
        if not par_price.known:
            return text
        if par_price.value < 0:
            return f"{text} No price would bring it into line."
        return f"{text} A price of about {amount(par_price, '', '.0f')} would bring it into line."

    def _dear_money(self, card: RankedCard) -> str:
        """Or a card could seem to cost its buyer more than its price."""
        cash = card.averaged(lambda value: value.experiments.cash_lead(value.card))
        if not cash.low > DEAR_MONEY * (card.card.cost or 0) > 0:
            return ""
        return (
            f" It comes up around round {averaged(card, 'appeared_round').value:.0f}, when money is scarce: "
            f"its price in cash would add {amount(cash, self.lead)}."
        )

    def _ends(self, lead: Estimate) -> str:
        better, worse = ("better off", "worse off") if self.is_solo else ("further ahead", "further behind")
        size, direction = (lead, better) if lead.value >= 0 else (-lead, worse)
        return f"ends {amount(size, self.score)} {direction}"

    def _no_fault(self, card: RankedCard) -> str:
        size = f"{card.tolerance:.1f} {self.score}"
        if card.verdict == FAIR:
            return f": it is within {size} of par to own, and no more than that above par to use."
        if not card.imbalance.known:
            return ": it came up too seldom to be measured."
        return (
            f": to {card.deciding_side}, it is {amount(card.imbalance, self.score, '+.1f')} from the other "
            f"cards, which may or may not be more than the {size} that would matter."
        )

    def _reach(self, card: RankedCard) -> str:
        sentences = [self.across_counts(card), self.under_other_bots(card)]
        return "".join(f" {sentence}" for sentence in sentences if sentence)

    def across_counts(self, card: RankedCard) -> str:
        if len(card.values) == 1:
            return ""
        by_verdict: dict[str, list[int]] = {}
        for value in card.values:
            verdict = (
                value.verdict
                if card.verdict in (FAIR, TOO_CLOSE)
                else value.sides[card.deciding_side].verdict
            )
            by_verdict.setdefault(verdict, []).append(value.players)
        if list(by_verdict) == [card.verdict]:
            return "" if card.verdict == TOO_CLOSE else "This holds at every player count."
        if list(by_verdict) == [TOO_CLOSE]:
            return "This shows only when the player counts are taken together."
        agreeing_first = sorted(by_verdict, key=lambda verdict: verdict != card.verdict)
        parts = [f"{verdict} {with_players(by_verdict[verdict])}" for verdict in agreeing_first]
        return f"It is {'; '.join(parts)}."

    def under_other_bots(self, card: RankedCard) -> str:
        tests = [test for test in self.evidence.retests if test.subject == card.card.id]
        outcomes = Counter(test.outcome for test in tests if test.policy != ROLLOUT)
        sentences = []
        if outcomes:
            failing = [
                test.policy.replace("_", " ")
                for test in tests
                if test.outcome == FAILS and test.policy != ROLLOUT
            ]
            parts = [f"holds under {outcomes[HOLDS]}"] if outcomes[HOLDS] else []
            parts += [f"fails under {len(failing)} ({', '.join(failing)})"] if failing else []
            parts += [f"needs more games under {outcomes[UNSETTLED]}"] if outcomes[UNSETTLED] else []
            sentences.append(
                f"The verdict holds under all {outcomes.total()} other strategies."
                if 1 < outcomes[HOLDS] == outcomes.total()
                else f"Of {outcomes.total()} other strategies, the verdict {listed(parts)}."
            )
        for test in tests:
            if test.policy == ROLLOUT:
                outcome = "needs more games" if test.outcome == UNSETTLED else test.outcome
                sentences.append(f"With the look-ahead bot it {outcome}.")
        return " ".join(sentences)

    def replay_links(self, card: Card) -> list[Span]:
        kept = {replay_id(game.card.id, game.sort) for game in self.evidence.examples}
        texts = {TYPICAL: "Replay a typical game.", EXTREME: "Replay an extreme game."}
        links = [Link(text, replay_id(card.id, sort)) for sort, text in texts.items()]
        return [span for link in links if link.to in kept for span in (" ", link)]
