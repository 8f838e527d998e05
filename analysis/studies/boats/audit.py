"""The expansion on against off: length, scores, turn order, and whether hiring pays at all."""

from collections.abc import Mapping
from typing import Any

from numpy.typing import NDArray

from analysis.experiments.card_trial import LEAD
from analysis.experiments.experiment import Experiment
from analysis.experiments.tournament import field_trial
from analysis.experiments.trial import BASELINE, Trial
from analysis.report import figures
from analysis.report.document import Block, Column, DataTable, Link, Paragraph, Section, Strong, Text
from analysis.stats.estimates import Estimate, average
from analysis.studies.boats.base_buildings import base_buildings, building_columns
from analysis.studies.boats.hires import never_hiring, with_boats
from analysis.studies.shared.findings import DESCRIPTION, Row, frame_of, measured
from analysis.studies.shared.parts import PLAYERS, Part, cells, ranged
from analysis.studies.shared.phrases import amount
from sim.games.table import Arm, Table
from sim.inputs.rulebooks import apply_variant
from sim.play.batch import Batch, Results

OFF, NO_BOATS, ON = "base_game", "high_tide_without_boats", "high_tide"
RULE_SETS = {OFF: "Base game", NO_BOATS: "High Tide without boats", ON: "High Tide"}
FIGURES = [
    ranged("rounds", "Rounds", ".1f"),
    ranged("mean_score", "Average score", ".1f"),
    ranged("winning_score", "Winner's score", ".1f"),
    ranged("seat_gap", "First seat's wins over the last's", "+.1%", "0% would be an even turn order."),
]

Trials = Mapping[tuple[int, str], Trial]  # by players and rule set


