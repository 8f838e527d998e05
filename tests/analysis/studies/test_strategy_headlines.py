"""Each sentence of the strategy study's summary, read back and checked against the rows of the findings."""

import re

import numpy as np
import polars as pl
import pytest

from analysis.report.document import plain
from analysis.studies.strategies.write.headlines import caveat, headlines

SEATS = ["first", "second", "third", "fourth", "fifth"]
JUDGED = "seat_win_share_under_expert"
NAMES = ["builder", "debtor", "miser", "shipper", "smith"]
SEAT, SHARE, COUNTS = f"({'|'.join(SEATS)})", r"([\d.]+)%", r"((?:\d, )*(?:\d or )?\d)"
CASE = rf"(\w+) with (\d) players: alone among [^.]* it wins {SHARE} of games, against an even {SHARE}"


def row(subject, players, measure, estimate, margin, verdict, **more):
    figures = {"estimate": float(estimate), "low": float(estimate - margin), "high": float(estimate + margin)}
    return {"subject": subject, "players": players, "measure": measure, "verdict": verdict} | figures | more


def seat_rows(random, players, measure, spread, margin, **more):
    gaps = random.uniform(-spread, spread, players).round(2)
    for seat, gap in enumerate(gaps - gaps.mean()):
        verdict = "fair" if abs(gap) + margin <= 0.02 else "too close to call"
        if abs(gap) - margin > 0.02:
            verdict = "too strong" if gap > 0 else "too weak"
        yield row(f"seat_{seat}", players, measure, 1 / players + gap, margin, verdict, **more)


def generated(seed):
    """Each player count is drawn by itself, so counts disagree. Rounding makes ties, and rows go missing."""
    random = np.random.default_rng(seed)
    rows = [row("tuned", 1, "winning_score", 300, 1, "")]
    for players in sorted(random.choice([2, 3, 4, 5], random.integers(1, 5), replace=False).tolist()):
        margin, even = random.choice([0.005, 0.03]), 1 / players
        names = random.choice(NAMES, random.integers(1, 6), replace=False).tolist()
        shares = even + random.uniform(-0.15, random.choice([0, 0.15]), len(names)).round(2)
        leaders = shares >= shares.max() - margin
        for name, share, leads in zip(names, shares, leaders, strict=True):
            verdict = "behind" if not leads else "best" if leaders.sum() == 1 else "too close to call"
            rows.append(row(name, players, "win_share", share, margin, verdict))
            rows.append(row(name, players, "edge", -share, margin, "behind" if leads else "best"))
            rows.append(row(name, players, "mixed_win_share", 2 * even - share, margin, "too close to call"))
        rows.append(row("tuned", players, "win_share", even, 0, "benchmark"))
        rows.append(row("tuned", players, "mixed_win_share", 0.9, 0, "above even"))
        rows += seat_rows(random, players, "seat_win_share", 0.1, margin)
        rows += seat_rows(random, players, JUDGED, random.choice([0, 0.1]), margin)
        gift = " and ".join(f"{players} francs for the {seat}" for seat in SEATS[1:players])
        for measure, spread, change in [
            ("seat_win_share_other_reading", random.choice([0, 0.1]), "the game ends with the round"),
            ("seat_win_share_with_goods", 0.01, f"add {gift} at setup"),
        ]:
            rows += (
                seat_rows(random, players, measure, spread, 0.01, change=change)
                if random.random() < 0.4
                else []
            )
        if random.random() < 0.5:
            rows.append(row("seats", players, "gifts_tried", 12, 0, "none found"))
        gain, wins = random.uniform(-0.05, 0.06), even + random.uniform(-0.04, 0.4)
        rows.append(
            row(
                "best_response", players, "exploit_gain", gain, 0, "exploit" if gain >= 0.05 else "none found"
            )
        )
        verdict = "weaker" if wins < even else "stronger"
        rows.append(row("expert", players, "ladder_win_share", wins, 0, verdict, field="tuned"))
    return pl.DataFrame(rows, infer_schema_length=None).sample(fraction=1, shuffle=True, seed=seed)


