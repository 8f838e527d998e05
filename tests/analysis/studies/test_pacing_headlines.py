"""Each sentence of the pacing study's summary, read back and checked against the rows of the findings."""

import re

import numpy as np
import polars as pl
import pytest

from analysis.report.document import plain
from analysis.studies.pacing.write.headlines import caveat, headlines
from analysis.studies.pacing.write.reading import Reading

KINDS = {"use": "visits", "build": "building", "buy": "buying"}
NOUNS = {"visits": "use", "builds": "build", "purchases": "buy"}
FIRSTS = {"first_ships": "first ship", "first_steel": "first steel"}
COUNTS = r" with ((?:\d, )*(?:\d or )?\d)(?![\d%]|\.\d)"


def generated(seed):
    """Each player count is drawn by itself, so counts disagree. Coarse numbers make ties."""
    random, rows = np.random.default_rng(seed), []
    judges = ["score", "outlook"][: random.choice([1, 2, 2])]

    def add(measure, subject, estimate, margin=0.0, verdict=None, name=None):
        figures = {"estimate": estimate, "low": estimate - margin, "high": estimate + margin}
        rows.append(
            {"subject": subject, "players": players, "measure": measure, "verdict": verdict, "name": name}
            | {key: float(value) for key, value in figures.items()}
        )

    def add_gap(measure, subject, gap, margin, words=("more", "less"), name=None):
        add(
            measure,
            subject,
            gap,
            margin,
            words[int(gap < 0)] if abs(gap) > margin else "too close to call",
            name,
        )

    for players in random.choice([1, 2, 3, 4, 5], random.integers(1, 6), replace=False).tolist():
        length, group = random.choice([10, 20]), "winner_" * (players > 1)
        for stage in range(10, 101, 10):
            add("round", f"stage_{stage}", length * stage / 100)
            add("mean_score", f"stage_{stage}", stage * players - 60)
        add(f"{group}score", "game", 100)
        for kind, name in KINDS.items():
            add(f"{group}points", kind, random.choice([-20, 0, 5, 60, 60, 98]), name=name)
        for card in ("Mill", "Quay"):
            add(f"{group}card_points", card.lower(), random.choice([2, 30, 40]), name=card)
        milestones = FIRSTS | {f"buy_{number}": "purchase" for number in (1, 2, 3)}
        for subject, name in milestones.items():
            add(f"{group}milestone_share", subject, random.choice([0.2, 0.9, 1]), name=name)
            add(f"{group}milestone_round", subject, random.integers(1, length), name=name)
        if players == 1:
            continue
        for judge in judges:
            add(
                f"leader_wins_by_{judge}",
                "stage_50",
                random.integers(3, 7) / 10,
                random.integers(1, 9) / 100 - 1e-4,
            )
            add(f"decided_by_{judge}", "game", random.choice([0.3, 0.8, 1]), random.choice([0, 0.1]))
            add(f"late_lead_changes_by_{judge}", "game", random.integers(0, 3) / 2)
        if "outlook" in judges:
            add_gap("outlook_edge", "game", random.choice([-0.1, 0, 0.1, 0.2]), 0.05, ("better", "worse"))
        for kind, name in KINDS.items():
            add_gap("extra_moves", kind, random.integers(-2, 3) / 2, 0.7, name=name)
            add_gap(
                "extra_points", kind, random.choice([-5, 2, 10, 10, 20]), random.choice([1, 12]), name=name
            )
    return pl.DataFrame(rows, infer_schema_length=None).sample(fraction=1, shuffle=True, seed=seed)


