"""The report of the loan study."""

import math
from collections.abc import Iterator, Sequence

from analysis.report.document import Bullets, Link, Replay, Report, Section, Span, Text, plain, spans_of
from analysis.stats.verdicts import FALSE_DISCOVERY_RATE, MATTERING_SHARE, TOO_STRONG
from analysis.studies.loans.habits import AVOIDER, BORROWER, Situation, main_of
from analysis.studies.loans.results import DEBT, LoanResults
from analysis.studies.loans.terms import terms_of
from analysis.studies.loans.write.arguments import arguments_part
from analysis.studies.loans.write.costs import costs_part
from analysis.studies.loans.write.debt import debt_part
from analysis.studies.loans.write.examples import debt_replay
from analysis.studies.loans.write.habits import habits_part, tuning_note
from analysis.studies.loans.write.labels import LENGTHS
from analysis.studies.loans.write.ordinary_play import rounds_part, score_sheets_part
from analysis.studies.loans.write.other_bots import retests_part
from analysis.studies.loans.write.repaying import repaying_part
from analysis.studies.loans.write.sweeps import sweeps_part
from analysis.studies.shared.counts import with_players
from analysis.studies.shared.parts import HEADLINES
from analysis.studies.shared.phrases import pairing_gain
from sim.wording import listed


def write(results: LoanResults) -> Report:
    standings, situations = results.standings, results.standings.situations
    main, tuning = main_of(situations), tuning_note(results.tuning)
    retests = retests_part(results.retested, standings.verdicts[DEBT, results.retested], results.retests)
    replays = [debt_replay(example) for example in results.examples]
    debt = debt_part(standings, [*map(plain, retests.headlines), *_links(replays)], retests.sections)
    cost, naive = costs_part(results.costs), score_sheets_part(results.slopes)
    repaying, sweeps = repaying_part(results.repaying), sweeps_part(results.sweeps, main)
    arguments = arguments_part(results.arguments)

    is_faulty = results.costs.verdicts[None] == TOO_STRONG
    one_loan: Text = [*spans_of(cost.headlines[0]), " ", *map(plain, repaying.headlines)]
    headlines = [*debt.headlines, *naive.headlines, *arguments.headlines, *sweeps.headlines]
    parts = [
        debt,
        habits_part(standings, tuning),
        naive,
        cost,
        repaying,
        sweeps,
        arguments,
        rounds_part(results.ordinary),
    ]
    if is_faulty:
        parts.sort(key=lambda part: part is not cost)
    return Report(
        title="Le Havre: what loans cost",
        subtitle=_subtitle(results, main),
        notices=[results.unfinished_note] if results.unfinished else [],
        headlines=([*cost.headlines, *headlines] if is_faulty else [*headlines, one_loan])[:HEADLINES],
        sections=[*(section for part in parts for section in part.sections), _method(situations)],
        replays=replays,
        limits=list(_limits(results, main, tuning)),
        command=results.settings.command("study", "loans"),
        findings=results.findings,
    )


def _links(replays: Sequence[Replay]) -> list[Span]:
    texts = ("Replay a typical game.", "Replay an extreme game.")
    return [
        span for text, replay in zip(texts, replays, strict=False) for span in (" ", Link(text, replay.id))
    ]


def _subtitle(results: LoanResults, main: Sequence[Situation]) -> str:
    terms, flags = terms_of(main[0].table), results.settings.source_flags
    rules = f" Rules: {' '.join(flags[1::2])}." if flags else ""
    return (
        f"A loan brings {terms.receive} francs and costs {terms.repay} to repay, or {terms.end_penalty} at "
        f"the end; a player in debt pays {terms.interest} a round. {results.games:,} games against "
        f"“{main[0].field.name}” bots {with_players([one.players for one in main])}. Figures are for the "
        f"{LENGTHS[main[0].length]} game unless they say otherwise.{rules}"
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
    how = Section("How it was measured", [Bullets(steps)], folded=True)
    return Section("Method", [*pairing_gain("The scores gained by borrowing", comparisons), how])


def _limits(results: LoanResults, main: Sequence[Situation], tuning: str) -> Iterator[Text]:
    scores = [f"{one.ordinary.described('score').value:.0f} with {one.players}" for one in main]
    yield (
        "Every figure is about how these bots play. A person who finds food more cheaply than they do would "
        f"lose less by avoiding loans. Their average score is {listed(scores)} at the table."
    )
    yield tuning
    yield (
        "The opponents were not tuned again, nor was any bot for the sweeps or the house rule. Test a new "
        "term with --variant before you print it."
    )
    cards = {card.id: card.provenance or "not given" for one in main for card in one.table.cards}
    sorts = [f"{list(cards.values()).count(sort)} {sort}" for sort in sorted(set(cards.values()))]
    yield f"What food costs depends on the cards. Where their figures come from: {listed(sorts)}."
    if main[0].players == 1:
        yield "With one player the lead is the score."
    yield results.unfinished_note
