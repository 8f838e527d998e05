"""Plays each value of the number at each table, with the usual bots and with bots that have adapted."""

from collections.abc import Mapping
from dataclasses import replace

from analysis.lab.experiment import Experiment
from analysis.studies.shared.findings import frame_of
from analysis.studies.shared.judged_cards import with_ruling_columns
from analysis.studies.shared.probe import Probe, main_deals, play_probes
from analysis.studies.shared.retuning import retunings
from analysis.studies.shared.tunings import Tuning, as_retuned
from analysis.studies.sweep.measure.cards import watched_card
from analysis.studies.sweep.measure.findings import curve_findings
from analysis.studies.sweep.measure.tips import tips_of
from analysis.studies.sweep.plan import Sweep
from analysis.studies.sweep.results import Curves, Results
from sim.bots.policy import Policy
from sim.games.table import Table

USUAL_DEALS = 1200  # for each value; the other sizes are multiples of it
SELF_PLAY, STRATEGIES_ASIDE, STRATEGIES = 2, 0.5, 1.5

Value = float | None  # None for today's, where the rules leave the number out


def measure(experiment: Experiment, sweep: Sweep, tune: bool | None) -> Results:
    sweepers = [_Sweeper(experiment, table, sweep) for table in experiment.settings.tables]
    tunings = {sweeper: sweeper.tunings(tune) for sweeper in sweepers}
    tunings = tunings if any(tunings.values()) else {}
    usual = [sweeper.curves({} if tunings else sweeper.seated()) for sweeper in sweepers]
    retuned = [sweeper.curves({x: one.bot for x, one in own.items()}) for sweeper, own in tunings.items()]
    seats = {gauge.subject for curves in usual for gauge in curves.seat_gauges}
    rows = [
        *(row for curves in usual for row in curve_findings(curves)),
        *as_retuned(row for curves in retuned for row in curve_findings(curves)),
        *(
            one.row(sweeper.players) | {"value": x}
            for sweeper, own in tunings.items()
            for x, one in own.items()
        ),
    ]
    findings = with_ruling_columns(frame_of(sorted(rows, key=lambda row: row["subject"] not in seats)))
    games = experiment.games + sum(one.games for own in tunings.values() for one in own.values())
    return Results(findings, usual, retuned, games, experiment.unfinished, experiment.unfinished_note())


class _Sweeper:
    """At one table."""

    def __init__(self, experiment: Experiment, table: Table, sweep: Sweep) -> None:
        self._experiment, self._sweep, self.players = experiment, sweep, table.players
        self._today, self._usual_bot = sweep.number.value, experiment.settings.policy(table)
        self._tables: dict[Value, Table] = {
            x: Table(sweep.number.set_to(x), self.players) for x in sweep.values
        }
        self._tables[self._today] = table
        self._deals = main_deals(experiment, table, USUAL_DEALS)
        self._probes: dict[tuple[object, ...], Probe] = {}
        self._curves: dict[tuple[Probe, ...], Curves] = {}

    def curves(self, bots: Mapping[Value, Policy]) -> Curves:
        """The usual bot plays the values that have no other."""
        now, probes = self._probe(self._today, bots), {x: self._probe(x, bots) for x in self._sweep.values}
        if (key := (now, *probes.values())) not in self._curves:
            self._curves[key] = self._played(now, probes)
        return self._curves[key]

    def _played(self, now: Probe, probes: Mapping[float, Probe]) -> Curves:
        sweep, deals = self._sweep, self._deals
        is_side_issue = sweep.watched or sweep.number.seat is not None
        strategies = round(deals * (STRATEGIES_ASIDE if is_side_issue else STRATEGIES))
        play_probes(self._experiment, [now, *probes.values()], SELF_PLAY * deals, strategies)
        readings = {x: probe.readings() for x, probe in probes.items()}
        cards = watched_card(self._experiment, now, probes, sweep.watched, deals)
        curves = Curves(self.players, now.readings(), readings, cards, sweep.number.seat, self._today)
        return replace(curves, tips=list(tips_of(curves)))

    def seated(self) -> dict[Value, Policy]:
        return {x: self._experiment.settings.lineup(table)[0] for x, table in self._tables.items()}

    def tunings(self, tune: bool | None) -> dict[Value, Tuning]:
        found = retunings(self._experiment, list(self._tables.values()), tune)
        return {x: found[table] for x, table in self._tables.items() if table in found}

    def _probe(self, x: Value, bots: Mapping[Value, Policy]) -> Probe:
        bot = bots.get(x, self._usual_bot)
        if (key := (x, bot.play_key)) not in self._probes:
            self._probes[key] = Probe(self._tables[x], bot, self._experiment.settings.seed)
        return self._probes[key]
