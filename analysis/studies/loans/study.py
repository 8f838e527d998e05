"""`portsim study loans`"""

import math
from collections.abc import Iterator, Sequence

import polars as pl

from analysis.experiments.experiment import Experiment
from analysis.experiments.settings import Settings
from analysis.experiments.sizes import sizes_for
from analysis.report.document import Bullets, Link, Replay, Report, Section, Span, Text, plain, spans_of
from analysis.stats.verdicts import FALSE_DISCOVERY_RATE, MATTERING_SHARE, TOO_STRONG
from analysis.studies.loans.arguments import settle_arguments
from analysis.studies.loans.bench import Bench, terms_of
from analysis.studies.loans.borrowing import by_round, naive_beside_experiment
from analysis.studies.loans.costs import LOAN, Costs, costs_part
from analysis.studies.loans.examples import example_games
from analysis.studies.loans.habits import (
    AVOIDER,
    BORROWER,
    HABITS,
    LENGTHS,
    Setting,
    both_lengths,
    seat_habits,
)
from analysis.studies.loans.other_bots import retest_debt
from analysis.studies.loans.repaying import when_to_repay
from analysis.studies.loans.sizes import SIZES
from analysis.studies.loans.standings import DEBT, Standings, clearest, debt_part, habits_part, main_of
from analysis.studies.loans.sweeps import sweep_terms
from analysis.studies.shared.counts import with_players
from analysis.studies.shared.findings import findings_frame
from analysis.studies.shared.parts import HEADLINES, Part
from analysis.studies.shared.phrases import pairing_gain
from sim.errors import InputError, unknown
from sim.games.le_havre.cards.rulebook import LeHavreRulebook
from sim.storage.manifests import describe_play
from sim.wording import listed


def check(settings: Settings) -> None:
    if not isinstance(settings.rulebook, LeHavreRulebook):
        raise InputError(
            f"{settings.definition.title} has no loans: they are in Le Havre. "
            "Use `portsim study loans le-havre`."
        )
    for name in settings.only:
        if name not in HABITS:
            raise InputError(f"--only: {unknown('loan policy', name, HABITS)}")
    for table in both_lengths(settings.tables):
        describe_play(
            table, settings.lineup(table)
        )  # packs the rules, which refuses those that cannot be played


def study(experiment: Experiment) -> Report:
    bench, sizes = Bench(experiment), sizes_for(experiment.settings, SIZES)
    settings, tuning = seat_habits(bench, sizes)
    main, shown = main_of(settings), clearest(settings)
    costs = Costs.play(bench, main, sizes.habits)
    repaying = when_to_repay(bench, main, sizes.repaying)
    sweeps = sweep_terms(bench, main, sizes.sweeps)
    arguments = settle_arguments(bench, settings, sizes)
    standings = Standings.of(settings)
    retests = retest_debt(bench, shown, standings.verdicts[DEBT, shown], sizes)
    replays = example_games(experiment, shown)
    debt = debt_part(standings, [*map(plain, retests.headlines), *_links(replays)], retests.sections)
    cost, naive = costs_part(costs), naive_beside_experiment(settings)

    is_faulty = costs.verdict() == TOO_STRONG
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
        by_round(settings),
    ]
    if is_faulty:
        parts.sort(key=lambda part: part is not cost)
    ranking = [LOAN, *standings.habits] if is_faulty else [*standings.habits, LOAN]
    return Report(
        title="Le Havre: what loans cost",
        subtitle=_subtitle(experiment, main),
        notices=[experiment.unfinished_note()] if experiment.unfinished else [],
        headlines=([*cost.headlines, *headlines] if is_faulty else [*headlines, one_loan])[:HEADLINES],
        sections=[*(section for part in parts for section in part.sections), _method(settings)],
        replays=replays,
        limits=list(_limits(experiment, main, tuning)),
        command=experiment.settings.command("study", "loans"),
        findings=_findings([*parts, retests], ranking),
    )


def _links(replays: Sequence[Replay]) -> list[Span]:
    texts = ("Replay a typical game.", "Replay an extreme game.")
    return [
        span for text, replay in zip(texts, replays, strict=False) for span in (" ", Link(text, replay.id))
    ]


def _findings(parts: Sequence[Part], ranking: Sequence[str]) -> pl.DataFrame:
    ranks = {subject: rank for rank, subject in enumerate(ranking, start=1)}
    rows = [row | {"rank": ranks.get(row["subject"])} for part in parts for row in part.findings]
    return findings_frame(rows).sort("rank", nulls_last=True, maintain_order=True)


def _subtitle(experiment: Experiment, main: Sequence[Setting]) -> str:
    terms, flags = terms_of(main[0].table), experiment.settings.source_flags
    rules = f" Rules: {' '.join(flags[1::2])}." if flags else ""
    return (
        f"A loan brings {terms.receive} francs and costs {terms.repay} to repay, or {terms.end_penalty} at "
        f"the end; a player in debt pays {terms.interest} a round. {experiment.games:,} games against "
        f"“{main[0].field.name}” bots {with_players([one.players for one in main])}. Figures are for the "
        f"{LENGTHS[main[0].length]} game unless they say otherwise.{rules}"
    )


def _method(settings: Sequence[Setting]) -> Section:
    comparisons = []
    for one in settings:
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


def _limits(experiment: Experiment, main: Sequence[Setting], tuning: str) -> Iterator[Text]:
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
    yield experiment.unfinished_note()
