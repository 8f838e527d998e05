"""Each headline of the loan study is read back, and checked against the rows of a generated table."""

import random
import re

import polars as pl
import pytest

from analysis.report.document import plain
from analysis.studies.loans.habits import HABITS
from analysis.studies.loans.write import headlines as say
from analysis.studies.loans.write.labels import HABIT_NAMES, PLANS
from sim.games.le_havre.cards.rulebook import Loan

TERMS = Loan(receive=4, repay=5, end_penalty=7, interest=1)
COUNTS = r"\d(?:, \d)*(?: and \d)?"
SIZES = (-177, -24, -9, -9, -2, 0, 0, 2, 9, 9, 15, 100)  # few, so that rows tie
BAR = 6


def row(subject, players, measure, value, margin=0.0, verdict=None, bot="expert"):
    figures = {"estimate": float(value), "low": value - margin, "high": value + margin}
    return {
        "subject": subject,
        "players": players,
        "measure": measure,
        **figures,
        "verdict": verdict,
        "bot": bot,
    }


def frame(rows):
    numbers = dict.fromkeys(("estimate", "low", "high"), pl.Float64)
    words = dict.fromkeys(("subject", "measure", "verdict", "bot"), pl.String)
    return pl.DataFrame(rows, schema={"players": pl.Int64, **numbers, **words})


def judged(value, margin, bar, above, below, within):
    if abs(value) - margin > bar:
        return above if value > 0 else below
    return within if abs(value) + margin <= bar else "too close to call"


def generated(seed):
    chance, rows = random.Random(seed), []

    def add(subject, players, measure, bar, words, bot="expert"):
        value, margin = chance.choice(SIZES), chance.choice((0.5, 4.0, 12.0))
        verdict = judged(value, margin, bar, *words)
        if subject == "debt" and verdict == "too close to call" and abs(value) > margin:
            verdict = f"{'narrowly' if abs(value) < 2 * bar else 'probably'} {words[value < 0]}"
        rows.append(row(subject, players, measure, value, margin, verdict, bot))

    for players in [1] if seed % 8 == 0 else chance.sample(range(1, 6), chance.randint(1, 5)):
        for bot, suffix in [("expert", ""), ("tuned", "_under_tuned"), ("tuned", "_short")][: 1 + seed % 3]:
            add("debt", players, f"lead{suffix}", BAR, ("pays", "loses", "about even"), bot)
            for plan in PLANS:
                words = "beats waiting", "loses to waiting", "same as waiting"
                add("repayment", players, f"lead_{plan}{suffix}", 0, words, bot)
        for habit in HABITS:
            add(habit, players, "lead", BAR, ("too strong", "too weak", "fair"))
            rows.append(row(habit, players, "wins", chance.random()))
            rows.append(row(habit, players, "loans_cancelled", chance.choice((0, 2))))
        for interest in chance.sample((2, 4, 9, 11), chance.randint(0, 3)):
            value = chance.choice(SIZES)
            verdict = "no" if value > BAR else chance.choice(("yes", "probably"))
            rows.append(row("cure", players, f"lead_at_{interest}", value, 4.0, verdict))
        add("loan", players, "worth", 20, ("too strong", "fair", "fair"), "tuned")
    chance.shuffle(rows)
    return [one for one in rows if chance.random() > 0.1]


@pytest.fixture(scope="module")
def tables():
    return [(rows, frame(rows)) for rows in map(generated, range(80))]


def pick(rows, subject, measure):
    return {one["players"]: one for one in rows if (one["subject"], one["measure"]) == (subject, measure)}


def estimates(rows, keep=lambda one: True, sign=1):
    return {players: sign * one["estimate"] for players, one in rows.items() if keep(one)}


def counts_in(text):
    return [int(count) for count in re.findall(r"\d", text)]


def numbers_in(text):
    return [float(number) for number in re.findall(r"[-+]?\d+(?:\.\d)?", text)]


def figures_in(text):
    return {int(n): float(size) for size, n in re.findall(r"([-+]?[\d.]+) (?:francs )?with (\d)", text)}


