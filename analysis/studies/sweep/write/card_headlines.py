"""The values at which the watched card is fair, and those at which it is not."""

from collections.abc import Iterator, Mapping
from itertools import groupby

from analysis.report.document import Link, Span, Strong, Text
from analysis.stats.verdicts import FAIR, TOO_CLOSE, TOO_STRONG, TOO_WEAK
from analysis.studies.shared.card_lookup import label_of
from analysis.studies.shared.card_standings import Standing, standing_in
from analysis.studies.shared.fault_phrases import figure_phrase
from analysis.studies.shared.move_phrases import capitalised, headline
from analysis.studies.sweep.write.stretches import run_in_words
from analysis.studies.sweep.write.view import View
from sim.contract import Card

ORDER = (TOO_STRONG, TOO_WEAK, FAIR, TOO_CLOSE)

Standings = Mapping[float, Standing]  # by value


def card_headlines(view: View) -> Iterator[tuple[int, Text]]:
    """One for each group of player counts that agree, with one of them. The most faults come first."""
    if not (card := view.card):
        return
    groups: dict[tuple[tuple[float, Standing], ...], list[int]] = {}
    for players in view.counts:
        if standings := standings_of(view, card, players):
            groups.setdefault(tuple(standings.items()), []).append(players)
    for pairs, counts in sorted(groups.items(), key=lambda group: -sum(one.is_fault for _, one in group[0])):
        yield from ((counts[0], text) for text in _headlines(view, card, dict(pairs), counts))


def standings_of(view: View, card: Card, players: int) -> dict[float, Standing]:
    rows = {value: view.rows_at(card.id, players, value) for value in view.number.values}
    return {value: standing for value, own in rows.items() if (standing := standing_in(own))}


def _headlines(view: View, card: Card, standings: Standings, counts: list[int]) -> Iterator[Text]:
    """The gravest stretch and where the card is fair. A fault of the other sort has a headline of its own."""
    stretches = [(standing, list(run)) for standing, run in groupby(standings, standings.__getitem__)]
    stretches.sort(key=lambda one: (ORDER.index(one[0].verdict), -len(one[1])))
    (first, run), *others = stretches
    opposite = [one for one in others if one[0].is_fault and one[0].verdict != first.verdict]
    rest = sorted((one for one in others if one not in opposite), key=lambda one: one[0].verdict != FAIR)
    is_never_fair = first.is_fault and all(one.verdict != FAIR for one in standings.values())
    yield headline(
        _opening(view, card, first, run, counts),
        "No value tried is shown to be fair." * is_never_fair,
        *(f"It is {other.words} {'at ' * (len(xs) == 1)}{run_in_words(xs)}." for other, xs in rest),
        *list(_blind_spots(view, standings, counts))[:1],
    )
    yield from (_opening(view, card, *one, counts) for one in opposite[:1])


def _opening(view: View, card: Card, standing: Standing, run: list[float], counts: list[int]) -> list[Span]:
    name = view.number.name
    if name.endswith(f" of {card.name}"):
        name = name.replace("the ", "its ", 1).removesuffix(f" of {card.name}")
    scope = capitalised(view.bots.scope(*counts, decider=standing.decider))
    verdict = Strong(standing.words)
    return [
        f"{scope}, ",
        Link(label_of(card), "card"),
        " is ",
        verdict,
        f" when {name} is {run_in_words(run)}.",
    ]


def _blind_spots(view: View, standings: Standings, counts: list[int]) -> Iterator[str]:
    for value, one in standings.items():
        if one.blind_spot:
            where = f"at {value:g}" + f" with {counts[0]}" * (len(counts) > 1)
            yield f"The bots have a blind spot {where}: {figure_phrase(one.blind_spot, view.unit)}."
