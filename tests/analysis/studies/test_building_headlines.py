"""The building summary against generated findings, with reversals, missing cards, ties and solo play."""

import random
import re

import polars as pl
import pytest

from analysis.report.document import plain
from analysis.studies.buildings.write.card_pages import standing_sentence
from analysis.studies.buildings.write.headlines import headlines
from analysis.studies.buildings.write.reading import Reading
from sim.contract import Card

SHOWN_BY = {
    "must-have": ("banned_win_share", [0.02, 0.02, 0.05], "too strong", "a must-have"),
    "too good a deal": ("deal_gain", [30.0, 30.0, 45.0], "too strong", "too good a deal"),
    "dead": ("visits_per_round", [0.0, 0.005, 0.005], "too weak", "dead"),
    "bad deal": ("deal_gain", [-12.0, -12.0, -40.0], "too weak", "a bad deal"),
}
BLANK = dict.fromkeys(("verdict", "role", "finding", "sure", "way", "change")) | {"bot": "tuned"}
ROOM = 250


def generated(seed):
    draw = random.Random(seed)
    counts, has_changes = draw.choice([[1], [2], [2, 3, 4, 5], [2, 4, 5]]), draw.random() < 0.5
    cards = [
        Card(i, f"c{i}", f"Card{i}x", "buildings", "", "", draw.random() < 0.2, 5, 5, "", "price", "value")
        for i in range(draw.choice([1, 4, 40]))
    ]
    rows = []
    for card in cards:
        for players in draw.sample(counts, draw.randint(1, len(counts))):
            fault, is_sure = draw.choice([*SHOWN_BY, *[None] * 6]), draw.random() < 0.8
            verdict = "fair" if not fault else SHOWN_BY[fault][2] if is_sure else "too close to call"
            row = BLANK | {"subject": card.id, "players": players, "estimate": 1.0, "low": 0.0, "high": 2.0}
            rows.append(row | {"measure": "worth", "verdict": verdict})
            if fault:
                measure, figures, *_ = SHOWN_BY[fault]
                shown = {
                    "measure": measure,
                    "estimate": draw.choice(figures),
                    "finding": fault,
                    "sure": is_sure,
                }
                rows.append(row | shown | {"way": draw.choice(["build", "buy"])})
        if has_changes and (sure := [row for row in rows if row["subject"] == card.id and row["sure"]]):
            change = draw.choice(["none found", f"its number from {card.index} to 99"])
            figure = None if change == "none found" else 0.2
            rows.append(sure[0] | BLANK | {"measure": "after_change", "estimate": figure, "change": change})
    schema = {"finding": str, "sure": bool, "way": str, "change": str, "role": str}
    return Reading(
        pl.DataFrame(rows, schema_overrides=schema, infer_schema_length=None), cards, "francs"
    ), rows


def counts_in(text):
    first, *_, last = numbers = [int(number) for number in re.findall(r"\d", text)] * 2
    return set(range(first, last + 1) if " to " in text else numbers)


@pytest.mark.parametrize("seed", range(0, 200, 20))
def test_every_headline_agrees_with_its_rows(seed):
    for reading, rows in map(generated, range(seed, seed + 20)):
        texts = [plain(text) for text in headlines(reading, [], ROOM)]
        assert sum(len(text.split()) + 1 for text in texts) <= ROOM and len(texts[0].split()) <= 35
        faulty = {row["subject"] for row in rows if row["sure"]}
        assert ("none is shown" in texts[0]) == (not faulty)
        close = len({row["subject"] for row in rows if row["verdict"] == "too close to call"})
        if close and not faulty:
            assert texts[0].endswith(f", but {close} {'is' if close == 1 else 'are'} too close to call.")
        printed = {subject for subject, card in reading.cards.items() if not card.stand_in}
        if faulty and 0 < len(printed) < len(reading.cards):
            assert f"printed text is known: {len(printed & faulty) or 'none'}." in texts[0]
        opening = re.split(r"\d+ cards?, ", texts[0])[1].replace("at one player", "").split(", with")[0]
        counted = sum(map(int, re.findall(r"\b(\d+) (?:is|are) too [sw]", opening)))
        assert counted + len(re.findall(r"Card\d+x", opening)) == len(faulty)
        named = check_faults(reading, rows, texts[1:])
        left = re.search(r"(\d+) more faulty", texts[-1])
        assert len(named & faulty) + int(left[1] if left else 0) == len(faulty)


def check_faults(reading, rows, texts):
    named = set()
    for text in texts:
        pattern = r"Card(\d+)x( \(stand-in\))? (?:is (probably )?([a-z -]+?) )?with ([^:.]+) players?([^.]*)"
        for index, stand_in, probably, called, counts, rest in re.findall(pattern, text):
            (fault,) = [name for name, about in SHOWN_BY.items() if about[3] == (called or "dead")]
            own = [row for row in rows if row["subject"] == f"c{index}"]
            shown = [row for row in own if row["finding"] == fault and row["sure"] == (not probably)]
            assert counts_in(counts) == {row["players"] for row in shown}
            assert bool(stand_in) == reading.cards[f"c{index}"].stand_in
            if fault.endswith("deal"):
                worst = max(abs(row["estimate"]) for row in shown)
                assert f"{'loses' if fault == 'bad deal' else 'gains'} {worst:.0f} francs" in rest
            for change in (row["change"] for row in own if row["change"] and not probably):
                assert (change if change != "none found" else "change was found") in text
            named.add(f"c{index}")
    return named


@pytest.mark.parametrize("seed", range(5))
def test_a_card_s_page_gives_each_player_count_its_own_verdict(seed):
    for reading, rows in map(generated, range(10 * seed, 10 * seed + 10)):
        for subject in reading.cards:
            verdicts = {
                row["players"]: row["verdict"] for row in rows if row["subject"] == subject and row["verdict"]
            }
            sentence = standing_sentence(reading, subject)
            parts = re.findall(r"(fair|too [a-z ]+?|not in the game) with (.+?) players?", sentence)
            said = {players: verdict for verdict, counts in parts for players in counts_in(counts)}
            assert said == {players: verdicts.get(players, "not in the game") for players in reading.players}