def test_the_first_advice_is_each_player_count_s_own(tables):
    meanings = {
        "take loans rather than chase food": lambda one: one["low"] > BAR,
        "avoid loans": lambda one: one["high"] < -BAR,
        "lean towards borrowing": lambda one: 0 < one["low"] <= BAR,
        "lean against loans": lambda one: -BAR <= one["high"] < 0,
        "borrowing matters little": lambda one: one["low"] >= -BAR and one["high"] <= BAR,
        "neither way clearly wins": lambda one: one["low"] <= 0 <= one["high"],
    }
    seen = set()
    for rows, findings in tables:
        text, debt = plain(say.whether_to_borrow(findings)), pick(rows, "debt", "lead")
        clauses = re.findall(rf"({'|'.join(meanings)}) with ({COUNTS})", text)
        advice = [(players, words) for words, counts in clauses for players in counts_in(counts)]
        assert sorted(players for players, _ in advice) == sorted(debt)
        assert all(meanings[words](debt[players]) for players, words in advice), text
        assert ("expert" in text) == bool(debt)
        if wins := re.search(r"normal play with (\d), borrowers win (\d+%), avoiders (\d+%)", text):
            shares = (
                pick(rows, habit, "wins")[int(wins[1])] for habit in ("borrow_and_carry", "never_borrow")
            )
            assert wins[1] != "1" and [f"{one['estimate']:.0%}" for one in shares] == [wins[2], wins[3]]
        seen |= {words for _, words in advice}
    assert seen == set(meanings)


def test_the_gains_from_debt_are_given_count_by_count(tables):
    for rows, findings in tables:
        text, debt = plain(say.what_debt_gains(findings)), pick(rows, "debt", "lead")
        assert figures_in(text) == estimates(debt)
        assert 1 not in debt or ("score" in text and "others" not in text)


def test_the_advice_on_repaying_is_each_player_count_s_own(tables):
    for rows, findings in tables:
        text = plain(say.when_to_repay(findings))
        plans = {words: pick(rows, "repayment", f"lead_{plan}") for plan, words in PLANS.items()}
        advice, _, warning = text.partition(" Repaying ")
        told = []
        for counts, words in re.findall(rf"with ({COUNTS}) players?, ([^;]+)", advice):
            for place, players in enumerate(counts_in(counts)):
                here = [plan[players] for plan in plans.values() if players in plan]
                better = [one["estimate"] for one in here if one["low"] > 0]
                if named := re.match("repay (.*), which beats waiting by (.*)", words):
                    assert plans[named[1]][players]["low"] > 0
                    assert plans[named[1]][players]["estimate"] == numbers_in(named[2])[place] == max(better)
                else:
                    assert not better and words.startswith("wait") == all(one["high"] < 0 for one in here)
                told.append(players)
        assert sorted(told) == sorted({players for plan in plans.values() for players in plan})
        losses = [one["estimate"] for plan in plans.values() for one in plan.values() if one["high"] < 0]
        assert bool(warning) == bool(losses)
        if warning:
            name, rest = warning.split(" loses ")
            lost, _, gained = rest.partition("but gains")
            assert figures_in(lost) == estimates(plans[name], lambda one: one["high"] < 0, -1)
            assert figures_in(gained) == estimates(plans[name], lambda one: one["low"] > 0)
            assert max(figures_in(lost).values()) == -min(losses)


def test_a_cure_is_named_only_where_debt_pays_and_is_the_least_that_was_enough(tables):
    for rows, findings in tables:
        text = plain(say.what_to_change(findings, TERMS))
        paying = [
            n for n, one in pick(rows, "debt", "lead").items() if one["verdict"] in ("pays", "probably pays")
        ]
        sentences = dict(re.findall(r"With (\d) players?, (.*?)\.(?= With|$)", text))
        assert sorted(map(int, sentences)) == sorted(paying) and bool(text) == bool(paying)
        for players in paying:
            sentence = sentences[str(players)]
            cures = [one for one in rows if (one["subject"], one["players"]) == ("cure", players)]
            tried = {int(one["measure"].split("_")[-1]): one for one in cures}
            enough = [interest for interest, one in tried.items() if one["estimate"] <= BAR]
            assert ("no cure was found" in sentence) == (not enough)
            if tried:
                interest, size = numbers_in(sentence)
                assert interest == (min(enough) if enough else max(tried))
                assert tried[interest]["estimate"] == (-size if "loses" in sentence else size)
                assert ("probably" in sentence) == (tried[interest]["verdict"] == "probably")


