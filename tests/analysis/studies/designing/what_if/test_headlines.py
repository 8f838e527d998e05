"""Each headline is read back, and held against the rows that it was made from."""

import random
import re
from collections import Counter

import pytest

from analysis.report.document import plain
from analysis.studies.shared.move_phrases import Bots
from analysis.studies.what_if.write.card_headlines import card_headlines
from analysis.studies.what_if.write.headlines import headlines
from analysis.studies.what_if.write.view import View
from tests.analysis.studies.designing import generated
from tests.analysis.studies.designing.generated import (
    BY_NAME,
    GAUGES,
    NUMBER,
    SCOPE,
    counts_in,
    frame,
    row,
    shows,
)

MILL = generated.card("Mill")
LIMIT = 0.37
CHANGE = rf"(raises|lowers) ([^.]+?) from ({NUMBER}) to ({NUMBER}?)(?: francs| rounds)?\.(?: |$)"


def change_rows(gauge, players, before, after, verdict):
    place = gauge.subject, players
    rows = [
        row(*place, f"{gauge.measure}_before", before),
        row(*place, gauge.measure, after),
        row(*place, f"{gauge.measure}_change", after - before, verdict),
    ]
    for end, share in (("_before", before), ("", after)) if gauge.topic == "strategy" else ():
        outcome = "FAIL" if share > LIMIT else "ok"
        rows.append(row(*place, f"win_share_limit{end}", LIMIT, outcome, low=None, high=LIMIT))
    return rows


def view_of(rows, adapted=()):
    return View(frame(rows), GAUGES, {MILL.id: MILL}, Bots("tuned", set(adapted)), "francs")


class Case:
    def __init__(self, seed):
        generator = random.Random(seed)
        self.counts, self.figures, self.mill, rows = generator.choice(generated.COUNTS), {}, {}, []
        self.adapted = {count for count in self.counts if generator.random() < 0.3}
        quiet = generator.choice([0, 0.7, 1])
        for players in self.counts:
            for gauge in [*generated.gauges_at(players), generated.KILN]:
                if gauge.measure == "rounds" or generator.random() < 0.85:
                    before, after = (generated.level(generator, gauge) for _ in range(2))
                    after = before if quiet and gauge.topic == "strategy" else after
                    verdict = generated.verdict(generator, before, after, generator.random() < quiet)
                    self.figures[gauge, players] = before, after, verdict
                    rows += change_rows(gauge, players, before, after, verdict)
            for end in ("_before", "") if seed % 2 else ():
                if sort := generator.choice([*generated.BUILDINGS, None]):
                    self.mill[players, end] = sort
                    rows += generated.building_rows(MILL, players, sort, end)
        view = view_of(rows, self.adapted)
        self.texts = generated.check_form(headlines(view, view))

    def words(self, players, end):
        return self.mill[players, end][-1] if (players, end) in self.mill else None

    def check(self, text):
        """Returns the sort of headline."""
        if found := re.search(SCOPE, text):
            counts, rest = counts_in(found["counts"]), text[found.end() :]
            assert found["bot"] == ("adapted" if self.adapted & set(counts) else "tuned")
            sort = "limit" if found.start() else rest.split()[0].lower()
            {"limit": self._limit, "the": self._effect, "mill": self._card, "no": self._still}[sort](
                text, counts
            )
            return sort
        assert re.match("To get back within|For a change that mends", text)
        return "advice"

    def _effect(self, text, counts):
        (players,), changes = counts, re.findall(CHANGE, text)
        for verb, name, old, new in changes:
            before, after, verdict = self.figures[BY_NAME[name], players]
            assert verdict == {"raises": "up", "lowers": "down"}[verb]
            assert shows(old, before) and shows(new, after) and old != new
        gauge = BY_NAME[changes[0][1]]
        ways = {count: figure[2] for (one, count), figure in self.figures.items() if one == gauge}
        reverse = "down" if ways[players] == "up" else "up"
        told = re.search(r"The reverse holds with ([^.]+)", text)
        assert counts_in(told[1] if told else "") == [
            count for count, way in ways.items() if way.endswith(reverse)
        ]
        if told := re.search(r"Likewise with ([^.]+)", text):
            assert {ways[count] for count in counts_in(told[1])} == {ways[players]}
        if told := re.search(rf"No named strategy wins more(?: than .*'s ({NUMBER}))?\.", text):
            shares = [
                one[1] for key, one in self.figures.items() if (key[0].topic, key[1]) == ("strategy", players)
            ]
            assert shows(told[1] or changes[0][3], max(shares))

    def _limit(self, text, counts):
        name, new, old = re.search(
            rf"(the [\w ]+ strategy) wins ({NUMBER}) of games, against ({NUMBER})", text
        ).groups()
        before, after, _ = self.figures[BY_NAME[f"{name}'s share of wins"], counts[0]]
        assert shows(old, before) and shows(new, after) and "at most 37" in text
        opening = {
            (False, True): "The variant breaks a limit",
            (True, True): "A limit is broken, as it was before",
            (True, False): "The variant mends a broken limit",
        }
        assert text.startswith(opening[before > LIMIT, after > LIMIT])

    def _card(self, text, counts):
        for players in counts:
            was, now = self.words(players, "_before"), self.words(players, "")
            if not (was and now):
                assert (f"is new, and is {now}." if now else f"is out of the game. It was {was}.") in text
            else:
                assert (f"is still {now}." if was == now else f"was {was}, and is now {now}.") in text
        if told := re.search(r"\. With ([\d, and]+) players? it is ([^.]+)", text):
            assert {self.words(count, "") or "not in play" for count in counts_in(told[1])} == {told[2]}

    def _still(self, text, counts):
        assert counts == self.counts
        moved = {key[0].measure for key, figure in self.figures.items() if figure[2] in ("up", "down")}
        names = {
            "rounds": "length",
            "mean_score": "scores",
            "seat_win_share": "seat",
            "win_share": "strategies",
        }
        assert not [measure for measure, name in names.items() if name in text and measure in moved]
        if "no limit" in text.lower():
            assert all(one[1] <= LIMIT for key, one in self.figures.items() if key[0].topic == "strategy")


