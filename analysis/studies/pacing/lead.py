"""How safe is a lead? How often the leader goes on to win, at each stage of the game."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from typing import cast

from analysis.lab.findings import MISSING, Finding, Findings, Measure, Unit
from analysis.lab.metrics import reading
from analysis.lab.questions import Lab, Question
from analysis.lab.sizes import PACING
from analysis.lab.tally import Tally
from analysis.lab.trial import Trial
from analysis.report.exhibits import Cell, Chart, Grid, figure, player_columns
from analysis.stats.estimates import UNKNOWN, Estimate, average
from analysis.stats.verdicts import Scale, directions
from analysis.studies.pacing.games import END, GAME, HALF_TIME, OUTLOOK, SCORE, STAGES, judges_of, tallies
from sim.wording import counted

DECISIVE = 0.8  # the leader's share of the wins from which a game counts as decided
SLIGHT_EDGE = 0.1  # above an even share of the wins
SLIGHT, OPEN, DECIDED = "counts for little", "open", "decided"  # of a lead at half-time
BETTER, WORSE = "better", "worse"  # the favourite, as a guide beside the score

ROUND = Measure("round", "Round", "number", is_description=True)
MEAN_SCORE = Measure("mean_score", "Average score", is_description=True)
GAP = Measure("gap", "Gap to the second score", is_description=True)
EDGE = Measure(
    "outlook_edge",
    "Wins of the best placed player over the top scorer",
    "share",
    signed=True,
    is_description=True,
)


def _judged(name: str, label: str, is_share: bool = False, meaning: str = "") -> Measure:
    """Its case is the judge."""
    unit: Unit = "share" if is_share else "number"
    return Measure(
        f"{name}_by_{{case}}",
        label,
        unit,
        digits=0 if is_share else 1,
        is_description=True,
        meaning=meaning,
        cases=(SCORE, OUTLOOK),
    )


LEADER_WINS = _judged(
    "leader_wins", "The half-time leader wins", is_share=True, meaning="The leader at that stage wins"
)
LAST_WINS = _judged(
    "last_wins",
    "The player who is last at half-time wins",
    is_share=True,
    meaning="The last at that stage wins",
)
CHANGES = _judged("lead_changes", "Changes of lead")
LATE_CHANGES = _judged("late_lead_changes", "Changes of lead after half-time")
FOR_GOOD = _judged("lead_for_good", "Round from which the winner is never behind")
LATE_UPSET = _judged("late_upset", "The winner takes the lead in the last round", is_share=True)
DECIDED_AT = _judged(
    "decided",
    "Round after which the leader wins 4 times in 5",
    is_share=True,
    meaning="Part of the game after which the leader wins 4 times in 5",
)


@dataclass(frozen=True)
class EarlyEdge:
    """The leader at the first stage already has most of the half-time leader's edge."""

    round: Finding
    wins: Finding


@dataclass(frozen=True)
class Lead:
    judge: str  # who counts as the leader
    half_time: dict[str, list[Finding]]  # the leader's wins, by verdict
    early: dict[int, EarlyEdge]  # by player count
    chances: Chart
    table: Grid
    by_score: Chart | None  # if the leader is the favourite
    score_misleads: list[int]  # the player counts at which the favourite is clearly the better guide


def answer(lab: Lab) -> Lead | None:
    """Playing alone there is no lead."""
    found, played = lab.answer(lead_findings), [one for one in lab.answer(tallies) if one.table.players > 1]
    if not played:
        return None
    counts = [tally.table.players for tally in played]
    headlines = [one for one in found.where(LEADER_WINS) if one.verdict]
    judge = str(headlines[0].case)
    return Lead(
        judge=judge,
        half_time={word: [one for one in headlines if one.word == word] for word in (DECIDED, OPEN, SLIGHT)},
        early=early_edges(found, [one for one in headlines if one.word in (DECIDED, OPEN)]),
        chances=_chart("How often the leader goes on to win", found, counts, judge),
        table=_table(found, counts, judge),
        by_score=_chart("How often the top score goes on to win", found, counts, SCORE)
        if judge != SCORE
        else None,
        score_misleads=[players for players in counts if found.get(EDGE, GAME, players).is_surely(BETTER)],
    )


def early_edges(found: Findings, half_time: Sequence[Finding]) -> dict[int, EarlyEdge]:
    first, edges = STAGES[min(STAGES)], {}
    for later in half_time:
        players = cast(int, later.players)
        wins = found.get(LEADER_WINS, first, players, later.case)
        if (wins.estimate - (later.estimate + 1 / players) / 2).low > 0:
            edges[players] = EarlyEdge(found.get(ROUND, first, players), wins)
    return edges


def lead_findings(lab: Lab) -> Findings:
    """Plays the study's games. The leader is the favourite, unless the score is a clearly better guide."""
    played = lab.answer(tallies)
    main = lab.settle(_main_question(tally, OUTLOOK if tally.judge else SCORE) for tally in played)
    if any(edge.word == WORSE for edge in _edges(played)):
        main = lab.settle(_main_question(tally, SCORE) for tally in played)
    lab.recheck(main.where(LEADER_WINS))
    rest = [one for tally in played for one in _descriptions(tally)]
    rest = [one for one in rest if not main.where(one.measure, one.subject, one.players, one.case)]
    return lab.keep([*main, *rest, *_edges(played)])


