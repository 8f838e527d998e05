"""Four things that players argue about."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from analysis.report.document import Block, Bullets, Column, DataTable, Paragraph, Section, Strong, Text
from analysis.stats.verdicts import MATTERING_SHARE
from analysis.studies.loans.habits import Situation
from analysis.studies.loans.results import Arguments, Crowding, HouseRule, ShortForTwo, WaysToLose
from analysis.studies.loans.write.readings import answers_by_count
from analysis.studies.shared.counts import counted
from analysis.studies.shared.findings import frame_of
from analysis.studies.shared.parts import PLAYERS, cells, ranged
from analysis.studies.shared.phrases import amount, title_of

ANSWER = Column("verdict", "Answer")


@dataclass(frozen=True)
class _Answer:
    question: str
    answer: str
    evidence: str
    tables: Sequence[DataTable] = ()


def arguments_section(arguments: Arguments, bot: str) -> Section:
    answers = [
        _avoiding_loses(arguments.ways_to_lose),
        *([_crowding(arguments.crowding)] if arguments.crowding else ()),
        *([_short_for_two(arguments.short_for_two)] if arguments.short_for_two else ()),
        _house_rule(arguments.house_rule),
    ]
    items: list[Text] = [
        [f"{one.question} ", Strong(f"{one.answer.capitalize()}."), f" {one.evidence}"] for one in answers
    ]
    tables = Section("The figures", [table for one in answers for table in one.tables], folded=True)
    blocks: list[Block] = [Paragraph(f"These answers are for {bot} bots."), Bullets(items)]
    return Section("What players argue about", [*blocks, tables], id="arguments")


def _by_count(answers: Mapping[Situation, str]) -> str:
    return answers_by_count({one.players: answer for one, answer in answers.items()})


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


def _crowding(crowding: Crowding) -> _Answer:
    rows = [{"players": one.players, "others": n} | gain.cells() for (one, n), gain in crowding.gains.items()]
    columns = [
        PLAYERS,
        Column("others", "Other borrowers", "d"),
        Column("estimate", "Score gained by borrowing", "+.1f", ("low", "high")),
    ]
    return _Answer(
        "Does debt pay less when more players take it on?",
        _by_count(crowding.answers),
        "This goes by the borrower's own score, when nobody else borrows and when everyone does.",
        [DataTable("Borrowing in a crowd", frame_of(rows), columns)],
    )


def _short_for_two(short: ShortForTwo) -> _Answer:
    question = "Does debt pay less in the shortened game for two?"
    leads = short.leads
    evidence = (
        f"Borrowing is worth {amount(leads[0], 'francs', '+.1f')} of lead there, and "
        f"{leads[1].value:+.1f} in the standard game. The answer goes by their shares of an average score."
    )
    return _Answer(question, short.answer, evidence)


def _house_rule(rule: HouseRule) -> _Answer:
    heavy, answers = rule.heavy_interest, rule.answers
    rows = [
        {"players": one.players, "verdict": answers[one]}
        | {key: cell for name, lead in leads.items() for key, cell in cells(name, lead).items()}
        for one, leads in rule.leads.items()
    ]
    evidence = (
        f"The rule asks {counted(heavy, 'franc')} of interest from a player with at least as many loans as "
        "there are players. It is a cure if a borrower among players who avoid loans then leads by clearly "
        f"under {MATTERING_SHARE:.0%} of an average score."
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