def test_every_headline_agrees_with_its_rows():
    seen = Counter()
    for case in map(Case, range(150)):
        sorts = [case.check(text) for text in case.texts]
        seen.update(sorts)
        shares = [one for (gauge, _), one in case.figures.items() if gauge.topic == "strategy"]
        is_broken = any(before <= LIMIT < after for before, after, _ in shares)
        assert case.texts[0].startswith("The variant breaks a limit") == is_broken
        faults = {key: sort[0] for key, sort in case.mill.items() if sort[0] in ("too strong", "too weak")}
        if any(
            end == "" and faults.get((count, "_before")) != fault for (count, end), fault in faults.items()
        ):
            assert sorts[is_broken] == "mill"
    assert set(seen) == {"limit", "the", "mill", "no", "advice"} and min(seen.values()) > 20


def texts_of(changes, usual=None, adapted=()):
    def view(figures, adapted):
        rows = [one for name, *figure in figures for one in change_rows(BY_NAME[name], *figure)]
        return view_of(rows, adapted)

    return [plain(one.text) for one in headlines(view(changes, adapted), view(usual or changes, ()))]


def test_the_largest_effect_leads_at_the_count_where_it_is_largest():
    changes = [
        ("the game length", 2, 14, 13, "down"),
        ("the average score", 2, 200, 190, "down"),
        ("the average score", 4, 200, 260, "up"),
        ("ships per player", 4, 0, 0.2, "up"),
    ]
    assert texts_of(changes)[0] == (
        "With 4 players and tuned bots, the variant raises the average score from 200.0 to 260.0 francs. "
        "The reverse holds with 2 players."
    )


def test_a_strategy_that_stays_the_best_but_passes_its_limit_leads():
    changes = [
        ("the average score", 4, 200, 100, "down"),
        ("the builder strategy's share of wins", 4, 0.3, 0.46, "up"),
    ]
    first, second, *_ = texts_of(changes)
    assert first == (
        "The variant breaks a limit: with 4 players and tuned bots, the builder strategy wins 46% of games, "
        "against 30% before; at most 37% is allowed."
    )
    assert "lowers the average score" in second


def test_adapted_bots_decide_and_the_old_habits_are_set_against_them():
    adapted = [
        ("loans taken per player", 3, 3.8, 7.1, "up"),
        ("interest paid per player", 3, 2, 4.7, "up"),
        # A tuning's luck may give the next two, and the strategies have not adapted.
        ("Kiln's number of uses in a game", 3, 0, 50, "up"),
        ("the builder strategy's share of wins", 3, 0.3, 0.05, "down"),
    ]
    first, second, *rest = texts_of(adapted, [("loans taken per player", 3, 10.9, 7.1, "down")], {3})
    assert first.startswith(
        "With 3 players and adapted bots, the variant raises loans taken per player from 3.8"
    )
    assert second.endswith(
        "old habits, the variant would instead lower loans taken per player from 10.9 to 7.1."
    )
    assert not re.search("Kiln|builder", " ".join(rest))


@pytest.mark.parametrize(("visits", "is_explained"), [(1 / 80, True), (1 / 40, False)])
def test_a_card_that_is_as_idle_as_a_dead_one_is_told_why_it_is_not_dead(visits, is_explained):
    rows = [
        *generated.building_rows(MILL, 2, ("too weak", "visits_per_round", "dead", "dead"), "_before"),
        row(MILL.id, 2, "worth", 5, "fair", role="niche"),
        row(MILL.id, 2, "visits_per_round", visits, role="niche", bot="tuned"),
    ]
    text = plain(next(card_headlines(view_of(rows))).text)
    assert "Mill was dead, and is now fair but seldom used." in text
    assert ("once in 80 rounds, but a visit pays or a strategy uses it." in text) == is_explained
