"""Loans in ordinary play: when they are taken, and the score of those who take them."""

from collections.abc import Iterable, Mapping

from analysis.report import figures
from analysis.report.document import Block, Column, DataTable, Link, Note, Paragraph, Section, Strong, Text
from analysis.stats.estimates import Estimate, known_average
from analysis.studies.loans.habits import AVOIDER, BORROWER, SPENDER, Situation
from analysis.studies.loans.results import OrdinaryLoans, Slopes
from analysis.studies.loans.write.labels import LENGTH, LOAN_COLUMNS, place_of
from analysis.studies.shared.findings import Row, frame_of
from analysis.studies.shared.parts import PLAYERS, Part, cells, ranged
from analysis.studies.shared.phrases import amount

NAIVE, CAUSAL = "players sorted by their loans (misleading)", "one player made to borrow more or less"


def rounds_part(ordinary: Mapping[Situation, OrdinaryLoans]) -> Part:
    points, rows = [], []
    for one, loans in ordinary.items():
        rows.append(place_of(one) | {name: total.value for name, total in loans.totals.items()})
        points += [place_of(one) | {"round": n} | new.cells() for n, new in enumerate(loans.rounds, start=1)]
    columns = [PLAYERS, LENGTH, Column("borrower_share", "Players who borrow", ".0%"), *LOAN_COLUMNS]
    each_round = [
        PLAYERS,
        LENGTH,
        Column("round", "Round", "d"),
        Column("estimate", "Loans", ".2f", ("low", "high")),
    ]
    blocks: list[Block] = [
        figures.lines(
            frame_of(points),
            "Loans taken in each round",
            x="round",
            x_axis="Round",
            axis="New loans for each player",
            series="length",
            panel="players",
        ),
        DataTable("Loans in ordinary play", frame_of(rows), columns, "For each player, with no experiment."),
        Section("Round by round", [DataTable("Loans by round", frame_of(points), each_round)], folded=True),
    ]
    return Part([], [Section("When loans are taken", blocks, id="rounds")])


def score_sheets_part(slopes: Mapping[Situation, Slopes]) -> Part:
    rows = [
        place_of(one)
        | cells("caused", here.caused)
        | cells("naive_score_per_taken", here.naive["taken"])
        | cells("naive_score_per_left", here.naive["left"])
        for one, here in slopes.items()
    ]
    columns = [
        PLAYERS,
        ranged("caused", "By experiment, for each loan taken", about="Borrowing against avoiding, per loan."),
        ranged("naive_score_per_taken", "Score sheets, for each loan taken"),
        ranged(
            "naive_score_per_left",
            "Score sheets, for each loan held at the end",
            about="A dash: hardly anyone ends in debt.",
        ),
    ]
    headline = _headline(slopes.values())
    blocks: list[Block] = [
        Note(
            "Sorting players by their loans does not show what loans do: a player who is having a bad game "
            "is also the one forced to borrow. Only changing how one player borrows, on the same deals, "
            "shows it."
        ),
        *([Paragraph(headline)] if headline else []),
        figures.lines(
            frame_of([point for one, here in slopes.items() for point in _points(one, here.groups)]),
            "Score by loans: described and caused",
            x="loans",
            x_axis="Loans taken in the game",
            axis="Francs above or below the average score",
            series="source",
            panel="players",
            caption="The experiment's points are the habits that never borrow, borrow and carry, and spend "
            "down.",
        ),
        DataTable("Francs of score for each loan", frame_of(rows), columns),
    ]
    linked: list[Text] = [[*headline, " ", Link("See both.", "naive")]] if headline else []
    return Part(linked, [Section("Score sheets and the experiment", blocks, id="naive")])


def _points(situation: Situation, groups: Mapping[int, Estimate]) -> list[Row]:
    trials = [situation.trials[name] for name in (AVOIDER, BORROWER, SPENDER) if name in situation.trials]
    average = situation.ordinary.described("score").value
    points = [(CAUSAL, trial.level("loans_taken").value, trial.level("score")) for trial in trials]
    points += [(NAIVE, float(loans), score) for loans, score in groups.items()]
    return [
        {"players": situation.players, "source": source, "loans": loans} | (score - average).cells()
        for source, loans, score in points
    ]


def _headline(slopes: Iterable[Slopes]) -> list[str | Strong]:
    both = [one for one in slopes if one.naive["taken"].known and one.caused.known]
    naive = known_average(one.naive["taken"] for one in both)
    caused = known_average(one.caused for one in both)
    if not both:
        return []
    bias = naive - caused
    if bias.high < 0:
        opening = "Score sheets make loans look worse than they are."
    elif bias.low > 0:
        opening = "Score sheets make loans look better than they are."
    else:
        opening = "Score sheets and the experiment are not shown to differ."
    return [
        Strong(opening),
        f" On score sheets, a player with one more loan scores {amount(naive, 'francs', '+.1f')}, but that "
        "also shows who was forced to borrow. When the same player borrows instead of avoiding it, each loan "
        f"changes the score by {amount(caused, '', '+.1f')}.",
    ]
