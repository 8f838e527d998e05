"""Four things that players argue about, each answered by an experiment of its own."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean

from analysis.report import figures
from analysis.report.document import Block, Column, DataTable, Link, Paragraph, Section, Span, Strong
from analysis.stats.estimates import Estimate, average
from analysis.stats.verdicts import MATTERING_SHARE, TOO_CLOSE
from analysis.studies.loans.bench import Bench, changed, terms_of
from analysis.studies.loans.habits import AVOIDER, BORROWER, FREE, HABITS, Setting
from analysis.studies.loans.sizes import Sizes
from analysis.studies.loans.standings import main_of
from analysis.studies.loans.sweeps import lone_borrower
from analysis.studies.shared.counts import counted, with_players
from analysis.studies.shared.findings import Row, frame_of
from analysis.studies.shared.parts import PLAYERS, Part, cells, ranged
from analysis.studies.shared.phrases import amount, title_of
from sim.games.le_havre.cards.effects import MAX_AMOUNT
from sim.inputs.policy_files import load_policy, strategy_names

YES, NO, NOTHING_TO_CURE = "yes", "no", "nothing to cure"
ONE_WAY = "one of several"
ANSWER = Column("verdict", "Answer")


@dataclass(frozen=True)
class Argument:
    question: str
    answer: str
    evidence: str
    blocks: Sequence[Block] = ()
    findings: Sequence[Row] = ()


def settle_arguments(bench: Bench, settings: Sequence[Setting], sizes: Sizes) -> Part:
    main = main_of(settings)
    arguments = [
        _avoiding_loses(bench, main, sizes.strategies),
        _crowding(bench, [one for one in main if one.players > 1], sizes.arguments),
        _short_for_two([one for one in settings if one.players == 2]),
        _house_rule(bench, main, sizes.arguments),
    ]
    headline: list[Span] = []
    sections = []
    for one in arguments:
        answer = Strong(f"{one.answer[0].upper()}{one.answer[1:]}.")
        headline += [f"{one.question} ", answer, " "]
        sections.append(Section(one.question, [Paragraph([answer, f" {one.evidence}"]), *one.blocks]))
    return Part(
        [[*headline, Link("See why.", "arguments")]],
        [Section("What players argue about", sections, id="arguments")],
        [row for one in arguments for row in one.findings],
    )


def _by_count(answers: Mapping[Setting, str]) -> str:
    counts: dict[str, list[int]] = {}
    for setting, answer in answers.items():
        counts.setdefault(answer, []).append(setting.players)
    if len(counts) == 1:
        return next(iter(counts))
    return "; ".join(f"{answer} {with_players(players)}" for answer, players in counts.items())


def _is_less(change: Estimate, tolerance: float) -> str:
    if change.high < 0:
        return YES
    return "no, it pays more" if change.low > 0 else NO if change.low > -tolerance / 2 else TOO_CLOSE


def _avoiding_loses(bench: Bench, settings: Sequence[Setting], deals: int) -> Argument:
    styles = {
        one: {
            title_of(name): bench.challenge(one.table, load_policy(name, one.table), one.field, deals)
            for name in strategy_names(one.table)
        }
        for one in settings
    }
    bench.play()
    rows, findings, answers = [], [], {}
    for one in settings:
        losses = {name: -test.gain() for name, test in styles[one].items()}
        losses |= {
            HABITS[name].lower(): -one.gain(name) for name in one.trials if name not in (AVOIDER, FREE)
        }
        worst, loss = max(losses, key=lambda name: losses[name].value), -one.gain(AVOIDER)
        gaps = [loss - one.tolerance, *(loss - other for other in losses.values())]
        is_main, is_not = all(gap.low > 0 for gap in gaps), any(gap.high < 0 for gap in gaps)
        answers[one] = YES if is_main else ONE_WAY if gaps[0].low > 0 else NO if is_not else TOO_CLOSE
        row = {"players": one.players, "verdict": answers[one], "worst": worst}
        rows.append(row | cells("loss", loss) | cells("other", losses[worst]))
        findings.append(
            one.finding("avoiding_is_the_main_way_to_lose", "lead", losses[worst] - loss, answers[one])
        )
    columns = [PLAYERS, ANSWER, ranged("loss", "Lost by avoiding loans", ".1f")]
    columns += [Column("worst", "The costliest other way"), ranged("other", "Lost by that", ".1f")]
    evidence = (
        f"Avoiding loans was set beside {len(losses)} other one-sided ways to play: the other habits and the "
        "shipped strategies. The answer is yes where it clearly loses more than every one of them, and “one "
        "of several” where it loses enough to matter but is not shown to be the worst."
    )
    table = DataTable("Ways to lose", frame_of(rows), columns, "Francs of lead, against ordinary opponents.")
    return Argument(
        "Is avoiding loans the main way to lose?", _by_count(answers), evidence, [table], findings
    )


def _crowding(bench: Bench, settings: Sequence[Setting], deals: int) -> Argument:
    question = "Does debt pay less when more players take it on?"
    if not settings:
        return Argument(question, "not tested", "It needs 2 players or more.")
    trials = {
        (one, borrowers): bench.trial(
            one.table,
            [one.policy(BORROWER if place < borrowers else AVOIDER) for place in range(one.players)],
            deals,
        )
        for one in settings
        for borrowers in range(one.players + 1)
    }
    bench.play()

    def gain(one: Setting, others: int) -> Estimate:
        """The score of a borrower less that of an avoider, each with this many borrowing rivals."""
        borrowing = average(trials[one, others + 1].described("place_score", n) for n in range(others + 1))
        avoiding = average(
            trials[one, others].described("place_score", n) for n in range(others, one.players)
        )
        return borrowing - avoiding

    gains = {(one, others): gain(one, others) for one in settings for others in range(one.players)}
    changes = {one: gains[one, one.players - 1] - gains[one, 0] for one in settings}
    answers = {one: _is_less(change, one.tolerance) for one, change in changes.items()}
    alone, change = average(gains[one, 0] for one in settings), average(changes.values())
    evidence = (
        f"Averaged over the player counts, borrowing adds {amount(alone, 'francs')} to a player's score when "
        f"nobody else borrows, and {amount(alone + change)} when everyone else does."
    )
    evidence += f" Count by count: {_by_count(answers)}." if len(set(answers.values())) > 1 else ""
    figure = figures.lines(
        frame_of([{"players": one.players, "others": n} | gains[one, n].cells() for one, n in gains]),
        "What borrowing gains as others borrow too",
        x="others",
        x_axis="Other players who borrow",
        axis="Francs of final score gained by borrowing",
        series="players",
        reference=0,
        caption="This is the player's own score. The lead may gain less, as a borrower leaves food for "
        "others.",
    )
    subject = "debt_pays_less_in_a_crowd"
    findings = [one.finding(subject, "worth", changes[one], answers[one]) for one in settings]
    findings += [one.finding("debt", f"worth_with_{n}_other_borrowers", gains[one, n]) for one, n in gains]
    answer = _is_less(change, fmean(one.tolerance for one in settings))
    return Argument(question, answer, evidence, [figure], findings)


def _short_for_two(settings: Sequence[Setting]) -> Argument:
    question = "Does debt pay less in the shortened game for two?"
    if not settings:
        return Argument(question, "not tested", "Add 2 to --players.")
    short, standard = sorted(settings, key=lambda one: one.length != "short")
    shares = [one.debt() / one.ordinary.described("score") for one in (short, standard)]
    answer = _is_less(shares[0] - shares[1], MATTERING_SHARE)
    evidence = (
        f"With 2 players, borrowing gains {amount(short.debt(), 'francs')} of lead in the shortened game and "
        f"{amount(standard.debt())} in the standard one."
    )
    if all(share.known for share in shares):
        evidence += (
            " As scores differ between the two, the answer goes by the share of an average score: "
            f"{amount(shares[0], '', '.0%')} against {amount(shares[1], '', '.0%')}."
        )
    finding = main_of(settings)[0].finding(
        "debt_pays_less_when_short", "score_share", shares[0] - shares[1], answer
    )
    return Argument(question, answer, evidence, findings=[finding])


def _house_rule(bench: Bench, settings: Sequence[Setting], deals: int) -> Argument:
    terms = terms_of(settings[0].table)
    heavy = min(terms.interest + 1, MAX_AMOUNT) if terms.heavy_interest is None else terms.heavy_interest
    tests = {}
    for one in settings:
        plain, house = (changed(one.table, {"loan": {"heavy_interest": rule}}) for rule in ("none", heavy))
        tests[one] = {
            "without": lone_borrower(bench, one, plain, deals),
            "with": lone_borrower(bench, one, house, deals),
            "with_care": bench.challenge(house, one.policy(FREE), one.policy(AVOIDER), deals),
        }
    bench.play()
    rows, findings, answers = [], [], {}
    for one in settings:
        leads = {name: test.gain() for name, test in tests[one].items()}
        answers[one] = _cure(leads["without"], [leads["with"], leads["with_care"]], one.tolerance)
        row: Row = {"players": one.players, "verdict": answers[one]}
        rows.append(row | {key: cell for name in leads for key, cell in cells(name, leads[name]).items()})
        findings += [
            one.finding("house_rule_cures_debt", f"lead_{name}", leads[name], answers[one]) for name in leads
        ]
    before, after = (average(tests[one][name].gain() for one in settings) for name in ("without", "with"))
    evidence = (
        f"The rule asks {counted(heavy, 'franc')} of interest from a player with at least as many loans as "
        "there are players. It changes the lead of a borrower among players who avoid loans by "
        f"{amount(after - before, 'francs', '+.1f')}, from {before.value:+.1f} to {after.value:+.1f}, "
        "averaged over the player counts. It is a cure if what is left is clearly under "
        f"{MATTERING_SHARE:.0%} of an average score."
    )
    columns = [
        PLAYERS,
        Column("verdict", "Cured"),
        ranged("without", "Without the rule"),
        ranged("with", "With it"),
    ]
    columns.append(ranged("with_care", "With it, borrowing with care", about="The bot with no fixed habit."))
    table = DataTable("The house rule", frame_of(rows), columns, "The borrower's lead, in francs.")
    question = f"Does the house rule of {heavy} interest for heavy debt stop it from paying?"
    return Argument(question, _by_count(answers), evidence, [table], findings)


def _cure(before: Estimate, after: Sequence[Estimate], tolerance: float) -> str:
    if any(lead.low > tolerance for lead in after):
        return NO
    if before.high <= tolerance:
        return NOTHING_TO_CURE
    return YES if before.low > tolerance and all(lead.high <= tolerance for lead in after) else TOO_CLOSE
