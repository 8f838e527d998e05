"""Four things that players argue about, each answered by an experiment of its own."""

from collections.abc import Iterator, Sequence

from analysis.lab.experiment import Experiment
from analysis.stats.estimates import Estimate, average
from analysis.stats.verdicts import MATTERING_SHARE, TOO_CLOSE
from analysis.studies.loans.habits import AVOIDER, BORROWER, FREE, Situation, main_of
from analysis.studies.loans.measure.sweeps import lone_borrower
from analysis.studies.loans.measure.trials import challenge, loan_trial, play_challenges
from analysis.studies.loans.results import (
    DEBT,
    Arguments,
    Crowding,
    HouseRule,
    ShortForTwo,
    WaysToLose,
)
from analysis.studies.loans.sizes import Sizes
from analysis.studies.loans.terms import changed, terms_of
from analysis.studies.loans.verdicts import NO, NOT_IN_FORCE, NOTHING_TO_CURE, ONE_WAY, YES
from analysis.studies.shared.findings import Row
from sim.games.le_havre.cards.effects import MAX_AMOUNT
from sim.inputs.policy_files import strategy_names


def settle_arguments(experiment: Experiment, situations: Sequence[Situation], sizes: Sizes) -> Arguments:
    main = main_of(situations)
    with_rivals, for_two = (
        [one for one in main if one.players > 1],
        [one for one in situations if one.players == 2],
    )
    return Arguments(
        _ways_to_lose(experiment, main, sizes.strategies),
        _crowding(experiment, with_rivals, sizes.arguments) if with_rivals else None,
        _short_for_two(for_two) if for_two else None,
        _house_rule(experiment, main, sizes.arguments),
    )


def argument_findings(arguments: Arguments) -> Iterator[Row]:
    for one, ways in arguments.ways_to_lose.items():
        gap = ways.others[ways.worst] - ways.avoiding
        yield one.finding("avoiding_is_the_main_way_to_lose", "lead", gap, ways.answer)
    if crowding := arguments.crowding:
        for one, change in crowding.changes.items():
            yield one.finding("debt_pays_less_in_a_crowd", "worth", change, crowding.answers[one])
        for (one, others), gain in crowding.gains.items():
            yield one.finding(DEBT, f"worth_with_{others}_other_borrowers", gain)
    if short := arguments.short_for_two:
        gap = short.shares[0] - short.shares[1]
        yield short.situation.finding("debt_pays_less_when_short", "score_share", gap, short.answer)
    for one, leads in arguments.house_rule.leads.items():
        for name, gain in leads.items():
            yield one.finding(
                "house_rule_cures_debt", f"lead_{name}", gain, arguments.house_rule.answers[one]
            )


def _is_less(change: Estimate, tolerance: float) -> str:
    if change.high < 0:
        return YES
    return "no, it pays more" if change.low > 0 else NO if change.low > -tolerance / 2 else TOO_CLOSE


def _ways_to_lose(
    experiment: Experiment, situations: Sequence[Situation], deals: int
) -> dict[Situation, WaysToLose]:
    styles = {
        one: {
            name: challenge(experiment, one.table, experiment.settings.shipped(name, one.table), one.field)
            for name in strategy_names(one.table)
        }
        for one in situations
    }
    play_challenges(experiment, styles.values(), deals)
    ways = {}
    for one in situations:
        losses = {name: -test.gain() for name, test in styles[one].items()}
        losses |= {name: -one.gain(name) for name in one.trials if name not in (AVOIDER, FREE)}
        worst, loss = max(losses, key=lambda name: losses[name].value), -one.gain(AVOIDER)
        gaps = [loss - one.tolerance, *(loss - other for other in losses.values())]
        is_main, is_not = all(gap.low > 0 for gap in gaps), any(gap.high < 0 for gap in gaps)
        answer = YES if is_main else ONE_WAY if gaps[0].low > 0 else NO if is_not else TOO_CLOSE
        ways[one] = WaysToLose(loss, losses, worst, answer if one.has_debt else NOT_IN_FORCE)
    return ways


def _crowding(experiment: Experiment, situations: Sequence[Situation], deals: int) -> Crowding:
    trials = {
        (one, borrowers): loan_trial(
            experiment,
            one.table,
            [one.policy(BORROWER if place < borrowers else AVOIDER) for place in range(one.players)],
        )
        for one in situations
        for borrowers in range(one.players + 1)
    }
    experiment.play_each(trials.values(), deals)

    def gain(one: Situation, others: int) -> Estimate:
        """The score of a borrower less that of an avoider, each with this many borrowing rivals."""
        borrowing = average(trials[one, others + 1].described("place_score", n) for n in range(others + 1))
        avoiding = average(
            trials[one, others].described("place_score", n) for n in range(others, one.players)
        )
        return borrowing - avoiding

    gains = {(one, others): gain(one, others) for one in situations for others in range(one.players)}
    changes = {one: gains[one, one.players - 1] - gains[one, 0] for one in situations}
    answers = {
        one: _is_less(change, one.tolerance) if one.has_debt else NOT_IN_FORCE
        for one, change in changes.items()
    }
    return Crowding(gains, changes, answers)


def _short_for_two(situations: Sequence[Situation]) -> ShortForTwo:
    short, standard = sorted(situations, key=lambda one: one.length != "short")
    shares = [one.debt() / one.ordinary.described("score") for one in (short, standard)]
    answer = _is_less(shares[0] - shares[1], MATTERING_SHARE) if standard.has_debt else NOT_IN_FORCE
    return ShortForTwo(main_of(situations)[0], [short.debt(), standard.debt()], shares, answer)


def _house_rule(experiment: Experiment, situations: Sequence[Situation], deals: int) -> HouseRule:
    terms = terms_of(situations[0].table)
    heavy = min(terms.interest + 1, MAX_AMOUNT) if terms.heavy_interest is None else terms.heavy_interest
    tests = {}
    for one in situations:
        plain, house = (changed(one.table, {"loan": {"heavy_interest": rule}}) for rule in ("none", heavy))
        tests[one] = {
            "without": lone_borrower(experiment, one, plain),
            "with": lone_borrower(experiment, one, house),
            "with_care": challenge(experiment, house, one.policy(FREE), one.policy(AVOIDER)),
        }
    play_challenges(experiment, tests.values(), deals)
    leads = {one: {name: test.gain() for name, test in row.items()} for one, row in tests.items()}
    answers = {
        one: _cure(row["without"], [row["with"], row["with_care"]], one.tolerance)
        if one.has_debt and one.players > 1 and not terms.interest_per_loan
        else NOT_IN_FORCE
        for one, row in leads.items()
    }
    return HouseRule(heavy, leads, answers)


def _cure(before: Estimate, after: Sequence[Estimate], tolerance: float) -> str:
    if any(lead.low > tolerance for lead in after):
        return NO
    if before.high <= tolerance:
        return NOTHING_TO_CURE
    return YES if before.low > tolerance and all(lead.high <= tolerance for lead in after) else TOO_CLOSE
