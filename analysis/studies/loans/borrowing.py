"""Loans in ordinary play: when they are taken, and the score of those who take them."""

from collections.abc import Sequence

from analysis.report import figures
from analysis.report.document import Block, Column, DataTable, Link, Note, Paragraph, Section, Strong, Text
from analysis.stats.estimates import Estimate, known_average
from analysis.studies.loans.bench import LOAN_FIELDS, MOST_LOANS_GROUPED
from analysis.studies.loans.habits import AVOIDER, BORROWER, SPENDER, Setting
from analysis.studies.loans.standings import LENGTH, LOAN_COLUMNS, main_of, place_of
from analysis.studies.shared.findings import DESCRIPTION, Row, frame_of
from analysis.studies.shared.parts import PLAYERS, Part, cells, ranged
from analysis.studies.shared.phrases import amount

ORDINARY = "ordinary_play"
FEWEST_IN_A_GROUP = 20  # players
NAIVE, CAUSAL = "players sorted by their loans (misleading)", "one player made to borrow more or less"


def by_round(settings: Sequence[Setting]) -> Part:
    points, rows, findings = [], [], []
    for one in settings:
        totals = {name: one.ordinary.described(name) for name in LOAN_FIELDS}
        totals["borrower_share"] = one.ordinary.described("borrowed", is_share=True)
        rounds = [one.ordinary.described("by_round", n) for n in range(one.table.packed_rules[0].rounds)]
        rows.append(place_of(one) | {name: total.value for name, total in totals.items()})
        points += [place_of(one) | {"round": n} | loans.cells() for n, loans in enumerate(rounds, start=1)]
        totals |= {f"loans_in_round_{n}": loans for n, loans in enumerate(rounds, start=1)}
        findings += [one.finding(ORDINARY, name, total, kind=DESCRIPTION) for name, total in totals.items()]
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
    return Part([], [Section("When loans are taken", blocks, id="rounds")], findings)


def naive_slope(setting: Setting, loans: str) -> Estimate:
    """The line of best fit through every player's loans and score."""
    mean = setting.ordinary.described
    spread = mean(f"{loans}_squared") - mean(loans) * mean(loans)
    return (mean(f"{loans}_by_score") - mean(loans) * mean("score")) / spread


def caused_slope(setting: Setting) -> Estimate:
    return setting.debt("score") / setting.debt("loans_taken")


def naive_beside_experiment(settings: Sequence[Setting]) -> Part:
    main, rows, findings = main_of(settings), [], []
    for one in main:
        naive = {f"naive_score_per_{name}": naive_slope(one, f"loans_{name}") for name in ("taken", "left")}
        findings += [one.finding(ORDINARY, name, slope, kind=DESCRIPTION) for name, slope in naive.items()]
        findings.append(one.finding("debt", "score_per_loan", caused_slope(one)))
        findings += [
            one.finding(ORDINARY, f"score_with_{loans}_loans", score, kind=DESCRIPTION)
            for loans, score in _groups(one).items()
        ]
        row = place_of(one) | cells("caused", caused_slope(one))
        rows.append(row | {key: cell for name in naive for key, cell in cells(name, naive[name]).items()})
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
    headline = _headline(main)
    blocks: list[Block] = [
        Note(
            "Sorting players by their loans does not show what loans do: a player who is having a bad game "
            "is also the one forced to borrow. Only changing how one player borrows, on the same deals, "
            "shows it."
        ),
        *([Paragraph(headline)] if headline else []),
        figures.lines(
            frame_of([point for one in main for point in _points(one)]),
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
    return Part(linked, [Section("Score sheets and the experiment", blocks, id="naive")], findings)


def _groups(setting: Setting) -> dict[int, Estimate]:
    trial = setting.ordinary
    seats = trial.sums(None, "all.group").sum(axis=1) * setting.players
    return {
        loans: trial.described("group_score", loans, per="group")
        for loans in range(MOST_LOANS_GROUPED + 1)
        if seats[loans] >= FEWEST_IN_A_GROUP
    }


def _points(setting: Setting) -> list[Row]:
    trials = [setting.trials[name] for name in (AVOIDER, BORROWER, SPENDER) if name in setting.trials]
    average = setting.ordinary.described("score").value
    points = [(CAUSAL, trial.level("loans_taken").value, trial.level("score")) for trial in trials]
    points += [(NAIVE, float(loans), score) for loans, score in _groups(setting).items()]
    return [
        {"players": setting.players, "source": source, "loans": loans} | (score - average).cells()
        for source, loans, score in points
    ]


def _headline(main: Sequence[Setting]) -> list[str | Strong]:
    both = [one for one in main if naive_slope(one, "loans_taken").known and caused_slope(one).known]
    naive = known_average(naive_slope(one, "loans_taken") for one in both)
    caused = known_average(map(caused_slope, both))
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
