"""Each headline of the boat study, checked against generated findings."""

import random
import re
from collections import Counter
from itertools import product

import pytest

from analysis.report.document import plain
from analysis.studies.boats.write.headlines import headlines
from analysis.studies.boats.write.prices import bands
from analysis.studies.boats.write.rows import Rows
from analysis.studies.shared.findings import frame_of

PLACES = ["first", "second", "third", "fourth"]
GAMES = {"base games": "base_game", "High Tide games": "high_tide"}
ENDINGS = {"the others get one last turn": "one_more_turn", "the last round is finished": "finish_round"}
FAULTS = ("too strong", "too weak")
COUNTS = r"with ((?:\d(?:, | and | or )?)+) players?"
ENDING = f"if ({'|'.join(ENDINGS)})"


def finding(subject, players, measure, value, margin, **more):
    figures = {"estimate": value, "low": value - margin, "high": value + margin}
    return {"subject": subject, "players": players, "measure": measure, "verdict": None, **figures, **more}


def boat(name, players, pays, fair, margin=0.1, **more):
    gap = pays - fair
    verdict = "fair" if abs(gap) + margin <= 1 else "too close to call"
    verdict = FAULTS[gap < 0] if abs(gap) - margin > 1 else verdict
    card = {
        "name": name.title(),
        "stand_in": False,
        "typed_in": True,
        "pays": pays,
        "goods": 3,
        "cargo": None,
    }
    return finding(name, players, "fair_value", fair, margin, verdict=verdict, bot="tuned", **card) | more


def generated(seed):
    """Figures come from short lists, so that ties and reversals between player counts are common."""
    draw, rows = random.Random(seed), []
    counts = draw.choice([[1], [2], [1, 3], [2, 3, 4], [2, 3, 4], [1, 2, 3, 4]])
    kept = draw.choice([1, 1, 0.7, 0])

    def over_decks(subject, players, measure, value, margin):
        width = draw.choice([0, 0, 3]) * margin
        spread = {"deck_low": value - width, "deck_high": value + width, "decks_differ": width > 0}
        if draw.random() < kept:
            rows.append(
                finding(subject, players, f"{measure}_over_decks", value, margin, deck_noise=0.05, **spread)
            )

    edges = {reading: draw.choice([[0], [0, 0.1], [0.1, 0.2]]) for reading in ENDINGS.values()}
    for players in counts:
        for rules, reading in product(GAMES.values(), edges) if players > 1 else ():
            edge, ahead = draw.choice(edges[reading]), draw.choice([1, 1, players])
            for seat in range(1, players + 1):
                wins = 1 / players + (edge if seat == ahead else -edge / (players - 1))
                over_decks(rules, players, f"seat_{seat}_wins_{reading}", wins, 0.01)
        shift = draw.choice([0.8, 0.8, 1.1, -1.4])
        for size in range(1, 7):
            over_decks(f"goods_{size}", players, "break_even", size + shift, draw.choice([0.1, 0.1, 0.3]))
        for key in ("rounds", "mean_score"):
            over_decks("high_tide", players, f"{key}_change", draw.choice([-2, 0, 0.5, 2]), 0.3)
    for name in ["ark", "bark", "cog", "dhow"][: draw.choice([1, 2, 4])]:
        pays, typed, bot = draw.choice([2, 4, 6]), draw.random() < 0.2, draw.choice(["tuned", "expert"])
        for players in counts:
            fair = draw.choice([3.8, 3.8, 3.8, 5.0, 7.5])
            rows.append(boat(name, players, pays, fair, typed_in=typed, stand_in=not typed, bot=bot))
            if bot == "expert":
                screened = boat(name, players, pays, draw.choice([fair, fair, fair + 1.5]))
                rows.append(screened | {"measure": "screened_fair_value"})
            verdict = draw.choice(["fair", "fair", "too close to call"])
            rows.append(finding(name, players, "mended_imbalance", 0.2, 0.1, verdict=verdict, pays=4))
    return rows


def numbers(text):
    return [int(digit) for digit in re.findall(r"\d", text)]


def where(rows, pattern="", **keys):
    return [row for row in rows if re.search(pattern, row["measure"]) and keys.items() <= row.items()]


def span(row):
    return min(row["low"], row["deck_low"]), max(row["high"], row["deck_high"])


def ahead(rows):
    return [row for row in rows if row["low"] > 1 / row["players"] + 0.03]