def audit(experiment: Experiment, deals: int) -> tuple[Part, Part]:
    """Whether boats pay, and what the expansion changes."""
    settings, trials, abstainers = experiment.settings, {}, {}
    for table in settings.tables:
        off = Table(
            apply_variant(table.rulebook, {"options": {"high_tide": False}}, "the audit"), table.players
        )
        for name, rules in {OFF: off, NO_BOATS: with_boats(table, {}), ON: table}.items():
            lineup = settings.lineup(rules)
            trials[table.players, name] = Trial(
                rules, lineup, settings.seed, describe=_columns, with_cards=True
            )
        field = settings.lineup(table)[0]
        abstainers[table.players] = field_trial(table, never_hiring(field, table), field, settings.seed)
    plan: dict[Trial, dict[Arm | None, int]] = {
        trial: {BASELINE: max(deals // trial.games_per_deal, 2)}
        for trial in (*trials.values(), *abstainers.values())
    }
    experiment.play_all(plan)
    return _hiring(trials, abstainers), _changes(trials)


def _columns(batch: Batch, results: Results) -> dict[str, NDArray[Any]]:
    seats = results.seats[0].T
    return {
        "rounds": results.games["rounds"][0],
        "mean_score": seats["score"].mean(axis=0),
        "winning_score": seats["score"].max(axis=0),
        "seat_win": seats["win"],
        "seat_gap": seats["win"][0] - seats["win"][-1],
        "any_hire": seats["boats_hired"].any(axis=0),
        "hires": seats["boats_hired"].mean(axis=0),
        **building_columns(results),
    }


def _hiring(trials: Trials, abstainers: Mapping[int, Trial]) -> Part:
    by_count: dict[int, dict[str, Estimate]] = {}
    for players, abstainer in abstainers.items():
        usual = trials[players, ON]
        # Among equals the lead is 0 and the wins are shared. Alone, the lead is the score.
        even_lead, even_wins = (0, 1 / players) if players > 1 else (usual.level("score"), usual.level("win"))
        by_count[players] = {
            "games_with_a_hire": usual.described("any_hire", is_share=True),
            "hires_per_player": usual.described("hires"),
            "never_hiring_lead": abstainer.level(LEAD) - even_lead,
            "never_hiring_win_share": abstainer.level("win") - even_wins,
        }
    findings = [
        measured("boats", players, name, figure) | ({} if "never" in name else {"kind": DESCRIPTION})
        for players, row in by_count.items()
        for name, figure in row.items()
    ]
    columns = [
        PLAYERS,
        ranged("games_with_a_hire", "Games with a hire", ".0%"),
        ranged("hires_per_player", "Hires a player", ".1f"),
        ranged("never_hiring_lead", "Never hiring: lead", about="In points. One player never hires."),
        ranged("never_hiring_win_share", "Never hiring: win chance", "+.1%", "Against an even share."),
    ]
    table = DataTable("Hiring", frame_of([_row({"players": n}, row) for n, row in by_count.items()]), columns)
    hired, each, lead = (average(row[column.key] for row in by_count.values()) for column in columns[1:4])
    answer = "pay" if lead.high < 0 else "do not pay" if lead.low > 0 else "are not shown to pay"
    headline: Text = [
        Strong(f"These boats {answer}."),
        f" They are hired in {hired.value:.0%} of games, {each.value:.1f} times by each player, and one who "
        f"never hires finishes {amount(lead if lead.value > 0 else -lead, 'points')} "
        f"{'ahead' if lead.value > 0 else 'behind'}.",
    ]
    return Part([headline], [Section("Do boats pay?", [Paragraph(headline), table], id="hiring")], findings)


def _row(place: Row, estimates: Mapping[str, Estimate]) -> Row:
    return place | {key: cell for name, one in estimates.items() for key, cell in cells(name, one).items()}


def _changes(trials: Trials) -> Part:
    counts = sorted({players for players, _ in trials})
    keys = [column.key for column in FIGURES if column.key != "seat_gap" or counts[-1] > 1]
    levels = {place: {key: trial.described(key) for key in keys} for place, trial in trials.items()}
    changes = {n: {key: levels[n, ON][key] - levels[n, OFF][key] for key in keys} for n in counts}
    findings = [
        measured(name, players, key, figure, kind=DESCRIPTION)
        for (players, name), row in levels.items()
        for key, figure in row.items()
    ]
    findings += [measured(ON, n, f"{key}_change", changes[n][key]) for n in counts for key in keys]
    rows = [_row({"players": n, "rules": RULE_SETS[name]}, row) for (n, name), row in levels.items()]
    columns = [PLAYERS, Column("rules", "Rules"), *(column for column in FIGURES if column.key in keys)]
    caption = "The middle rule set has the new buildings alone, which shows the boats' part in a change."
    buildings = base_buildings({n: (trials[n, OFF], trials[n, ON]) for n in counts})
    summary = _summary(levels, changes)
    blocks: list[Block] = [
        Paragraph(summary),
        DataTable("With and without High Tide", frame_of(rows), columns, caption),
        *_seat_figure(trials),
        *buildings.sections,
    ]
    headline: Text = [
        summary,
        *(f" {text}" for text in buildings.headlines),
        " ",
        Link("See the audit.", "audit"),
    ]
    section = Section("What High Tide does to the game", blocks, id="audit")
    return Part([headline], [section], [*findings, *buildings.findings])


def _summary(
    levels: Mapping[tuple[int, str], Mapping[str, Estimate]], changes: Mapping[int, Mapping[str, Estimate]]
) -> str:
    def moved(key: str, words: tuple[str, str], unit: str) -> str:
        change = average(row[key] for row in changes.values())
        before = average(levels[players, OFF][key] for players in changes).value
        if not abs(change.value) > change.margin:
            return f"much the same, at {before:.1f} {unit}"
        return f"{words[change.value > 0]}, from {before:.1f} to {before + change.value:.1f} {unit}"

    text = (
        f"With High Tide games are {moved('rounds', ('shorter', 'longer'), 'rounds')}, and scores "
        f"{moved('mean_score', ('lower', 'higher'), 'points')}."
    )
    if not (counts := [players for players in changes if players > 1]):
        return text
    before, after = (average(levels[n, name]["seat_gap"] for n in counts) * 100 for name in (OFF, ON))
    change = after - before
    if not abs(change.value) > change.margin:
        return (
            f"{text} The first seat's edge over the last stays at about {after.value:+.0f} wins in 100 games."
        )
    return (
        f"{text} The first seat's edge over the last goes from {before.value:+.0f} to {after.value:+.0f} "
        "wins in 100 games."
    )


def _seat_figure(trials: Trials) -> list[Block]:
    rows = [
        {"players": players, "rules": RULE_SETS[name], "seat": seat + 1}
        | (trial.described("seat_win", seat) - 1 / players).cells()
        for (players, name), trial in trials.items()
        for seat in range(players)
        if players > 1 and name != NO_BOATS
    ]
    if not rows:
        return []
    return [
        figures.lines(
            frame_of(rows),
            "Turn order, with and without High Tide",
            x="seat",
            x_axis="Place in the turn order",
            axis="Wins above an even share",
            series="rules",
            panel="players",
            reference=0,
            format="+.0%",
        )
    ]
