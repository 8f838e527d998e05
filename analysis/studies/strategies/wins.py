"""What does each strategy win against all-round players? The table that the report opens with."""

from collections.abc import Sequence
from dataclasses import dataclass

from analysis.lab.findings import Finding
from analysis.lab.questions import Lab
from analysis.lab.tournament import BEHIND, LEVEL, REFERENCE, STRATEGY_TOLERANCE, WIN_SHARE, strategy_question
from analysis.report.exhibits import Cell, Grid, Tone, figure, number, player_columns
from analysis.stats.estimates import Estimate, average
from analysis.stats.verdicts import TOO_CLOSE, TOO_STRONG, TOO_WEAK, Verdict
from analysis.studies.strategies.entries import Entry, entries

BENCHMARK = Verdict("benchmark")
TONES: dict[str, Tone] = {TOO_STRONG: "strong", TOO_WEAK: "weak", BEHIND: "weak"}


@dataclass(frozen=True)
class Standing:
    """A row of the table."""

    entry: Entry
    shares: dict[int, Finding]  # by player count

    @property
    def beyond_even(self) -> Estimate:
        return average(share.estimate - 1 / players for players, share in self.shares.items())

    @property
    def word(self) -> str:
        """The best verdict that it has at any player count. It is behind only if it is so at all."""
        words = {share.word for share in self.shares.values()}
        return next(word for word in (TOO_STRONG, LEVEL, TOO_CLOSE, BEHIND) if word in words)

    @property
    def counts(self) -> list[int]:
        """At which it has that word."""
        return [players for players, share in self.shares.items() if share.word == self.word]

    @property
    def is_sure(self) -> bool:
        return all(self.shares[players].is_surely(self.word) for players in self.counts)

    @property
    def is_behind_elsewhere(self) -> bool:
        return {share.word for share in self.shares.values()} == {self.word, BEHIND}

    @property
    def may_be_too_strong(self) -> bool:
        return any(
            share.estimate.high > 1 / players + STRATEGY_TOLERANCE for players, share in self.shares.items()
        )


@dataclass(frozen=True)
class Wins:
    table: Grid
    own: list[Standing]  # best first, as are the next
    named: list[Standing]
    too_strong: list[Standing]  # of the named
    is_unclear: bool  # too few games to say whether one is
    is_sure: bool  # that none is
    leaders: list[str]  # the best of the named, and those not clearly behind it
    all_trail: bool  # over the player counts, each of the named clearly wins less than its share
    beaten_at: list[int]  # the player counts at which another is clearly ahead of the first of those
    stand_ins: int


def answer(lab: Lab) -> Wins:
    entered = lab.answer(entries)
    counts = [table.players for table in entered]
    found = lab.keep(
        lab.settle(
            strategy_question(lab, table, one.policy, field=one.field)
            for table, here in entered.items()
            for one in here
            if one.name != REFERENCE
        )
    )
    lab.keep(_even_share(players) for players in counts)
    standings = [
        Standing(one, {players: found.get(WIN_SHARE, one.name, players) for players in counts})
        for one in next(iter(entered.values()))
        if one.name != REFERENCE
    ]
    standings.sort(key=lambda one: (not one.entry.is_own, -one.beyond_even.value))
    named = [one for one in standings if not one.entry.is_own]
    return Wins(
        table=_grid(standings, counts),
        own=[one for one in standings if one.entry.is_own],
        named=named,
        too_strong=[one for one in named if one.word == TOO_STRONG],
        is_unclear=any(share.word == TOO_CLOSE for one in named for share in one.shares.values()),
        is_sure=not any(one.may_be_too_strong for one in named),
        leaders=[one.entry.label for one in named if (named[0].beyond_even - one.beyond_even).low <= 0],
        all_trail=all(one.beyond_even.high < 0 for one in named),
        beaten_at=[players for players in counts if _is_beaten(named, players)],
        stand_ins=len({card.id for table in entered for card in table.cards if card.stand_in}),
    )


def against_even(share: Finding) -> Cell:
    """Coloured by its verdict, so that a table and the claim over it cannot differ."""
    if share.word not in TONES:
        return figure(share)
    tone, is_sure = TONES[share.word], share.is_surely(share.word)
    hint = f"{'Clearly' if is_sure else 'Probably'} too far from an even share"
    return figure(share, tone=tone, is_probable=not is_sure, hint=hint)


def even_row(counts: Sequence[int]) -> list[Cell]:
    return [Cell("An even share", is_minor=True), *(number(1 / one, ".0%", is_minor=True) for one in counts)]


def _is_beaten(ranked: Sequence[Standing], players: int) -> bool:
    return any(
        (one.shares[players].estimate - ranked[0].shares[players].estimate).low > 0 for one in ranked[1:]
    )


def _even_share(players: int) -> Finding:
    even, more = Estimate.exact(1 / players), {"field": REFERENCE}
    return Finding(WIN_SHARE, REFERENCE, players, even, verdict=BENCHMARK, bot=REFERENCE, more=more)


def _grid(standings: Sequence[Standing], counts: Sequence[int]) -> Grid:
    rows = [
        [
            Cell(one.entry.label),
            *map(against_even, one.shares.values()),
            Cell(one.entry.policy.description, is_minor=True),
        ]
        for one in standings
    ]
    columns = player_columns(counts, "Wins, by players")
    return Grid("Wins by strategy", ["Strategy", *columns, "Its plan"], [*rows, [*even_row(counts), Cell()]])