class Table:
    def __init__(self, findings):
        self.all = [one | {"gap": one["estimate"] - 1 / one["players"]} for one in findings.to_dicts()]
        self.shares = [one for one in self.rows("win_share") if one["subject"] != "tuned"]
        self.dominant = [one for one in self.shares if one["low"] - 1 / one["players"] > 0.05]
        self.unfair = [one for one in self.rows() if one["verdict"] in ("too strong", "too weak")]

    def rows(self, measure=JUDGED, players=None):
        return [one for one in self.all if one["measure"] == measure and players in (None, one["players"])]

    def quoted(self, measure, subject, players, share, even=None):
        """The one row that a sentence speaks of, which must have its figures."""
        subject = f"seat_{SEATS.index(subject)}" if subject in SEATS else subject
        (found,) = (one for one in self.rows(measure, int(players)) if one["subject"] == subject)
        assert float(share) == pytest.approx(100 * found["estimate"], abs=0.501)
        assert even is None or int(even) == round(100 / int(players))
        return found

    def is_fair_if_reread(self, players):
        rows = self.rows("seat_win_share_other_reading", players)
        return bool(rows) and all(
            abs(one[end] - 1 / players) <= 0.03 for one in rows for end in ("low", "high")
        )


def is_largest(value, values):
    return value == pytest.approx(max(values), abs=1e-8)


def numbers(text):
    return [int(digit) for digit in re.findall(r"\d", text)]


def check_strategies(text, table):
    ((opening, *case),) = re.findall(
        rf"(too strong,|dominates\. The best case is|call\. The best case is) {CASE}", text
    )
    best = table.quoted("win_share", *case)
    assert (opening == "too strong,") == bool(table.dominant)
    assert is_largest(best["gap"], [one["gap"] for one in table.dominant or table.shares])
    is_cleared = all(one["high"] - 1 / one["players"] <= 0.05 for one in table.shares)
    assert ("No strategy dominates" in text) == is_cleared
    others = re.findall(rf"(\w+) with (\d) players \({SHARE}\)", text)
    assert all(table.quoted("win_share", *other) in table.dominant for other in others)
    assert len(others) + sum(map(int, re.findall(r"and (\d+) more\.", text))) == len(table.dominant[1:])
    for case in re.findall(f"The worst case is {CASE}", text):
        assert is_largest(-table.quoted("win_share", *case)["gap"], [-one["gap"] for one in table.shares])
    mixed = [one for one in table.rows("mixed_win_share") if one["subject"] != "tuned" and one["players"] > 2]
    cases = re.findall(
        rf"best named case is (\w+) with (\d) players: it wins {SHARE} of games, [^.]* {SHARE}", text
    )
    assert len(cases) == bool(mixed) or (not cases and len(text.split()) > 200)
    for case in cases:
        found = table.quoted("mixed_win_share", *case)
        assert found in mixed and is_largest(found["gap"], [one["gap"] for one in mixed])
    named = re.findall(rf"ith {COUNTS} (?:players the best named strategy|it) is ([\w ]+)[;.]", text)
    leaders = {players: names for counts, names in named for players in numbers(counts)}
    assert set(leaders) == {one["players"] for one in table.shares} or (not named and len(text.split()) > 200)
    for players, names in leaders.items():
        here = [one for one in table.shares if one["players"] == players]
        level = sorted(one["subject"] for one in here if one["verdict"] != "behind")
        assert names == (" or ".join(level) if len(level) <= 3 else "too close to call")


def check_seats(text, table):
    worst = re.findall(
        rf"unfair with (\d) players: among “expert” bots the {SEAT} player "
        rf"wins {SHARE} of games, not {SHARE}",
        text,
    )
    others = [
        (seat, players, *rest)
        for players, seat, *rest in re.findall(
            rf"with (\d) players the {SEAT} wins {SHARE} \(not {SHARE}\)", text
        )
    ]
    said = {int(players): "unfair" for players in [*(one[0] for one in worst), *(one[1] for one in others)]}
    for verdict, counts in re.findall(rf"(?:is|and) (fair|too close to call) with {COUNTS} players", text):
        assert not said.keys() & numbers(counts)
        said |= dict.fromkeys(numbers(counts), verdict)
    for players in {one["players"] for one in table.rows()}:
        verdicts = {one["verdict"] for one in table.rows(players=players)}
        unfair = verdicts & {"too strong", "too weak"}
        assert said.pop(players) == (
            "unfair" if unfair else "fair" if verdicts == {"fair"} else "too close to call"
        )
    assert not said
    assert all(table.quoted(JUDGED, *other) in table.unfair for other in others)
    for case in re.findall(rf"At worst the {SEAT} of (\d) “expert” bots wins {SHARE}", text):
        assert is_largest(abs(table.quoted(JUDGED, *case)["gap"]), [abs(one["gap"]) for one in table.rows()])
    for case in re.findall(rf"But if[^,]*, the {SEAT} of (\d) wins {SHARE}", text):
        found = table.quoted("seat_win_share_other_reading", *case)
        assert found["verdict"] in ("too strong", "too weak")
    for players, seat, *figures in worst:
        found = table.quoted(JUDGED, seat, players, *figures)
        assert is_largest(abs(found["gap"]), [abs(one["gap"]) for one in table.unfair])
        check_changes(text, table, seat, int(players))
    remedies = re.findall(
        rf"With {COUNTS} players (it evens out if|add|no change was found|no change was tried)([^.]*)", text
    )
    assert sorted(n for counts, *_ in remedies for n in numbers(counts)) == [int(one[1]) for one in others]
    for counts, remedy, rest in remedies:
        for players in numbers(counts):
            gifts = {one["change"] for one in table.rows("seat_win_share_with_goods", players)}
            assert (remedy == "it evens out if") == table.is_fair_if_reread(players)
            assert remedy == "it evens out if" or gifts == ({remedy + rest} if remedy == "add" else set())
            assert not remedy.startswith("no") or remedy.endswith("found") == bool(
                table.rows("gifts_tried", players)
            )


