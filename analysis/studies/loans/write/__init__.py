"""The report of the loan study."""

import math
from collections.abc import Iterator, Sequence

from analysis.report.document import Bullets, Link, Replay, Report, Section, Span, Text
from analysis.stats.verdicts import FALSE_DISCOVERY_RATE, MATTERING_SHARE
from analysis.studies.loans.habits import AVOIDER, BORROWER, Situation, main_of
from analysis.studies.loans.results import LoanResults
from analysis.studies.loans.terms import terms_of
from analysis.studies.loans.write.arguments import arguments_section
from analysis.studies.loans.write.costs import costs_section
from analysis.studies.loans.write.debt import debt_figure, debt_section, retests_section
from analysis.studies.loans.write.examples import debt_replay
from analysis.studies.loans.write.habits import habits_section, tuning_note
from analysis.studies.loans.write.headlines import summary_findings
from analysis.studies.loans.write.labels import LENGTHS, terms_sentence
from analysis.studies.loans.write.ordinary_play import ordinary_sheets, slopes_sheet
from analysis.studies.loans.write.repaying import repaying_section
from analysis.studies.loans.write.sweeps import sweeps_section
from analysis.studies.shared.counts import with_players
from analysis.studies.shared.phrases import pairing_gain
from sim.wording import listed


def write(results: LoanResults) -> Report:
    standings, tuning = results.standings, tuning_note(results.tuning)
    decided, screened = main_of(standings[0].situations), main_of(standings[-1].situations)
    terms, replays = terms_of(decided[0].table), [debt_replay(example) for example in results.examples]
    sections = [
        debt_section(standings, _links(replays), retests_section(results.retested, results.retests)),
        repaying_section(results.repaying),
        habits_section(standings, tuning),
        sweeps_section(results.sweeps, results.cures, screened),
        arguments_section(results.arguments, screened[0].field.name),
    ]
    sections.insert(0 if results.costs.is_faulty else len(sections), costs_section(results.costs))
    unfinished = f"{results.unfinished:,} of {results.games:,} games did not reach their end."
    return Report(
        title=f"{results.settings.title}: whether to borrow, and when to repay",
        subtitle=f"{terms_sentence(terms)} The {LENGTHS[decided[0].length]} game.",
        notices=[unfinished] if results.unfinished else [],
        headlines=summary_findings(results.findings, terms),
        figure=debt_figure(standings),
        caveat=_caveat(decided[0]),
        sections=[*sections, _method(decided)],
        sheets=[*ordinary_sheets(results.ordinary), slopes_sheet(results.slopes)],
        replays=replays,
        limits=list(_limits(results, decided, tuning)),
        command=results.settings.command("study", "loans"),
        findings=results.findings,
    )


def _links(replays: Sequence[Replay]) -> list[Span]:
    texts = ("Replay a typical game.", "Replay an extreme game.")
    return [
        span for text, replay in zip(texts, replays, strict=False) for span in (" ", Link(text, replay.id))
    ]


def _caveat(situation: Situation) -> str:
    return (
        f"These are games of {situation.field.name} bots, not people. The avoider shuns loans at any cost, "
        "which few players would."
    )


def _method(situations: Sequence[Situation]) -> Section:
    comparisons = []
    for one in situations:
        gain, spread = (
            one.debt("score"),
            sum(one.trials[name].score_variance() for name in (BORROWER, AVOIDER)),
        )
        comparisons.append((gain.deals, 2 * spread / gain.error**2 if gain.error else math.inf))
    steps = [
        "A deal is one shuffle of the game. Every way of playing is tried on the same deals, and the players "
        "take turns at being the one who is studied.",
        "No experiment breaks the rule that a loan must be forced. A habit only changes what the bot does "
        "about food and francs beforehand, and when it repays.",
        f"A difference matters from {MATTERING_SHARE:.0%} of an average final score. A habit is too strong "
        "or too weak when it is clearly further than that from playing with no fixed habit, and fair when "
        f"it is clearly nearer. The bar is raised until at most {FALSE_DISCOVERY_RATE:.0%} of such verdicts "
        "are expected to be chance.",
        "The loan itself is too strong when it brings more than it costs, on paper or in play.",
    ]
    pairing = pairing_gain("The scores gained by borrowing", comparisons)
    return Section("Method", [Bullets(steps), *pairing], folded=True)


def _limits(results: LoanResults, main: Sequence[Situation], tuning: str) -> Iterator[Text]:
    scores = [f"{one.ordinary.described('score').value:.0f} {with_players([one.players])}" for one in main]
    yield (
        "A person who finds food more cheaply than these bots has less need of loans. The average "
        f"score of {main[0].field.name} is {listed(scores)}."
    )
    if len(results.standings) > 1:
        yield (
            f"{main[0].field.name.capitalize()} keeps each habit with the network that it learnt by playing "
            "freely, so a habit far from its usual play may look worse than it is. The other length of game, "
            "the sweeps, the arguments and the cost of one loan were played by tuned alone."
        )
    yield tuning
    yield (
        "No bot was fitted again to the sweeps, the higher interest or the house rule. Test a new term with "
        "--variant before you print it."
    )
    cards = {card.id: card.provenance or "not given" for one in main for card in one.table.cards}
    sorts = [f"{list(cards.values()).count(sort)} {sort}" for sort in sorted(set(cards.values()))]
    yield f"What food costs depends on the cards. Where their figures come from: {listed(sorts)}."
    if main[0].players == 1:
        yield "With one player the lead is the score."
    yield results.unfinished_note
