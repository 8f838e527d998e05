"""Each headline is read back, and held against the rows that it was made from."""

import math
import random
import re
from collections import Counter
from itertools import pairwise

import pytest

from analysis.studies.shared.move_phrases import Bots
from analysis.studies.sweep.write.headlines import headlines
from analysis.studies.sweep.write.stretches import between_tips
from analysis.studies.sweep.write.view import Swept, View
from tests.analysis.studies.designing import generated
from tests.analysis.studies.designing.generated import BY_NAME, GAUGES, NUMBER, SCOPE, counts_in, row, shows

MILL = generated.card("Mill")
VALUES = [0, 5, 10, 15, 20]


def takes_in(stretch, x):
    ends = [float(end) for end in re.findall(r"-?\d+(?:\.\d+)?", stretch)]
    if stretch.startswith(("above", "below")):
        return x > ends[0] if stretch.startswith("above") else x < ends[0]
    low = -math.inf if stretch.endswith("or less") else ends[0]
    return low <= x <= (math.inf if stretch.endswith("or more") else ends[-1])


def tip_rows(gauge, players, verdicts):
    """Halfway between neighbours, wherever a curve starts or stops being up or down."""
    for (x, verdict), (next_x, next_verdict) in pairwise(sorted(verdicts.items())):
        for way, level in (("up", "high"), ("down", "low")):
            if (verdict == way) != (next_verdict == way):
                side, place = "below" if verdict == way else "above", (x + next_x) / 2
                yield row(gauge.subject, players, f"{gauge.measure}_tipping_point", place, f"{level} {side}")


class Case:
    def __init__(self, seed):
        generator = random.Random(seed)
        self.counts, self.figures, self.mill, rows = generator.choice(generated.COUNTS), {}, {}, []
        self.today, quiet = generator.choice([-3, 1, 10, 30, None]), generator.choice([0, 0.9, 1])
        for players in self.counts:
            for gauge in generated.gauges_at(players):
                before, place, verdicts = generated.level(generator, gauge), (gauge.subject, players), {}
                rows.append(row(*place, f"{gauge.measure}_today", before))
                for x in VALUES if gauge.topic != "strategy" or generator.random() < 0.8 else ():
                    after = before if x == self.today else generated.level(generator, gauge)
                    verdicts[x] = generated.verdict(generator, before, after, generator.random() < quiet)
                    self.figures[gauge, players, x] = before, after, verdicts[x]
                    rows.append(row(*place, gauge.measure, after, value=x))
                    rows.append(row(*place, f"{gauge.measure}_change", after - before, verdicts[x], value=x))
                if gauge.topic == "game" and generator.random() < 0.7:
                    rows += tip_rows(gauge, players, verdicts | ({1: "unchanged"} if self.today == 1 else {}))
            for x in VALUES if seed % 3 == 0 else ():
                self.mill[players, x] = generator.choice(generated.BUILDINGS)
                rows += generated.building_rows(MILL, players, self.mill[players, x], value=x)
        number = Swept("the toll", VALUES, self.today, is_whole=seed % 2 == 0, is_a_gift=seed % 3 == 1)
        view = View(
            generated.frame(rows), GAUGES, number, MILL if self.mill else None, Bots("tuned", set()), "francs"
        )
        self.texts = generated.check_form(headlines(view, view))

    def check(self, text):
        """Returns the sort of headline."""
        found = re.match(SCOPE, text)
        checks = {
            "Mill": self._card,
            "nearest": self._seats,
            "not shown to matter": self._still,
            "": self._effect,
        }
        sort = next(key for key in checks if key in text)
        checks[sort](text, counts_in(found["counts"]))
        return sort

    def _effect(self, text, counts):
        setting = r"setting the toll (?:to |anywhere )?(.+) (raises|lowers) (.+): "
        figures = rf"({NUMBER})[a-z ]*?(?: at (\d+))?, against ({NUMBER})"
        stretch, verb, name, new, at, old = re.search(setting + figures, text).groups()
        (players,), gauge, way, at = (
            counts,
            BY_NAME[name],
            {"raises": "up", "lowers": "down"}[verb],
            int(at or stretch),
        )
        before, after, _ = self.figures[gauge, players, at]
        assert shows(old, before) and shows(new, after) and old != new and takes_in(stretch, at)
        assert {self.figures[gauge, players, x][2] for x in VALUES if takes_in(stretch, x)} == {way}
        assert self.today is None or not takes_in(stretch, self.today)
        others = {key[1]: one[2] for key, one in self.figures.items() if (key[0], key[2]) == (gauge, at)}
        told = re.search(r"The reverse holds with ([^.]+)", text)
        reverse = "down" if way == "up" else "up"
        assert counts_in(told[1] if told else "") == [
            count for count, one in others.items() if one == reverse
        ]
        if told := re.search(r"Likewise with ([^.]+)", text):
            assert {others[count] for count in counts_in(told[1])} == {way}

    def _card(self, text, counts):
        said = re.findall(
            r"(?:Mill|It) is (.+?) (?:when the toll is |at |(?=from))(\d+|from \d+ to \d+)\.", text
        )
        for players in counts:
            sorts = {x: self.mill[players, x] for x in VALUES}
            for words, stretch in said:
                assert {sort[-1] for x, sort in sorts.items() if takes_in(stretch, x)} == {words}
            faults = {sort[-1] for sort in sorts.values() if sort[0] in ("too strong", "too weak")}
            assert said[0][0] in faults or not faults
            assert "No value" not in text or all(sort[0] != "fair" for sort in sorts.values())

    def _seats(self, text, counts):
        at, best = re.search(rf"is (\d+): the best seat wins ({NUMBER})", text).groups()
        shares = {
            x: [
                one[1]
                for (gauge, *place), one in self.figures.items()
                if gauge.topic == "seat" and place == [*counts, x]
            ]
            for x in VALUES
        }
        gaps = {x: max(abs(share - 1 / counts[0]) for share in own) for x, own in shares.items()}
        assert gaps[int(at)] == min(gaps.values()) and shows(best, max(shares[int(at)]))

    def _still(self, text, counts):
        assert counts == self.counts and ("seat" in text) == (counts != [1])
        assert not {one[2] for one in self.figures.values()} & {"up", "down"}


def test_every_headline_agrees_with_its_rows():
    seen = Counter(case.check(text) for case in map(Case, range(90)) for text in case.texts)
    assert len(seen) == 4 and min(seen.values()) > 10


@pytest.mark.parametrize(
    ("today", "is_whole", "tips", "at", "words"),
    [
        (1, True, {1.12: "low above"}, 20, "about 2 or more"),
        (1, True, {0.88: "low below"}, 0, "0"),
        (1, False, {0.9996: "low below"}, 0, "below about 0.9996"),
        (1, True, {2.5: "low above", 17.0: "low below"}, 10, "from about 3 to 16"),
        (-3, True, {7.5: "low below"}, 0, "from 0 to about 7"),
        (1, True, {7.5: "high above"}, 20, ""),
    ],
)
def test_a_stretch_never_takes_in_todays_value(today, is_whole, tips, at, words):
    rows = [{"estimate": place, "verdict": verdict} for place, verdict in tips.items()]
    assert between_tips(Swept("interest", VALUES, today, is_whole), rows, "low", at) == words
