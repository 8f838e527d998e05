"""Starting goods or points that even out the seats."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from analysis.lab import sizes
from analysis.lab.findings import Finding
from analysis.lab.metrics import Metric, joined
from analysis.lab.questions import Lab
from analysis.lab.seats import SEAT_NAMES, SEAT_TOLERANCE, seat_questions, seat_trial, seat_wins
from analysis.stats.estimates import Estimate
from analysis.stats.verdicts import FAIR, TOO_CLOSE, Belief
from analysis.studies.mend.edits import Edit
from analysis.studies.mend.search import Aim, Mending, Outcome, Screen, Subject, search
from sim.bots.policy import Policy
from sim.contract import Rulebook
from sim.games.table import Table
from sim.inputs.departures import SEATS
from sim.inputs.problems import dotted
from sim.inputs.seat_goods import GOODS, POINTS, gift_keys, good_name, seat_keys
from sim.wording import listed

UNEVEN = "uneven"
COIN, OTHER_GOOD = 1, 1.5  # in an edit's size, so that of two gifts that pass, the smaller wins
MOST_PIECES = 6  # for one seat
PLAIN_GOODS = 4  # from the top of the game's list
STEPS_FOR_A_SEAT, MIXED_STEPS = 4, 3  # with one good alone, and then with any

Gift = tuple[tuple[str, ...], ...]  # each seat's pieces, in order of name


def mend_seats(lab: Lab, tables: Sequence[Table], effort: float) -> Mending:
    """The smallest gift that serves all those tables. `effort` multiplies the deals."""
    return search(seats_at(lab, tables, effort), most=1)


def seats_at(lab: Lab, tables: Sequence[Table], effort: float = 1) -> "Seats":
    confirming = sizes.GIFT_CONFIRMING.times(effort)

    def shares(table: Table) -> list[Finding]:
        """More deals only where the seats may be even."""
        found = list(lab.settle(seat_questions(trial := seat_trial(lab, table))))
        return found if are_even(found) is Belief.NO else list(lab.settle(seat_questions(trial, confirming)))

    return Seats(
        lab=lab,
        id=SEATS,
        name="Seats",
        fault=UNEVEN,
        tables=tables,
        before=[one for table in tables for one in shares(table)],
        aim=Aim(bar=SEAT_TOLERANCE, target=SEAT_TOLERANCE / 3, too_far=0),
        size=sizes.GIFT_SCREENING.times(effort),
        doublings=3,
        mixed_steps=int(MIXED_STEPS * effort),
        bots=[lab.settings.lineup(table)[0] for table in tables],
        confirming=confirming,
    )


def are_even(findings: Sequence[Finding]) -> Belief:
    """A seat with no verdict counts against it."""
    return min(
        Belief.PROBABLY_NOT if one.word == TOO_CLOSE else Belief.that(one.verdict, FAIR) for one in findings
    )


@dataclass(kw_only=True, eq=False)
class Seats(Subject):
    confirming: sizes.Size
    mixed_steps: int
    bots: Sequence[Policy]  # by table
    _gifts: dict[Edit, Gift] = field(default_factory=dict)

    @cached_property
    def stated(self) -> Gift:
        rulebook, seats = self.tables[0].rulebook, max(table.players for table in self.tables)
        given = [
            Counter({**seat[GOODS], POINTS: seat.get(POINTS, 0)})
            for seat in rulebook.model_dump()[SEATS].values()
        ]
        return tuple(tuple(sorted(pieces.elements())) for pieces in given[:seats])

    def figure(self, rulebook: Rulebook) -> Metric:
        """How far the most uneven seat is from an even share."""

        def widest(*gaps: Estimate) -> Estimate:
            return max((one for gap in gaps for one in (gap, -gap)), key=lambda one: one.value)

        return joined(widest, *(gap for _, gap in self._gaps(rulebook)))

    def _gaps(self, rulebook: Rulebook) -> Iterator[tuple[int, Metric]]:
        for table, bot in zip(self.tables, self.bots, strict=True):
            trial = seat_trial(self.lab, Table(rulebook, table.players), bot=bot)
            yield from ((seat, seat_wins(trial, seat) - 1 / table.players) for seat in range(table.players))

    def judge(self, table: Table, seed: int) -> Outcome:
        found = list(self.lab.settle(seat_questions(seat_trial(self.lab, table, seed), self.confirming)))
        return Outcome(found, are_even(found))

    def wording(self, edit: Edit, rulebook: Rulebook) -> tuple[str, str]:
        return _in_words(self.stated, rulebook), _in_words(self._gifts[edit], rulebook) or "no further goods"

    def explore(self, screen: Screen, wanted: int) -> None:
        """From no gift, a piece at a time: of money or points, and with goods only if that does not do."""
        rulebook, seats = self.tables[0].rulebook, len(self.stated)
        goods = list(gift_keys(rulebook))[: 1 + PLAIN_GOODS]
        screen.play([no_gift := self._edit(((),) * seats)])
        everywhere = range(min(table.players for table in self.tables))
        favoured = [seat for _, seat in self._ranked(no_gift) if seat in everywhere][-1]
        for stock, steps in ((goods[:1], STEPS_FOR_A_SEAT * (seats - 1)), (goods, self.mixed_steps)):
            left = set[Edit]()
            while len(left) < steps and (unexplored := [edit for edit in screen.figures if edit not in left]):
                left.add(nearest := min(unexplored, key=screen.miss))
                # A head start for the seat that wins most might even the wins by chance, but makes no sense.
                screen.play(self._edit(one) for one in self._neighbours(nearest, stock) if not one[favoured])
                if screen.best(lambda edit: screen.hoped_miss(edit) < 1) in left:
                    return

    def _neighbours(self, edit: Edit, goods: Sequence[str]) -> Iterator[Gift]:
        """A piece more for the weakest seat, or for all that are behind; or one less for the strongest."""
        gift, gaps = self._gifts[edit], self._ranked(edit)
        weakest, strongest = gaps[0][1], gaps[-1][1]
        behind = {seat for gap, seat in gaps if gap < 0}
        gifts = [_with(gift, seats, good) for good in goods for seats in ({weakest}, behind)]
        for place in range(len(own := gift[strongest])):
            gifts.append((*gift[:strongest], own[:place] + own[place + 1 :], *gift[strongest + 1 :]))
        return (one for one in gifts if max(map(len, one)) <= MOST_PIECES)

    def _ranked(self, edit: Edit) -> list[tuple[float, int]]:
        """Each seat's gap to an even share, and the seat, the weakest first."""
        rulebook = edit.made_to(self.tables[0].rulebook)
        return sorted((gap.read().value, seat) for seat, gap in self._gaps(rulebook))

    def _edit(self, gift: Gift) -> Edit:
        """It takes the place of what the rulebook gives these seats."""
        rulebook = self.tables[0].rulebook
        keys = gift_keys(rulebook)
        values = tuple(
            (dotted((SEATS, key, *keys[good])), pieces.count(good))
            for key, pieces, stated in zip(seat_keys(rulebook), gift, self.stated, strict=False)
            for good in sorted({*pieces, *stated})
        )
        least = next(iter(keys))
        edit = Edit(values, sum(COIN if good == least else OTHER_GOOD for pieces in gift for good in pieces))
        self._gifts[edit] = gift
        return edit


def _with(gift: Gift, seats: set[int], good: str) -> Gift:
    return tuple(tuple(sorted((*own, good))) if seat in seats else own for seat, own in enumerate(gift))


def _in_words(gift: Gift, rulebook: Rulebook) -> str:
    """Such as "1 franc for the second player and 2 francs + 1 wood for the third"."""
    takers = defaultdict(list)
    for name, pieces in zip(SEAT_NAMES, gift, strict=False):
        if pieces:
            takers[pieces].append(name)
    parts: list[str] = []
    for pieces, names in takers.items():
        goods = [f"{count} {good_name(rulebook, good, count > 1)}" for good, count in Counter(pieces).items()]
        each, player = (" each", " players") if len(names) > 1 else ("", " player")
        parts.append(f"{' + '.join(goods)}{each} for the {listed(names)}{'' if parts else player}")
    return listed(parts)
