"""Plays each value of the number at each table, with the usual bots and with bots that have adapted."""

from collections.abc import Mapping
from dataclasses import replace

from analysis.experiments.experiment import Experiment
from analysis.studies.shared.adapting import adapted, can_adapt, is_as_shipped, is_rule
from analysis.studies.shared.findings import frame_of
from analysis.studies.shared.judged_cards import with_ruling_columns
from analysis.studies.shared.probe import Probe, main_deals, play_probes
from analysis.studies.shared.tunings import Tuning, as_retuned
from analysis.studies.sweep.measure.cards import watched_card
from analysis.studies.sweep.measure.findings import curve_findings
from analysis.studies.sweep.measure.tips import tips_of
from analysis.studies.sweep.plan import Sweep
from analysis.studies.sweep.results import Curves, Results
from sim.bots.policy import Policy
from sim.games.table import Table

USUAL_DEALS = 1200  # for each value; the other sizes are multiples of it
SELF_PLAY, STRATEGIES_ASIDE, STRATEGIES, TUNING = 2, 0.5, 1.5, 20

Value = float | None  # None for today's, where the rules leave the number out


def measure(experiment: Experiment, sweep: Sweep, tune: bool | None) -> Results:
    """With `tune` left open, the bots adapt if the number is a rule's."""
    settings, number = experiment.settings, sweep.number
    adapts = tune or (
        tune is None and is_rule(settings.tables, str(number.path[0]), number.card) and can_adapt(settings)
    )
    sweepers = [_Sweeper(experiment, table, sweep) for table in settings.tables]
    usual = [sweeper.curves({}) for sweeper in sweepers]
    tunings = {sweeper: sweeper.tunings(bool(tune)) for sweeper in sweepers if adapts}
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
        self._today, self._usual_bot = sweep.number.value, experiment.settings.lineup(table)[0]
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

    def tunings(self, was_asked: bool) -> dict[Value, Tuning]:
        """Outwards from today, each value starts from its neighbour's bot, so that short tunings add up."""
        values, today = self._sweep.values, self._today
        found: dict[Value, Tuning] = {}

        def tuned(x: Value, bot: Policy) -> Policy:
            table = self._tables[x]
            if not was_asked and is_as_shipped(self._experiment.settings, table):
                return self._usual_bot
            name = f"tuning-{self.players}-{len(found)}"
            found[x] = adapted(self._experiment, table, bot, TUNING * self._deals, name, was_asked)
            return found[x].bot

        start = tuned(today, self._usual_bot)
        lower = [x for x in reversed(values) if today is not None and x < today]
        for way in (lower, [x for x in values if today is None or x > today]):
            bot = start
            for x in way:
                bot = tuned(x, bot)
        return found

    def _probe(self, x: Value, bots: Mapping[Value, Policy]) -> Probe:
        bot = bots.get(x, self._usual_bot)
        if (key := (x, bot.play_key)) not in self._probes:
            self._probes[key] = Probe(self._tables[x], bot, self._experiment.settings.seed)
        return self._probes[key]
