"""An audit's headline and section."""

from collections.abc import Mapping, Sequence

from analysis.report import figures
from analysis.report.cells import shown
from analysis.report.document import Block, Column, DataTable, Link, Paragraph, Section, Text
from analysis.stats.estimates import average
from analysis.studies.shared.audit.results import (
    BOUGHT,
    DIES,
    DYING,
    FALLS,
    GAINED,
    OFF,
    RISES,
    TOLERANCE,
    Audit,
    BaseCard,
    change_of,
)
from analysis.studies.shared.counts import with_players
from analysis.studies.shared.findings import frame_of
from analysis.studies.shared.parts import PLAYERS, Part, cells, estimate_row, ranged
from sim.wording import listed

FIGURES = [
    ranged("rounds", "Rounds", ".1f"),
    ranged("mean_score", "Average score", ".1f"),
    ranged("winning_score", "Winner's score", ".1f"),
    ranged("seat_gap", "First seat's wins over the last's", "+.1%", "0% would be an even turn order."),
]
PLOTTED = 16
TAKINGS = {BOUGHT: "purchases", GAINED: "gains"}


def audit_part(
    audit: Audit,
    score_unit: str,
    further_titles: Mapping[str, str],
    caption: str,
    ending: Sequence[Block] = (),
) -> Part:
    """`further_titles` name the rule sets beside off and on."""
    title = audit.expansion.title
    titles = {OFF: "Base game", audit.expansion.option: title[0].upper() + title[1:], **further_titles}
    rows = [
        estimate_row({"players": n, "rules": titles[name]}, row) for (n, name), row in audit.levels.items()
    ]
    columns = [PLAYERS, Column("rules", "Rules"), *(column for column in FIGURES if column.key in rows[0])]
    summary = _summary(audit, score_unit)
    blocks: list[Block] = [
        Paragraph(summary),
        DataTable(f"With and without {title}", frame_of(rows), columns, caption),
        *_seat_figure(audit, titles),
    ]
    if audit.base_cards:
        blocks.append(_base_cards(audit))
        summary += f" {_in_short(audit)}"
    headline: Text = [summary, " ", Link("See the audit.", "audit")]
    return Part([headline], [Section(f"What {title} does to the game", [*blocks, *ending], id="audit")])


def _summary(audit: Audit, score_unit: str) -> str:
    levels, changes, on = audit.levels, audit.changes, audit.expansion.option

    def moved(key: str, words: tuple[str, str], unit: str, counts: Sequence[int], scale: int = 1) -> str:
        """Player counts are averaged only if they move the same way."""
        by_word: dict[str, list[int]] = {}
        for players in counts:
            change = changes[players][key]
            word = words[change.value > 0] if abs(change.value) > change.margin else "much the same"
            by_word.setdefault(word, []).append(players)
        parts, spec = [], ".1f" if scale == 1 else "+.0f"
        for word, alike in by_word.items():
            before, after = (
                shown(scale * average(levels[n, name][key] for n in alike).value, spec) for name in (OFF, on)
            )
            figures = f"from {before} to {after}" if word in words else f"at {after}"
            parts.append(f"{word} {with_players(alike)}, {figures} {unit}")
        return "; ".join(parts)

    length = moved("rounds", ("shorter", "longer"), "rounds", [*changes])
    scores = moved("mean_score", ("lower", "higher"), score_unit, [*changes])
    text = f"With {audit.expansion.title} games are {length}. Scores are {scores}."
    if not (counts := [players for players in changes if players > 1]):
        return text
    edge = moved("seat_gap", ("lower", "higher"), "wins in 100 games", counts, scale=100)
    return f"{text} The first seat's edge over the last is {edge}."


def _seat_figure(audit: Audit, titles: Mapping[str, str]) -> list[Block]:
    rows = [
        {"players": players, "rules": titles[name], "seat": seat} | change_of(1 / players, wins).cells()
        for (players, name), seats in audit.seat_wins.items()
        for seat, wins in enumerate(seats, start=1)
    ]
    if not rows:
        return []
    return [
        figures.lines(
            frame_of(rows),
            f"Turn order, with and without {audit.expansion.title}",
            x="seat",
            x_axis="Place in the turn order",
            axis="Wins above an even share",
            series="rules",
            panel="players",
            reference=0,
            format="+.0%",
        )
    ]


def _base_cards(audit: Audit) -> Section:
    noun = _noun(audit)
    extremes = sorted(audit.base_cards, key=lambda one: -abs(one.taken.change.value))[:PLOTTED]
    blocks: list[Block] = [
        Paragraph(_in_full(audit)),
        figures.ranked(
            frame_of([{"name": _label(one)} | one.taken.change.cells() for one in extremes]),
            f"The base {noun}s that change most",
            label="name",
            axis=f"Change in the share of its games in which it is {audit.taking}",
            format="+.0%",
            caption=f"Only games in which the {noun} comes up count, as the larger deck shows each less "
            "often.",
        ),
        Section(f"Every base {noun}", [_table(audit)], folded=True),
    ]
    return Section(f"Base {noun}s that rise or die", blocks)


def _noun(audit: Audit) -> str:
    return "building" if all(one.card.table == "buildings" for one in audit.base_cards) else "card"


def _label(one: BaseCard) -> str:
    return one.card.name + " (stand-in)" * one.card.stand_in


def _in_short(audit: Audit) -> str:
    fates = [one.fate for one in audit.base_cards]
    rising, falling, dying = (fates.count(fate) for fate in (RISES, FALLS, DIES))
    return (
        f"{TAKINGS[audit.taking].capitalize()} clearly rise for {rising} of the {len(fates)} base "
        f"{_noun(audit)}s, fall for {falling + dying} and all but stop for {dying or 'none'}."
    )


def _in_full(audit: Audit) -> str:
    openings = {
        RISES: f"Clearly {audit.taking} more often",
        FALLS: f"Clearly {audit.taking} less often",
        DIES: f"Dying, with under {DYING:.0%} of their {TAKINGS[audit.taking]} left",
    }
    return " ".join(
        f"{opening}: {listed(_label(one) for one in audit.base_cards if one.fate == fate) or 'none'}."
        for fate, opening in openings.items()
    )


def _table(audit: Audit) -> DataTable:
    title, taken, noun = audit.expansion.title, audit.taking.capitalize(), _noun(audit)
    rows = [
        {"name": _label(one), "verdict": one.fate}
        | {"taken_off": one.taken.before.value, "taken_on": one.taken.after.value}
        | {"uses_off": one.uses.before.value, "uses_on": one.uses.after.value}
        | cells("change", one.taken.change)
        for one in audit.base_cards
    ]
    columns = [
        Column("name", noun.capitalize()),
        Column("verdict", f"With {title}", about=f"Steady: shown to change by under {TOLERANCE:.0%}."),
        Column("taken_off", f"{taken}, base game", ".0%"),
        Column("taken_on", f"{taken}, {title}", ".0%"),
        ranged("change", "Change", "+.0%"),
        Column("uses_off", "Visits, base game", ".1f"),
        Column("uses_on", f"Visits, {title}", ".1f"),
    ]
    caption = f"In the games in which the {noun} comes up, averaged over the player counts."
    return DataTable(f"Base {noun}s", frame_of(rows), columns, caption)