def check_changes(text, table, seat, players):
    for measure, pattern in [
        ("other_reading", rf"If instead ([^,]*), that is {SHARE}"),
        ("with_goods", rf"[Aa]dd ([^,]*), and the {seat} wins {SHARE}"),
    ]:
        found = re.findall(pattern, text)
        assert len(found) == bool(table.rows(f"seat_win_share_{measure}", players))
        for change, share in found:
            assert (
                table.quoted(f"seat_win_share_{measure}", seat, players, share)["change"] or ""
            ).removeprefix("add ") == change
    gaps = [abs(one["gap"]) for one in table.rows("seat_win_share_other_reading", players)]
    for advice, other, share in re.findall(rf"(though|no fairer:) the {SEAT} player then wins {SHARE}", text):
        assert is_largest(
            abs(table.quoted("seat_win_share_other_reading", other, players, share)["gap"]), gaps
        )
        assert (advice == "though") == (max(gaps) < max(abs(one["gap"]) for one in table.unfair) - 1e-9)
    assert ("evens the seats out" in text) == table.is_fair_if_reread(players)
    assert ("No change was found" in text) == (
        "evens the seats out" not in text and "at setup, and" not in text
    )


def check_bots(text, table):
    gains = [one["estimate"] for one in table.rows("exploit_gain") if one["verdict"] == "exploit"]
    assert re.findall(r"beat it wins (\d+) more", text) == [
        f"{100 * gain:.0f}" for gain in sorted(gains)[-1:]
    ]
    losses = re.findall(rf"with (\d) players, “expert” wins only {SHARE}", text)
    assert bool(losses) == any(one["verdict"] == "weaker" for one in table.rows("ladder_win_share"))
    (wins,) = re.findall(rf"With (\d) players, one “expert” bot among “tuned” ones wins {SHARE}", text)
    for case in (*losses, wins):
        table.quoted("ladder_win_share", "expert", *case)


def test_every_headline_agrees_with_its_rows():
    everything = ""
    for seed in range(200):
        findings = generated(seed)
        sentences, table = [plain(text) for text in headlines(findings)], Table(findings)
        text = " ".join([*sentences, plain(caveat(findings))])
        for check in (check_strategies, check_seats, check_bots):
            check(text, table)
        assert len(sentences[0].split()) <= 35 and "_" not in text
        if faults := [*table.unfair, *table.dominant]:
            leading = table.unfair if sentences[0].startswith("Turn order") else table.dominant
            assert is_largest(max(abs(one["gap"]) for one in leading), [abs(one["gap"]) for one in faults])
        everything += text
    rare = [
        "Also too strong",
        "No strategy dominates",
        "But if",
        "At worst",
        "no change was found",
        "wins only",
    ]
    assert all(
        words in everything
        for words in [
            *rare,
            "it is too close to call",
            "exploited",
            "it evens out if",
            "no fairer",
        ]
    )


def test_the_best_case_is_the_largest_share_though_another_strategy_leads_the_ranking():
    findings = pl.DataFrame(
        [
            row("coke_and_steel", 4, "edge", -0.054, 0.007, "best"),
            row("builder", 4, "edge", -0.189, 0.007, "behind"),
            row("coke_and_steel", 4, "win_share", 0.232, 0.01, "behind"),
            row("builder", 4, "win_share", 0.255, 0.01, "best"),
        ]
    )
    case, best, _ = map(plain, headlines(findings))
    assert "The best case is builder with 4 players" in case and "25.5%" in case
    assert best.startswith("With 4 players the best named strategy is builder.")