class Table:
    def __init__(self, findings):
        self.all = findings.to_dicts()
        self.counts = sorted({row["players"] for row in self.all})
        self.contests = [players for players in self.counts if players > 1]
        self.main = next(players for players in (4, 3, 5, 2, 1) if players in self.counts)
        self.verdicts = {
            row["players"]: row["verdict"] for row in self.all if row["measure"] == "outlook_edge"
        }

    def rows(self, measure, players):
        return {
            row["subject"]: row for row in self.all if (row["measure"], row["players"]) == (measure, players)
        }

    def values(self, measure, players):
        return {subject: row["estimate"] for subject, row in self.rows(measure, players).items()}

    def winners(self, measure, players=None):
        players = players or self.main
        return self.values("winner_" * (players > 1) + measure, players)

    def said(self, sentence, claim):
        """What the sentence claims for each player count. It must cover them all, and each once."""
        found = re.findall(f"({claim})(?: of games| times)?{COUNTS}", sentence)
        claims = [(int(players), text) for text, counts in found for players in re.findall(r"\d", counts)]
        assert sorted(players for players, _ in claims) == self.contests
        return claims


def sentence_with(sentences, words, is_due=True):
    found = [sentence for sentence in sentences if words in sentence]
    assert len(found) == bool(is_due), words
    return found


def check_lead(sentences, table):
    for judge, words, is_due in (
        ("score", "half-time leader on score", table.contests),
        ("outlook", "half-time favourite", table.verdicts),
    ):
        for sentence in sentence_with(sentences, words, is_due):
            for players, share in table.said(sentence, r"\d+%"):
                assert share == f"{table.values(f'leader_wins_by_{judge}', players)['stage_50']:.0%}"
    halves = {players: table.rows("leader_wins_by_score", players)["stage_50"] for players in table.contests}
    level = [players for players, row in halves.items() if row["low"] <= 1 / players]
    for sentence in sentence_with(sentences, "not clearly above chance", level):
        assert [int(number) for number in re.findall(r"\d", sentence.split(". With")[1])] == level
    words = {"better": "a better", "worse": "a worse", "too close to call": "no clearly better"}
    for sentence in sentence_with(sentences, "that bot is", table.verdicts):
        guides = {players: f"{words[one]} guide than the score" for players, one in table.verdicts.items()}
        if len(set(guides.values())) == 1:
            assert sentence.endswith(f"that bot is {guides.popitem()[1]}.")
        else:
            assert (
                dict(table.said(sentence, f"(?:{'|'.join(words.values())}) guide than the score")) == guides
            )
    trusted = table.verdicts and "worse" not in table.verdicts.values()
    judge, leader = ("outlook", "favourite") if trusted else ("score", "leader on score")
    for sentence in sentence_with(sentences, f"decided, in that the {leader} wins 80%", table.contests):
        for players, when in table.said(sentence, r"after round \d+ of \d+|only in its last tenth"):
            share = table.values(f"decided_by_{judge}", players)["game"]
            length = table.values("round", players)["stage_100"]
            early = f"after round {share * length:.0f} of {length:.0f}"
            assert when == ("only in its last tenth" if share == 1 else early)
    for sentence in sentence_with(sentences, f"the {leader} changes", table.contests):
        for players, changes in table.said(sentence, r"\d\.\d"):
            assert float(changes) == table.values(f"late_lead_changes_by_{judge}", players)["game"]
    for sentence in sentence_with(sentences, "Solo play has no lead", 1 in table.counts):
        assert "-10 francs at half-time, and ends at 40" in sentence


