"""The words of the summaries of `what-if` and `sweep`."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from analysis.report.cells import shown
from analysis.report.document import Link, Report, Span, Text, spans_of, words_in
from analysis.studies.shared.counts import counted, with_players
from analysis.studies.shared.gauges import CARD, GAME, SEAT, STRATEGY, Gauge

HEADLINE_WORDS = 35  # any may come first, and the index quotes that one
MOST_HEADLINES = 7
# Of a summary's 400. The rest is for the page's own words, the figure's, and the notice of adapting.
SUMMARY_WORDS = 280
MORE_DECIMALS = 3
RETUNED_TITLE = ", bots tuned again"
SECTIONS = {GAME: "game", SEAT: "seats", STRATEGY: "strategies", CARD: "others"}
CARD_FIGURES = {
    "worth": "worth as a gift",
    "uses": "number of uses in a game",
    "gained_share": "chance of being gained",
    "win_share": "win chance added",
    "own_imbalance": "distance from par to own",
    "use_imbalance": "distance from par to use",
}


@dataclass(frozen=True)
class Bots:
    """Who played."""

    name: str
    adapted_counts: set[int]

    def scope(self, *counts: int, decider: str = "") -> str:
        """Such as "with 3 players and adapted bots". A `decider` is a stronger bot that judged a card."""
        name = decider or ("adapted" if self.adapted_counts & set(counts) else self.name)
        return f"{with_players(counts)} and " + (f"the {name} bot" if counts == (1,) else f"{name} bots")


def bots_caveat(bots: Bots, was_tuned: bool) -> str:
    if bots.adapted_counts:
        habits = "The bots were tuned again, which adds some luck of its own. The named strategies were not."
    elif was_tuned:
        habits = "Tuning the bots again found no new habits worth having."
    else:
        habits = "The bots read the changes, but keep their habits."
    return f"Every figure is about bots, so try the change with people too. {habits}"


def tuning_limit(was_tuned: bool) -> str:
    if was_tuned:
        return (
            "A short tuning finds a habit that has stopped paying, but not every new way to play. The named "
            "strategies were not tuned again, and the ranges leave out the luck of the tuning."
        )
    return "The bots read the changes, but were not tuned for them. After a large change, add --tune."


def unfinished_notices(games: int) -> list[Text]:
    return [[Link(counted(games, "game"), "limits"), " did not reach the end."]] * bool(games)


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def figure_name(gauge: Gauge) -> str:
    """As it stands within a sentence."""
    label = gauge.label.lower()
    if gauge.topic == CARD:
        return f"{gauge.label}'s {CARD_FIGURES[gauge.measure]}"
    if gauge.topic == GAME:
        return f"the {label}" if gauge.unit else label
    return f"the {label}{' strategy' * (gauge.topic == STRATEGY)}'s share of wins"


def figure_link(gauge: Gauge) -> Link:
    return Link(figure_name(gauge), SECTIONS[gauge.topic])


def shown_apart(gauge: Gauge, *numbers: float) -> list[str]:
    """With as few decimals as tell them apart."""
    is_share = gauge.format.endswith("%")
    fewest = 0 if is_share else 1
    for decimals in range(fewest, fewest + MORE_DECIMALS + 1):
        texts = [shown(float(number), f".{decimals}{'%' if is_share else 'f'}") for number in numbers]
        if len(set(texts)) == len(set(numbers)):
            break
    return texts


def from_to(gauge: Gauge, before: float, after: float) -> str:
    old, new = shown_apart(gauge, before, after)
    return f"from {old} to {new} {gauge.unit}".rstrip()


def headline(main: Text, *more: Text) -> list[Span]:
    """`main`, and each further sentence that there is room for."""
    spans = list(spans_of(main))
    for sentence in filter(None, more):
        if words_in(spans, sentence) <= HEADLINE_WORDS:
            spans += [" ", *spans_of(sentence)]
    return spans


def within_one_page(report: Report) -> Report:
    """Drops the last headlines until the summary fits."""
    figure: Sequence[Text] = [report.figure.title, report.figure.caption] if report.figure else []
    room = SUMMARY_WORDS - words_in(report.title, report.subtitle, *report.notices, *figure, report.caveat)
    kept = list(report.headlines)
    while len(kept) > 1 and words_in(*kept) > room:
        kept.pop()
    return replace(report, headlines=kept)
