"""The values at which the watched card is fair, and those at which it is not."""

from collections.abc import Iterator, Mapping
from itertools import groupby

from analysis.report.document import Link, Span, Strong, Text
from analysis.stats.verdicts import FAIR
from analysis.studies.shared.card_lookup import label_of
from analysis.studies.shared.card_standings import Standing, standing_in
from analysis.studies.shared.fault_phrases import figure_phrase
from analysis.studies.shared.move_phrases import capitalised, headline
from analysis.studies.sweep.write.stretches import run_in_words
from analysis.studies.sweep.write.view import View
from sim.contract import Card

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
        yield counts[0], _headline(view, card, dict(pairs), counts)


def standings_of(view: View, card: Card, players: int) -> dict[float, Standing]:
    rows = {value: view.rows_at(card.id, players, value) for value in view.number.values}
    return {value: standing for value, own in rows.items() if (standing := standing_in(own))}


def _headline(view: View, card: Card, standings: Standings, counts: list[int]) -> Text:
    """Faults first, then where it is fair, and the longer stretch before the shorter."""
    name = view.number.name
    name = (
        name.replace("the ", "its ", 1).removesuffix(f" of {card.name}") if name.endswith(card.name) else name
    )
    stretches = [(standing, list(run)) for standing, run in groupby(standings, standings.__getitem__)]
    stretches.sort(key=lambda one: (not one[0].is_fault, one[0].verdict != FAIR, -len(one[1])))
    (standing, run), *others = stretches
    main: list[Span] = [
        f"{capitalised(view.bots.scope(*counts, decider=standings[run[0]].decider))}, ",
        Link(label_of(card), "card"),
        " is ",
    ]
    main += [Strong(standing.words), f" when {name} is {run_in_words(run)}."]
    # Where it is fair is what to change, so that is not the sentence to go without room.
    others.sort(key=lambda one: one[0].verdict != FAIR)
    more = [f"It is {other.words} {'at ' * (len(xs) == 1)}{run_in_words(xs)}." for other, xs in others]
    if standing.is_fault and not any(one.verdict == FAIR for one in standings.values()):
        more.insert(0, "No value tried is shown to be fair.")
    for value, one in standings.items():
        if one.blind_spot:
            where = f"at {value:g}" + f" with {counts[0]}" * (len(counts) > 1)
            more.append(f"The bots have a blind spot {where}: {figure_phrase(one.blind_spot, view.unit)}.")
            break
    return headline(main, *more)