def check_points(sentences, table):
    def large(players=None):
        return {kind: points for kind, points in table.winners("points", players).items() if points > 10}

    for sentence in sentence_with(sentences, "scores 100 francs", large()):
        assert ("nearly all" in sentence) == (list(large().values()) == [98])
        gains = re.findall(r"(\d+) from (\w+)", sentence.replace("nearly all", "98"))
        said = {name: int(points) for points, name in gains}
        assert said.items() <= {KINDS[kind]: points for kind, points in large().items()}.items()
        assert list(said.values()) == sorted(large().values(), reverse=True)[:2]
        cards, named = table.winners("card_points"), re.findall(r"(\w+) brings most: (\d+)", sentence)
        assert len(named) == (max(cards.values()) > 10)
        assert all(cards[name.lower()] == int(points) == max(cards.values()) for name, points in named)
    has_several = any(len(large(players)) > 1 for players in table.contests)
    for sentence in sentence_with(sentences, "margin comes chiefly", has_several):
        for players, source in table.said(sentence, r"from no clear source|from \w+(?: or \w+)?"):
            extras = list(table.rows("extra_points", players).values())
            tops = [row for row in extras if row["estimate"] == max(one["estimate"] for one in extras)]
            allowed = set()
            for top in tops:
                level = sorted(row["name"] for row in extras if row["high"] >= top["low"])
                allowed.add(" or ".join(level) if top["low"] > 0 and len(level) < 3 else "no clear source")
            assert source.removeprefix("from ") in allowed
    clear = {kind: gap for kind, gap in table.values("extra_moves", table.main).items() if abs(gap) > 0.7}
    for sentence in sentence_with(sentences, "than another player's", clear):
        said = re.findall(r"(\d\.\d) (more|fewer) (\w+)", sentence)
        assert {NOUNS[noun]: float(gap) * (1 if way == "more" else -1) for gap, way, noun in said} == clear
    check_milestones(sentences, table, is_by_buying=list(large()) == ["buy"])


def check_milestones(sentences, table, is_by_buying):
    shares = table.winners("milestone_share")
    usual = {key: number for key, number in table.winners("milestone_round").items() if shares[key] >= 0.5}
    purchases = sorted(number for key, number in usual.items() if key.startswith("buy_"))
    tells_purchases = is_by_buying and len(purchases) > 1
    for sentence in sentence_with(sentences, "buys in rounds", tells_purchases):
        length = table.values("round", table.main)["stage_100"]
        assert [int(number) for number in re.findall(r"\d+", sentence.split("buys")[1])] == [
            *purchases,
            length,
        ]
    firsts = {FIRSTS[key]: number for key, number in usual.items() if key in FIRSTS}
    for sentence in sentence_with(sentences, "gets the first", firsts and not tells_purchases):
        said = {
            name: int(number) for name, number in re.findall(r"(first \w+) in (?:round )?(\d+)", sentence)
        }
        assert said == firsts and list(said.values()) == sorted(said.values())


def test_every_headline_agrees_with_its_rows():
    everything = ""
    for seed in range(200):
        findings = generated(seed)
        reading, table = Reading(findings, "francs", list(FIRSTS)), Table(findings)
        sentences = [plain(text) for text in headlines(reading)]
        check_lead(sentences, table)
        check_points(sentences, table)
        text = " ".join(sentences)
        scopes = set(re.findall(r"With \d players a winner|In solo play", text))
        assert scopes <= {"In solo play" if table.main == 1 else f"With {table.main} players a winner"}
        assert len(sentences[0].split()) <= 35 and len(text.split()) <= 270 and "_" not in text
        margins = [
            100 * (row["high"] - row["estimate"]) for row in table.all if "leader_wins" in row["measure"]
        ]
        said = [int(number) for number in re.findall(r"up to (\d+) in 100", plain(caveat(reading)))]
        assert said == pytest.approx(sorted(margins)[-1:], abs=0.1)
        judge = "outlook" if "the favourite wins" in text else "score"
        doubts = [
            round((row["high"] - row["estimate"]) * table.values("round", row["players"])["stage_100"])
            for row in table.all
            if row["measure"] == f"decided_by_{judge}" and row["high"] > row["estimate"]
        ]
        said = [int(number) for number in re.findall(r"round by up to (\d+)", plain(caveat(reading)))]
        assert said == sorted(doubts)[-1:]
        everything += text
    rare = [
        "In solo play",
        "buys in rounds",
        "a worse guide",
        "no clear source",
        "building or visits",
        "fewer",
        "nearly all",
        "above chance",
    ]
    assert [words for words in rare if words not in everything] == []
