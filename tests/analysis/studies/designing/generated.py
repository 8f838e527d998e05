"""Seeded tables of findings for `what-if` and `sweep`: counts that disagree, missing rows, ties and solo."""

import re

import polars as pl

from analysis.report.document import plain
from analysis.studies.shared.findings import frame_of
from analysis.studies.shared.gauges import CARD, Gauge, count_gauge, game_gauges, seat_gauge, strategy_gauge
from analysis.studies.shared.judged_cards import with_ruling_columns
from analysis.studies.shared.move_phrases import figure_name
from sim.contract import Card

COUNTS = [[1], [2], [4], [1, 3], [2, 3], [2, 3, 4, 5]]
# What a building may be: its verdict, the measure and finding that show a fault, and the words for it.
BUILDINGS = [
    ("fair", "deal_gain", None, "fair"),
    ("too close to call", "deal_gain", None, "too close to call"),
    ("too close to call", "deal_gain", "bad deal", "probably a bad deal"),
    ("too weak", "deal_gain", "bad deal", "a bad deal"),
    ("too weak", "visits_per_round", "dead", "dead"),
    ("too strong", "deal_gain", "too good a deal", "too good a deal"),
    ("too strong", "action_ban_loss", "must-have", "a must-have"),
]
SCOPE = r"[Ww]ith (?P<counts>[\d, and]+) players? and (?:the )?(?P<bot>\w+) bots?, "
NUMBER = r"-?[\d.]+%?"


def card(name):
    return Card(0, f"id_{name.lower()}", name, "buildings", "", "", False, 4, 4, "", "cost", "value")


def gauges_at(players):
    gauges = [
        *game_gauges("francs"),
        *map(count_gauge, ("loans_taken", "ships", "buildings", "interest_paid")),
    ]
    if players > 1:
        gauges += [*map(seat_gauge, range(players)), *map(strategy_gauge, ("builder", "coke_and_steel"))]
    return gauges


KILN = Gauge(CARD, "id_kiln", "uses", "Kiln", format=".2f")
GAUGES = {(gauge.subject, gauge.measure): gauge for gauge in [*gauges_at(5), KILN]}
BY_NAME = {figure_name(gauge): gauge for gauge in GAUGES.values()}


def level(generator, gauge):
    """From a few values, so that there are ties, and differences too small for one decimal."""
    if gauge.format.endswith("%"):
        return generator.choice([0.0, 0.1, 0.3, 0.304, 0.46, 1.0])
    return generator.choice([0.0, 0.02, 0.04, 1.0, 7.0]) + 20 * bool(gauge.unit)


def verdict(generator, before, after, is_quiet):
    way = "up" if after > before else "down"
    clear = [f"slightly {way}"] + [way] * (not is_quiet)
    return "unchanged" if before == after else generator.choice([*clear, "no clear change"])


def row(subject, players, measure, estimate, verdict="", **more):
    figures = {"estimate": float(estimate), "low": estimate - 0.01, "high": estimate + 0.01, "deals": 100}
    return {"subject": subject, "players": players, "measure": measure, **figures, "verdict": verdict} | more


def building_rows(building, players, sort, end="", **more):
    verdict, measure, finding, _ = sort
    shown = {"finding": finding, "sure": verdict != "too close to call", "bot": "tuned", "way": "build"}
    return [
        row(building.id, players, f"worth{end}", 5, verdict, role="healthy", **more),
        row(building.id, players, measure + end, -0.01 if finding == "bad deal" else 0.01, **shown, **more),
    ]


def frame(rows):
    return with_ruling_columns(frame_of(rows)).with_columns(pl.col("estimate").cast(pl.Float64))


def counts_in(words):
    return [int(count) for count in re.findall(r"\d", words)]


def shows(text, number):
    """Whether that is the number, as rounded."""
    digits, scale = text.rstrip("%"), 100 if text.endswith("%") else 1
    return abs(float(digits) - scale * number) <= 0.5001 * 10 ** -len(digits.partition(".")[2])


def check_form(headlines):
    texts = [plain(headline.text) for headline in headlines]
    assert texts and all(len(text.split()) <= 35 for text in texts), texts
    assert not re.search(r"\w_\w|\bnan\b|None|\(", " ".join(texts)), texts
    return texts