def check_worst_seat(rows, place, wins, games, players, ending):
    measure = f"seat_{PLACES.index(place) + 1}_wins_{ENDINGS[ending]}_over_decks"
    (row,) = where(rows, subject=GAMES[games], players=int(players), measure=measure)
    assert f"{row['estimate']:.0%}" == wins and ahead([row])
    assert row["estimate"] * row["players"] == max(
        one["estimate"] * one["players"] for one in ahead(where(rows, "^seat"))
    )


def check_other_ending(rows, place, games, players, wins, ending):
    measure = f"seat_{PLACES.index(place) + 1}_wins_{ENDINGS[ending]}_over_decks"
    (row,) = where(rows, subject=GAMES[games], players=int(players), measure=measure)
    assert f"{row['estimate']:.0%}" == wins


def check_even_seats(rows):
    assert not ahead(where(rows, "^seat"))


def check_advice(rows, advice, text):
    after = where(rows, "finish_round" if advice.startswith("Finish") else "one_more_turn")
    cured, _, left = text.partition("A seat stays ahead")

    def tables(part):
        found = re.findall(f"({'|'.join(GAMES)}) {COUNTS}", part)
        return {(GAMES[games], players) for games, counts in found for players in numbers(counts)}

    assert tables(left) == {(row["subject"], row["players"]) for row in ahead(after)}
    assert tables(cured) == {(row["subject"], row["players"]) for row in after} - tables(left)


def check_price(rows, sign, premium, sizes, counts):
    extra = int(premium or 0) * (-1 if sign == "less" else 1)
    sizes = range(numbers(sizes)[0], numbers(sizes)[1] + 1) if " to " in sizes else numbers(sizes)
    assert set(numbers(counts)) == {row["players"] for row in where(rows, "^break_even")}
    for size, players in product(sizes, numbers(counts)):
        (row,) = where(rows, subject=f"goods_{size}", players=players)
        assert all(abs(size + extra - end) <= 1 + 1e-9 for end in span(row))


def check_widest_price(rows, size, players, low, high):
    (row,) = where(rows, subject=f"goods_{size}", players=int(players))
    assert (float(low), float(high)) == pytest.approx((row["deck_low"], row["deck_high"]), abs=0.051)
    widest = max(one["deck_high"] - one["deck_low"] for one in where(rows, "^break_even"))
    assert row["deck_high"] - row["deck_low"] == widest > 0


def check_tide(rows, least, most, word, counts):
    key, sign = (
        "rounds" if word in ("shorter", "longer") else "mean_score",
        1 if word in ("longer", "higher") else -1,
    )
    moved = [row for row in where(rows, f"^{key}") if min(sign * end for end in span(row)) > 0]
    assert numbers(counts) == [row["players"] for row in moved]
    ends = [abs(end) for row in moved for end in span(row)]
    assert (float(least), float(most)) == pytest.approx((min(ends), max(ends)), abs=0.051)


def check_boat(rows, name, marked, verdict, counts, rest):
    values = where(rows, subject=name.lower(), measure="fair_value")
    assert bool(marked) == values[0]["stand_in"]
    assert numbers(counts) == [row["players"] for row in values if row["verdict"] == verdict]
    faults = {row["verdict"] for row in values} & set(FAULTS)
    assert (verdict in faults or not faults) and ("No one value" in rest) == (len(faults) == 2)
    if "proved fair" in rest:
        assert {row["verdict"] for row in where(rows, "^mended", subject=name.lower())} == {"fair"}
    if cause := re.search(r"(?:with (\d), )?“(\w+)” breaks even at \$(\d\.\d+)", rest):
        (row,) = where(values, players=int(cause[1] or counts), bot=cause[2], verdict=verdict)
        assert float(cause[3]) == row["estimate"]


def check_tally(rows, count, fault, counts):
    found = where(rows, measure="fair_value", verdict=fault)
    assert int(count) == len({row["subject"] for row in found})
    assert set(numbers(counts)) == {row["players"] for row in found}


def check_no_fault(rows):
    assert not any(row["verdict"] in FAULTS for row in where(rows, measure="fair_value"))


def check_disagreement(rows, name, players, experts, screened):
    place = {"subject": name.lower(), "players": int(players)}
    assert [row["estimate"] for row in where(rows, "fair_value", **place)] == [
        float(experts),
        float(screened),
    ]
    assert experts != screened