def test_habits_are_named_where_their_rows_are_clear(tables):
    for rows, findings in tables:
        leads = {habit: pick(rows, habit, "lead") for habit in HABITS}
        strong = {
            HABIT_NAMES[habit]: estimates(leads[habit], lambda one: one["low"] > BAR) for habit in HABITS
        }
        gains, winner = (
            [gain for one in strong.values() for gain in one.values()],
            say.winning_habit(findings),
        )
        assert bool(winner) == bool(gains)
        if winner:
            assert figures_in(plain(winner)) == strong[winner[1].text]
            assert max(strong[winner[1].text].values()) == max(gains)
        spending, _, court = plain(say.costly_detours(findings)).partition("planning on the Local Court")
        spender_loses, court_loses = (
            estimates(leads[habit], lambda one: one["high"] < 0 and one["low"] < -BAR, -1)
            for habit in ("spend_down", "local_court")
        )
        has_court = estimates(pick(rows, "local_court", "loans_cancelled"))
        assert figures_in(spending) == spender_loses
        assert figures_in(court) == {n: loss for n, loss in court_loses.items() if has_court.get(n)}


def test_a_disagreement_quotes_both_bots_and_no_reversal_is_passed_over(tables):
    claim = (
        r"(Borrowing|Repaying [a-z ]+?) is worth (.*?) to the simpler tuned bots, but (.*?) to expert bots"
    )
    measures = {"Borrowing": ("debt", "lead")}
    measures |= {f"Repaying {words}": ("repayment", f"lead_{plan}") for plan, words in PLANS.items()}
    seen = set()
    for rows, findings in tables:
        claims = re.findall(claim, plain(say.where_bots_disagree(findings)))
        for action, by_tuned, by_expert in claims:
            subject, measure = measures[action]
            own, other = (estimates(pick(rows, subject, measure + end)) for end in ("", "_under_tuned"))
            for (players, figure), expert in zip(
                figures_in(by_tuned).items(), numbers_in(by_expert), strict=True
            ):
                assert other[players] == figure != expert == own[players]
            seen.add(subject)
        told = {n for action, by_tuned, _ in claims if action == "Borrowing" for n in figures_in(by_tuned)}
        screened = pick(rows, "debt", "lead_under_tuned")
        for players, one in pick(rows, "debt", "lead").items():
            if {one["verdict"], screened.get(players, one)["verdict"]} == {"pays", "loses"}:
                assert players in told
    assert seen == {"debt", "repayment"}


@pytest.mark.parametrize(
    "terms", [TERMS, Loan(receive=9, repay=5, end_penalty=7, interest=1, heavy_interest=3)]
)
def test_the_summary_is_short_and_a_faulty_loan_comes_first(tables, terms):
    for rows, findings in tables:
        texts = [plain(headline) for headline in say.summary_findings(findings, terms)]
        assert len(texts[0].split()) <= 35 and len(" ".join(texts).split()) <= 270
        faulty = [n for n, one in pick(rows, "loan", "worth").items() if one["verdict"] == "too strong"]
        named = re.match(rf"The loan is too strong with ({COUNTS})", texts[0])
        assert (counts_in(named[1]) if named else []) == sorted(faulty)
        needed = [
            say.whether_to_borrow(findings),
            say.when_to_repay(findings),
            say.what_to_change(findings, terms),
        ]
        assert all(plain(headline) in texts for headline in needed if headline)


def test_repaying_at_once_is_not_averaged_over_counts_that_disagree():
    rows = [
        row("repayment", 3, "lead_at_once", -15, 1.0, "loses to waiting"),
        row("repayment", 3, "lead_to_stop_interest", -1, 0.5, "loses to waiting"),
        row("repayment", 5, "lead_at_once", 2, 0.5, "beats waiting"),
        row("repayment", 5, "lead_to_stop_interest", 3, 0.5, "beats waiting"),
    ]
    assert plain(say.when_to_repay(frame(rows))) == (
        "When to repay, for expert bots: with 3 players, wait until the end; with 5 players, repay only when "
        "that lowers the interest, which beats waiting by 3.0 francs. Repaying at once with any francs loses "
        "15 francs with 3 players, but gains 2.0 francs with 5 players."
    )


def test_no_figure_is_given_where_a_bot_hardly_borrows():
    rows = [
        row("debt", 2, "lead", 51, 4.0, "seldom arises"),
        row("debt", 2, "lead_under_tuned", -40, 4.0, "loses", "tuned"),
        row("spend_down", 2, "lead", 20, 4.0, "too strong"),
        row("debt", 3, "lead", -24, 4.0, "loses"),
        row("debt", 3, "lead_under_tuned", 42, 4.0, "seldom arises", "tuned"),
    ]
    advice, gains = map(plain, say.summary_findings(frame(rows), TERMS))
    assert advice == "For expert bots, loans are seldom needed with 2 players; avoid loans with 3."
    assert figures_in(gains) == {3: -24}
