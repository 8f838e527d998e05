"""Plays each value of the number at each table, and finds the tipping points."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from analysis.experiments.card_valuation import Request, value_cards
from analysis.experiments.card_values import CardValue
from analysis.experiments.experiment import Experiment
from analysis.stats.estimates import Estimate
from analysis.stats.tipping_points import crossings
from analysis.studies.shared.card_lookup import card_at
from analysis.studies.shared.findings import Row, finding, frame_of
from analysis.studies.shared.gauges import GAME, STRATEGY, Gauge
from analysis.studies.shared.probe import Probe, main_deals, play_probes
from analysis.studies.sweep.plan import Sweep
from analysis.studies.sweep.results import Curves, Results, Tip, card_figures
from sim.games.table import Arm, Table

USUAL_DEALS = 1200  # for each value; the other sizes are multiples of it
SELF_PLAY, STRATEGIES_BESIDE_A_CARD, STRATEGIES = 2, 0.5, 1.5
PAR = 2  # its error is in every point of the curve


def measure(experiment: Experiment, sweep: Sweep) -> Results:
    played = [_play_curves(experiment, table, sweep) for table in experiment.settings.tables]
    rows = [row for curves in played for row in _findings(curves)]
    seats = {gauge.subject for curves in played for gauge in curves.seat_gauges}
    findings = frame_of(sorted(rows, key=lambda row: row["subject"] not in seats))
    return Results(findings, played, experiment.games, experiment.unfinished, experiment.unfinished_note())


def _play_curves(experiment: Experiment, table: Table, sweep: Sweep) -> Curves:
    number, values, watched = sweep.number, sweep.values, sweep.watched
    settings, deals = experiment.settings, main_deals(experiment, table, USUAL_DEALS)

    def probe_of(table: Table) -> Probe:
        return Probe(table, settings.lineup(table)[0], settings.seed)

    now, current = probe_of(table), number.value
    probes = {x: now if x == current else probe_of(Table(number.set_to(x), table.players)) for x in values}
    strategies = round(deals * (STRATEGIES_BESIDE_A_CARD if watched else STRATEGIES))
    play_probes(experiment, [now, *probes.values()], SELF_PLAY * deals, strategies)
    readings = {x: probe.readings() for x, probe in probes.items()}
    cards = _value_card(experiment, now, probes, watched, deals)
    curves = Curves(table.players, now.readings(), readings, cards, number.seat)
    return replace(curves, tips=[*_seat_tips(curves), *_card_tips(curves), *_game_tips(curves)])


def _value_card(
    experiment: Experiment, now: Probe, probes: Mapping[float, Probe], card_id: str, deals: int
) -> dict[float, CardValue]:
    """Par is measured once, under the rules as they stand, so that the curve shows the card alone."""
    card, top_up = card_at(now.table, card_id), experiment.settings.deals is None
    if card is None:
        return {}
    earlier = value_cards(experiment, [Request(now.cards, [card])], PAR * deals, top_up=top_up)
    requests = {
        # A card that gains or loses its price is judged another way, against another par.
        x: Request(probe.cards, [new], against=earlier if (new.cost is None) == (card.cost is None) else ())
        for x, probe in probes.items()
        if (new := card_at(probe.table, card_id))
    }
    # As many deals as the card needed, if it seldom comes up.
    values = value_cards(experiment, list(requests.values()), now.cards.played(Arm("gift", card_id)) // PAR)
    return dict(zip(requests, values, strict=True))


def _seat_tips(curves: Curves) -> Iterator[Tip]:
    for gauge in curves.seat_gauges:
        yield from _even_share_tips(curves, gauge)


def _even_share_tips(curves: Curves, gauge: Gauge) -> Iterator[Tip]:
    for crossing in crossings(curves.curve(gauge), 1 / curves.players):
        yield Tip(gauge.subject, gauge.measure, 0, crossing)


def _card_tips(curves: Curves) -> Iterator[Tip]:
    if value := curves.card:
        for side in value.sides:
            yield from _range_tips(
                value.card.id, f"{side}_imbalance", curves.side_curve(side), value.tolerance
            )


def _game_tips(curves: Curves) -> Iterator[Tip]:
    for gauge, now in curves.now.items():
        if gauge.topic == GAME:
            changes = {x: estimate - now.estimate for x, estimate in curves.curve(gauge).items()}
            yield from _range_tips(gauge.subject, gauge.measure, changes, now.matters_from)
        elif gauge.topic == STRATEGY:
            yield from _even_share_tips(curves, gauge)


def _range_tips(subject: str, measure: str, curve: Mapping[float, Estimate], reach: float) -> Iterator[Tip]:
    for edge in (-1, 1):
        yield from (Tip(subject, measure, edge, crossing) for crossing in crossings(curve, edge * reach))


def _findings(curves: Curves) -> Iterator[Row]:
    for x, value in curves.cards.items():
        verdicts = {f"{name}_imbalance": side.verdict for name, side in value.sides.items()}
        verdicts |= dict.fromkeys(("worth", "win_share"), value.verdict)
        for measure, estimate in card_figures(value).items():
            yield finding(value.card.id, curves.players, measure, estimate, verdicts.get(measure, "")) | {
                "value": x
            }
    for x, readings in curves.readings.items():
        for gauge, reading in readings.items():
            yield finding(gauge.subject, curves.players, gauge.measure, reading.estimate) | {"value": x}
    for tip in curves.tips:
        level = {-1: "low", 0: "pays", 1: "high"}[tip.edge]
        crossing, side = tip.crossing, "above" if tip.leaves_upwards else "below"
        yield {
            **{"subject": tip.subject, "players": curves.players, "measure": f"{tip.measure}_tipping_point"},
            **{
                "estimate": crossing.value,
                "low": crossing.low,
                "high": crossing.high,
                "deals": crossing.deals,
            },
            "verdict": f"{level} {side}",
        }