NAME, PRICE = r"(Ark|Bark|Cog|Dhow)", r"\$(-?\d\.\d+)"
SEAT, TABLE = r"The (\w+) seat wins too often: ", rf" of ({'|'.join(GAMES)}) with (\d) players"
CHECKS = {
    rf"{SEAT}(\d+%){TABLE} \(.*?\) {ENDING}": check_worst_seat,
    rf"{SEAT}\d+%{TABLE}.*against (\d+%) {ENDING}": check_other_ending,
    r"^No seat is clearly ahead": check_even_seats,
    r"^(Finish the last round|Give the others one last turn)\.(.*)": check_advice,
    rf"each good(?:, (plus|less) \$(\d))?\. That is fair for (.*?) goods? {COUNTS}": check_price,
    rf"matters most for (\d) goods? with (\d) players?: .* {PRICE} to {PRICE}": check_widest_price,
    rf"(\d\.\d) to (\d\.\d) \w+ (shorter|longer|lower|higher) {COUNTS}": check_tide,
    rf"^{NAME}( \(stand-in\))? is ([a-z ]+?) {COUNTS}(.*)": check_boat,
    rf"(\d) (?:is|are) (too strong|too weak) {COUNTS}": check_tally,
    r"boats are (?:fair|not shown to be out of line)": check_no_fault,
    rf"disagree on .*?{NAME}.*? with (\d) players?: .* {PRICE}, “tuned” at {PRICE}": check_disagreement,
}


def test_every_headline_agrees_with_its_rows():
    checked = Counter()
    for seed in range(200):
        rows = generated(seed)
        texts = [plain(text) for text in headlines(frame_of(rows))]
        assert 1 <= len(texts) <= 5 and len(texts[0].split()) <= 35, texts
        assert not re.search(r"_|\bnan\b|None|  ", " ".join(texts)), texts
        for text, (pattern, check) in product(texts, CHECKS.items()):
            for match in re.finditer(pattern, text):
                check(rows, *match.groups())
                checked[check] += 1
        if any(row["verdict"] in FAULTS for row in where(rows, measure="fair_value", typed_in=True)):
            assert re.match(f"{NAME} is too (strong|weak)", texts[0]), texts
        elif where(rows, "over_decks"):
            assert not re.search(f"{NAME}|stand-in", texts[0]), texts
        experts = where(rows, measure="fair_value", bot="expert")
        screens = where(rows, measure="screened_fair_value")
        disagree = any(
            one["estimate"] != other["estimate"] for one, other in zip(experts, screens, strict=True)
        )
        assert disagree == ("disagree" in " ".join(texts)), texts
    assert all(checked[check] >= 5 for check in CHECKS.values()), checked


def test_boats_that_pay_alike_are_called_level_whatever_their_verdicts():
    def said(*fair_values):
        rows = [boat(name, 3, 5, fair) for name, fair in zip(("ark", "cog"), fair_values, strict=True)]
        return " ".join(map(plain, headlines(frame_of(rows))))

    assert "change all or none" in said(3.7, 4.2)
    assert "level" not in said(2.7, 4.2)


@pytest.mark.parametrize(
    ("experts", "margin", "is_said"), [(0.5, 0.02, True), (0.5, 0.1, False), (0.58, 0.02, False)]
)
def test_it_is_said_when_expert_does_not_leave_a_seat_ahead(experts, margin, is_said):
    alike = {"decks_differ": False, "deck_noise": 0.03}
    rows = [
        finding("base_game", 2, "seat_1_wins_one_more_turn_over_decks", 0.65, 0.01, **alike),
        finding("base_game", 2, "seat_1_wins_finish_round_over_decks", 0.57, 0.01, **alike),
        finding("base_game", 2, "seat_1_wins_finish_round", 0.57, 0.01),
        finding("base_game", 2, "seat_1_wins_finish_round_by_expert", experts, margin),
        boat("ark", 2, 4, 4),
    ]
    advice = plain(headlines(frame_of(rows))[1])
    assert ("“expert”" in advice, "starting goods" in advice) == (is_said, not is_said)


def test_the_chart_does_not_call_fair_what_the_study_calls_too_strong():
    alike = {"decks_differ": False, "deck_low": 4.1, "deck_high": 4.1}
    chart = finding("goods_3", 3, "break_even_over_decks", 4.1, 0.05, **alike)
    assert list(bands(Rows(frame_of([chart])))[3, 3].fair) == [4, 5]
    band = bands(Rows(frame_of([chart, boat("ark", 3, 5, 3.8)])))[3, 3]
    assert (band.weak_up_to, list(band.fair), band.strong_from) == (2, [4], 6)
