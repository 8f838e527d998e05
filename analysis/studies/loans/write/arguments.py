"""Four things that players argue about."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from analysis.report import figures
from analysis.report.document import Block, Column, DataTable, Link, Paragraph, Section, Span, Strong
from analysis.stats.estimates import average
from analysis.stats.verdicts import MATTERING_SHARE
from analysis.studies.loans.habits import Situation
from analysis.studies.loans.results import Arguments, Crowding, HouseRule, ShortForTwo, WaysToLose
from analysis.studies.shared.counts import counted, with_players
from analysis.studies.shared.findings import frame_of
from analysis.studies.shared.parts import PLAYERS, Part, cells, ranged
from analysis.studies.shared.phrases import amount, title_of

ANSWER = Column("verdict", "Answer")


@dataclass(frozen=True)
class _Answer:
    question: str
    answer: str
    evidence: str
    blocks: Sequence[Block] = ()


def arguments_part(arguments: Arguments) -> Part:
    answers = [
        _avoiding_loses(arguments.ways_to_lose),
        _crowding(arguments.crowding),
        _short_for_two(arguments.short_for_two),
        _house_rule(arguments.house_rule),
    ]
    headline: list[Span] = []
    sections = []
    for one in answers:
        answer = Strong(f"{one.answer[0].upper()}{one.answer[1:]}.")
        headline += [f"{one.question} ", answer, " "]
        sections.append(Section(one.question, [Paragraph([answer, f" {one.evidence}"]), *one.blocks]))
    return Part(
        [[*headline, Link("See why.", "arguments")]],
        [Section("What players argue about", sections, id="arguments")],
    )


def _by_count(answers: Mapping[Situation, str]) -> str:
    counts: dict[str, list[int]] = {}
    for situation, answer in answers.items():
        counts.setdefault(answer, []).append(situation.players)
    if len(counts) == 1:
        return next(iter(counts))
    return "; ".join(f"{answer} {with_players(players)}" for answer, players in counts.items())


def _avoiding_loses(ways: Mapping[Situation, WaysToLose]) -> _Answer:
    rows = [
        {"players": one.players, "verdict": here.answer, "worst": title_of(here.worst)}
        | cells("loss", here.avoiding)
        | cells("other", here.others[here.worst])
        for one, here in ways.items()
    ]
    answers, losses = {one: here.answer for one, here in ways.items()}, list(ways.values())[-1].others
    columns = [PLAYERS, ANSWER, ranged("loss", "Lost by avoiding loans", ".1f")]
    columns += [Column("worst", "The costliest other way"), ranged("other", "Lost by that", ".1f")]
    evidence = (
        f"Avoiding loans was set beside {len(losses)} other one-sided ways to play: the other habits and the "
        "shipped strategies. The answer is yes where it clearly loses more than every one of them, and “one "
        "of several” where it loses enough to matter but is not shown to be the worst."
    )
    table = DataTable("Ways to lose", frame_of(rows), columns, "Francs of lead, against ordinary opponents.")
    return _Answer("Is avoiding loans the main way to lose?", _by_count(answers), evidence, [table])


def _crowding(crowding: Crowding | None) -> _Answer:
    question = "Does debt pay less when more players take it on?"
    if not crowding:
        return _Answer(question, "not tested", "It needs 2 players or more.")
    gains, answers = crowding.gains, crowding.answers
    alone, change = average(gains[one, 0] for one in answers), average(crowding.changes.values())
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
    return _Answer(question, crowding.answer, evidence, [figure])


def _short_for_two(short: ShortForTwo | None) -> _Answer:
    question = "Does debt pay less in the shortened game for two?"
    if not short:
        return _Answer(question, "not tested", "Add 2 to --players.")
    leads, shares = short.leads, short.shares
    evidence = (
        f"With 2 players, borrowing gains {amount(leads[0], 'francs')} of lead in the shortened game and "
        f"{amount(leads[1])} in the standard one."
    )
    if all(share.known for share in shares):
        evidence += (
            " As scores differ between the two, the answer goes by the share of an average score: "
            f"{amount(shares[0], '', '.0%')} against {amount(shares[1], '', '.0%')}."
        )
    return _Answer(question, short.answer, evidence)


def _house_rule(rule: HouseRule) -> _Answer:
    heavy, answers = rule.heavy_interest, rule.answers
    rows = [
        {"players": one.players, "verdict": answers[one]}
        | {key: cell for name, lead in leads.items() for key, cell in cells(name, lead).items()}
        for one, leads in rule.leads.items()
    ]
    before, after = (average(leads[name] for leads in rule.leads.values()) for name in ("without", "with"))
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
    return _Answer(question, _by_count(answers), evidence, [table])
