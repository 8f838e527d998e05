"""What the report says of one variant."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from analysis.report.document import Bullets, Link, Replay, Section, Strong, Text
from analysis.studies.shared.card_lookup import absence_note
from analysis.studies.shared.counts import with_players
from analysis.studies.shared.example_replays import example_replay
from analysis.studies.shared.seat_goods import SEATS
from analysis.studies.what_if.results import Effects
from analysis.studies.what_if.write.headlines import headlines
from analysis.studies.what_if.write.retuning import retuned_headline, retuned_section
from analysis.studies.what_if.write.sections import Sections

MOST_CHANGES_ON_TOP = 4


@dataclass(frozen=True)
class Account:
    notices: Sequence[Text]
    headlines: Sequence[Text]
    sections: Sequence[Section]
    replays: Sequence[Replay]


def account_of(effects: Effects) -> Account:
    comparison, unit = effects.comparison, effects.tables[0].definition.score_unit
    replays = [example_replay(example) for example in effects.examples]
    sections = Sections(comparison, unit, [replay.id for replay in replays], retuned=False).all()
    seats_first = all(change.table == SEATS for change in effects.changes)
    opening = list(headlines(comparison, seats_first)) if effects.affects_play else [_no_change(effects)]
    if effects.retuned:
        sections.append(retuned_section(effects.retuned, effects.tunings, unit))
        opening.append(retuned_headline(comparison, effects.retuned, effects.tunings))
    if effects.changes:
        sentences = Bullets([change.sentence for change in effects.changes])
        sections.append(Section("What the variant changes", [sentences], "changes"))
    return Account(list(_notices(effects)), opening, sections, replays)


def _no_change(effects: Effects) -> Text:
    if not effects.changes:
        return [Strong("No change."), " The variant changes nothing: every card and rule is as it was."]
    players = with_players([table.players for table in effects.tables])
    return [
        Strong("No change."),
        f" Nothing that the variant changes affects play {players} under these rules.",
    ]


def _notices(effects: Effects) -> Iterator[Text]:
    changes = effects.changes
    if changes:
        more = len(changes) - MOST_CHANGES_ON_TOP
        sentences = " ".join(change.sentence for change in changes[:MOST_CHANGES_ON_TOP])
        yield [sentences, " ", Link(f"And {more} more.", "changes")] if more > 0 else sentences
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
