"""What the report says of one variant."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import polars as pl

from analysis.report.document import Bullets, Link, Paragraph, Replay, Section, Strong, Text, words_in
from analysis.studies.shared.card_lookup import absence_note
from analysis.studies.shared.counts import counted, with_players
from analysis.studies.shared.example_replays import example_replay
from analysis.studies.shared.move_phrases import RETUNED_TITLE, Bots, capitalised
from analysis.studies.shared.phrases import amount
from analysis.studies.shared.rule_numbers import key_in_words
from analysis.studies.shared.tunings import Tuning, adapted_counts, deciding_findings, usual_findings
from analysis.studies.what_if.results import Effects
from analysis.studies.what_if.write.card_sections import card_blocks, card_table
from analysis.studies.what_if.write.headlines import headlines
from analysis.studies.what_if.write.sections import sections
from analysis.studies.what_if.write.view import ASIDE, Headline, View
from sim.inputs.changes import Change

NOTICE_WORDS, UNFOLDED_WORDS = 35, 300  # of the changes


@dataclass(frozen=True)
class Account:
    notices: Sequence[Text]
    headlines: Sequence[Headline]
    sections: Sequence[Section]
    replays: Sequence[Replay]


def views_of(effects: Effects, findings: pl.DataFrame, bot: str) -> tuple[View, View]:
    """Of the bots that decide, and of the usual ones."""
    comparisons = [effects.comparison, *filter(None, [effects.retuned])]
    gauges = {
        (one.gauge.subject, one.gauge.measure): one.gauge for each in comparisons for one in each.shifts
    }
    cards, unit = effects.comparison.cards, effects.tables[0].definition.score_unit
    deciding = View(deciding_findings(findings), gauges, cards, Bots(bot, adapted_counts(findings)), unit)
    return deciding, View(usual_findings(findings), gauges, cards, Bots(bot, set()), unit)


def account_of(effects: Effects, view: View, usual: View) -> Account:
    replays = [example_replay(example) for example in effects.examples]
    title_end = RETUNED_TITLE * bool(effects.retuned)
    cards = card_blocks(view, effects.retuned or effects.comparison, title_end, [one.id for one in replays])
    parts = sections(view, cards, title_end)
    if effects.retuned:
        notes = Bullets([_tuning_note(*key, tuning, view.unit) for key, tuning in effects.tunings.items()])
        about = Paragraph("The tables above are of the bots that came out of this tuning.")
        before = sections(usual, card_table(usual, ""), "", "usual-")
        unadapted = Section("With the bots' old habits", before, "usual", folded=True)
        parts.append(Section("How the bots adapted", [about, notes, unadapted], "retuned"))
    if sentences := [change.sentence for change in effects.changes]:
        is_long = words_in(*sentences) > UNFOLDED_WORDS
        parts.append(Section("What the variant changes", [Bullets(sentences)], "changes", folded=is_long))
    opening = headlines(view, usual) if effects.affects_play else [Headline(ASIDE, 0, _no_change(effects))]
    return Account(list(_notices(effects)), opening, parts, replays)


def _tuning_note(side: str, players: int, tuning: Tuning, unit: str) -> str:
    outcome = (
        f"gave a bot that gains {amount(tuning.gain, unit)} on the usual one"
        if tuning.is_better
        else "found no bot that is better by enough, so the usual one plays"
    )
    return f"For the rules {side}, {with_players([players])}: {tuning.games:,} games of tuning {outcome}."


def _no_change(effects: Effects) -> Text:
    if not effects.changes:
        return [Strong("No change."), " The variant changes nothing: every card and rule is as it was."]
    players = with_players([table.players for table in effects.tables])
    return [
        Strong("No change."),
        f" Nothing that the variant changes affects play {players} under these rules.",
    ]


def _in_words(change: Change) -> str:
    name = change.name if change.card else capitalised(key_in_words(change.name))
    return replace(change, name=name, key=key_in_words(change.key)).sentence


def _notices(effects: Effects) -> Iterator[Text]:
    changes = effects.changes
    if changes and words_in(*(sentences := [*map(_in_words, changes)])) <= NOTICE_WORDS:
        yield " ".join(sentences)
    elif changes:
        yield ["The variant makes ", Link(counted(len(changes), "change"), "changes"), "."]
    touched = dict.fromkeys(change.card for change in changes if change.card and change.kind != "removed")
    absent = [note for card_id in touched if (note := absence_note(effects.tables, card_id))]
    if absent:
        yield absent[0] + (f" So it is with {len(absent) - 1} more." if len(absent) > 1 else "")
    options = [change for change in changes if change.table == "options"]
    if options and len(options) < len(changes):
        yield (
            "The variant also sets an option, so the figures show both at once. To have it on both sides, "
            f"add --option {options[0].key}={options[0].after}."
        )