def _main_question(tally: Tally, judge: str) -> Question:
    players = tally.table.players
    if players == 1:
        score = reading(tally, lambda played: _read(played, MEAN_SCORE, STAGES[END]))
        return Question(MEAN_SCORE, STAGES[END], score, PACING)
    wins = reading(tally, lambda played: _read(played, LEADER_WINS, STAGES[HALF_TIME], judge))
    scale = Scale((SLIGHT, OPEN, DECIDED), (1 / players + SLIGHT_EDGE, DECISIVE))
    return Question(LEADER_WINS, STAGES[HALF_TIME], wins, PACING, case=judge, scale=scale)


def _read(tally: Trial, measure: Measure, subject: str, judge: str | None = None) -> Estimate:
    assert isinstance(tally, Tally)
    return tally.per_game(measure.name.format(case=judge), subject, is_share=measure.unit == "share")


def _descriptions(tally: Tally) -> Iterator[Finding]:
    players, stages = tally.table.players, STAGES.values()
    judges = judges_of(players, tally.judge)
    for measure, subject, judge in (
        *product((ROUND, MEAN_SCORE, GAP) if judges else (ROUND, MEAN_SCORE), stages, [None]),
        *product((LEADER_WINS, LAST_WINS), stages, judges),
        *product((CHANGES, LATE_CHANGES, FOR_GOOD, LATE_UPSET), [GAME], judges),
    ):
        yield Finding(measure, subject, players, _read(tally, measure, subject, judge), judge)
    yield from (decided(_leader_wins(tally, judge), players, judge) for judge in judges)


def _leader_wins(tally: Tally, judge: str) -> dict[int, Estimate]:
    return {stage: _read(tally, LEADER_WINS, STAGES[stage], judge) for stage in STAGES if stage != END}


def _edges(played: Sequence[Tally]) -> list[Finding]:
    edges = {
        tally.table.players: average(_leader_wins(tally, OUTLOOK).values())
        - average(_leader_wins(tally, SCORE).values())
        for tally in played
        if tally.judge
    }
    verdicts = directions(edges, BETTER, WORSE)
    return [Finding(EDGE, GAME, players, edge, verdict=verdicts[players]) for players, edge in edges.items()]


def decided(wins: dict[int, Estimate], players: int, judge: str) -> Finding:
    """The stage from which the leader keeps winning that often, and the stages that the intervals allow."""
    if not all(one.known for one in wins.values()):
        return Finding(DECIDED_AT, GAME, players, UNKNOWN, judge)

    def first_stage(end: str) -> float:
        last_open = max((stage for stage, one in wins.items() if getattr(one, end) < DECISIVE), default=0)
        return min(stage for stage in STAGES if stage > last_open) / END

    more = {"low": first_stage("high"), "high": first_stage("low"), "deals": wins[HALF_TIME].deals}
    return Finding(DECIDED_AT, GAME, players, Estimate.exact(first_stage("value")), judge, more=more)


def _chart(title: str, found: Findings, counts: Sequence[int], judge: str) -> Chart:
    lines = {
        counted(players, "players"): {
            stage / END: found.get(LEADER_WINS, subject, players, judge).estimate
            for stage, subject in STAGES.items()
        }
        for players in counts
    }
    whose = "Games won by the leader" if judge == OUTLOOK else "Games won by the top score"
    return Chart(title, lines, "Part of the game played", whose, ".0%", ".0%", levels={"4 in 5": DECISIVE})


def _table(found: Findings, counts: Sequence[int], judge: str) -> Grid:
    half_time = STAGES[HALF_TIME]
    subjects = {LEADER_WINS: half_time, LAST_WINS: half_time, LATE_CHANGES: GAME, LATE_UPSET: GAME}
    if max(counts) == 2:
        del subjects[LAST_WINS]

    def cell(measure: Measure, players: int) -> Cell:
        if measure is LAST_WINS and players == 2:  # with shared victories, the two would add up to over 100%
            return Cell("the rest", is_minor=True)
        return figure(found.get(measure, subjects[measure], players, judge))

    rows: list[list[Cell | str]] = [
        [measure.label, *(cell(measure, players) for players in counts)] for measure in subjects
    ]
    rows.append([DECIDED_AT.label, *(_deciding_round(found, players, judge) for players in counts)])
    return Grid("How safe a lead is", ["", *player_columns(counts)], rows)


def _deciding_round(found: Findings, players: int, judge: str) -> Cell:
    stage = found.get(DECIDED_AT, GAME, players, judge)
    if not stage.known:
        return Cell(MISSING)
    at, low, high, last = (
        found.get(ROUND, STAGES[round(END * part)], players).value
        for part in (stage.value, stage.more["low"], stage.more["high"], 1)
    )
    text = "open until the end" if stage.value == 1 else f"{at:.0f} of about {last:.0f}"
    return Cell(text, at, ".0f", interval=(low, high))
