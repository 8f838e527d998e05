"""What `--tune` adds to the report."""

from collections.abc import Sequence

from analysis.report.document import Bullets, Link, Section, Text
from analysis.studies.shared.change_phrases import (
    movement,
    standing,
)
from analysis.studies.shared.counts import with_players
from analysis.studies.shared.gauges import CARD
from analysis.studies.shared.phrases import amount
from analysis.studies.shared.shifts import Shift
from analysis.studies.what_if.results import Comparison, Tuning
from analysis.studies.what_if.write.sections import Sections
from sim.wording import listed

MOST_DIFFERENCES = 4


def retuned_section(retuned: Comparison, tunings: Sequence[Tuning], unit: str) -> Section:
    notes = Bullets([_tuning_note(tuning, unit) for tuning in tunings])
    parts = Sections(retuned, unit, [], retuned=True).all()
    return Section("With the bots tuned again", [notes, *parts], "retuned")


def _tuning_note(tuning: Tuning, unit: str) -> str:
    outcome = (
        f"gave a bot that gains {amount(tuning.gain, unit)} on the usual one"
        if tuning.is_better
        else "found no better bot, so the usual one is kept"
    )
    players = with_players([tuning.players])
    return f"For the rules {tuning.side}, {players}: {tuning.games:,} games of tuning {outcome}."


def retuned_headline(first: Comparison, second: Comparison, tunings: Sequence[Tuning]) -> Text:
    opening = Link("With the bots tuned again", "retuned")
    if not any(tuning.is_better for tuning in tunings):
        return [opening, " the results are the same, as tuning found no better bot for either set of rules."]
    verdicts = [
        f"{ranked.card.name} is {standing(ranked)}"
        for card_id, ranked in second.after.items()
        if standing(ranked) != standing(first.after[card_id])
    ]
    text = f", {listed(verdicts[:MOST_DIFFERENCES])}." if verdicts else ", no changed card's verdict differs."
    shown = [
        *((card_id, "worth") for card_id in second.card_ids[:1]),
        ("game", "rounds"),
        ("game", "mean_score"),
    ]
    for shift in filter(None, (second.shift(*key) for key in shown)):
        text += f" {_name_of(shift)} {movement(shift)}."
    return [opening, text]


def _name_of(shift: Shift) -> str:
    gauge = shift.gauge
    return f"The worth of {gauge.label}" if gauge.topic == CARD else gauge.label
