"""The summary's sentences, from the findings alone."""

import math
from collections.abc import Iterator, Mapping

from analysis.report.cells import shown
from analysis.report.document import Link, Text
from analysis.stats.verdicts import TOO_CLOSE
from analysis.studies.pacing.results import (
    BETTER,
    DECISIVE,
    GAME,
    HALF_TIME,
    OUTLOOK,
    SCORE,
    STAGES,
    WORSE,
    stage_subject,
)
from analysis.studies.pacing.write.reading import LEADERS, Reading
from analysis.studies.shared.findings import Row
from analysis.studies.shared.phrases import MOST_NAMED
from analysis.studies.shared.play_names import LESS, MORE, MOVE_NOUNS
from sim.wording import listed

USUAL = 0.5  # a milestone that fewer players reach has no usual round
NEARLY_ALL = 0.05  # how far a source may be from the whole score
NO_SOURCE = "from no clear source"
GUIDES = {BETTER: "a better", WORSE: "a worse", TOO_CLOSE: "no clearly better"}


def headlines(reading: Reading) -> list[Text]:
    on_lead = [*_half_time(reading), _decided(reading), _changes(reading)] if reading.contests else []
    return [*on_lead, *_solo(reading), *_sources(reading), *_winners(reading), *_milestones(reading)]


def by_count(texts: Mapping[int, str]) -> str:
    """Such as "3 with 2 players, and 4 with 3 or 5"."""
    counts: dict[str, list[int]] = {}
    for players, text in texts.items():
        counts.setdefault(text, []).append(players)
    return listed(
        f"{text} with {listed(group, 'or')}{' players' * (not index)}"
        for index, (text, group) in enumerate(counts.items())
    )


def best_judge(reading: Reading) -> str:
    """The outlook, unless the score foretells the winner better at some player count."""
    return SCORE if WORSE in _verdicts(reading).values() else reading.judges[0]


def _verdicts(reading: Reading) -> dict[int, str]:
    rows = (row for players in reading.contests for row in reading.rows("outlook_edge", players).values())
    return {row["players"]: row["verdict"] for row in rows}


def _figures(reading: Reading, measure: str, subject: str, spec: str, unit: str = "") -> str:
    """Only the first has the unit."""
    values = {players: shown(reading.value(measure, players, subject), spec) for players in reading.contests}
    return by_count(values).replace(" with ", f"{unit} with ", 1)


def _half_time(reading: Reading) -> Iterator[Text]:
    def wins(judge: str, unit: str = "") -> str:
        return _figures(reading, f"leader_wins_by_{judge}", stage_subject(HALF_TIME), ".0%", unit)

    level = [
        players
        for players in reading.contests
        if reading.rows(f"leader_wins_by_{SCORE}", players)[stage_subject(HALF_TIME)]["low"] <= 1 / players
    ]
    yield [
        "The ",
        Link("half-time leader", "lead"),
        f" on score wins {wins(SCORE, ' of games')}.",
        f" With {listed(level, 'or')}, not clearly above chance." if level else "",
    ]
    if OUTLOOK in reading.judges:
        guides = {
            players: f"{GUIDES[one]} guide than the score" for players, one in _verdicts(reading).items()
        }
        comparison = by_count(guides) if len(set(guides.values())) > 1 else guides[min(guides)]
        yield (
            f"The half-time favourite, in the eyes of the “expert” bot, wins {wins(OUTLOOK)}. "
            f"Over the whole game that bot is {comparison}."
        )


def _decided(reading: Reading) -> Text:
    judge = best_judge(reading)

    def when(players: int) -> str:
        stage = round(100 * reading.value(f"decided_by_{judge}", players, GAME))
        if stage == STAGES[-1]:
            return "only in its last tenth"
        return f"after round {reading.round_at(players, stage):.0f} of {reading.round_at(players):.0f}"

    return [
        "The game is ",
        Link("decided", "decided"),
        f", in that the {LEADERS[judge]} wins {DECISIVE:.0%} of the time, ",
        f"{by_count({players: when(players) for players in reading.contests})}.",
    ]


def _changes(reading: Reading) -> Text:
    judge = best_judge(reading)
    changes = _figures(reading, f"late_lead_changes_by_{judge}", GAME, ".1f", " times")
    return f"In the second half of a game the {LEADERS[judge]} changes {changes}."


def _solo(reading: Reading) -> Iterator[Text]:
    if 1 in reading.counts:
        half, final = (
            shown(reading.value("mean_score", 1, stage_subject(stage)), ".0f")
            for stage in (HALF_TIME, STAGES[-1])
        )
        yield f"Solo play has no lead. The score is {half} {reading.unit} at half-time, and ends at {final}."


def _scope(players: int) -> str:
    return "In solo play the player" if players == 1 else f"With {players} players a winner"


def _sources(reading: Reading) -> Iterator[Text]:
    players = reading.main_count
    score = reading.of_winners("score", players)[GAME]["estimate"]
    if kinds := reading.sources("points", players)[:2]:
        cards = reading.sources("card_points", players)[:1]
        gains = "chiefly by gaining " + listed(f"{row['estimate']:.0f} from {row['name']}" for row in kinds)
        if len(kinds) == 1 and math.isclose(kinds[0]["estimate"], score, rel_tol=NEARLY_ALL):
            gains = f"all or nearly all from {kinds[0]['name']}"
        yield [
            f"{_scope(players)} ",
            Link("scores", "points"),
            f" {shown(score, '.0f')} {reading.unit}, {gains}",
            *(f". Of the cards, {row['name']} brings most: {row['estimate']:.0f}" for row in cards),
            ".",
        ]


def _winners(reading: Reading) -> Iterator[Text]:
    """Where one kind of move brings all the points, it is no news that it brings the winner's too."""
    players = reading.main_count
    moves = [row for row in reading.rows("extra_moves", players).values() if row["verdict"] in (MORE, LESS)]
    moves.sort(key=lambda row: -abs(row["estimate"]))
    if moves:
        clauses = (
            f"{abs(row['estimate']):.1f} {'more' if row['verdict'] == MORE else 'fewer'} "
            + MOVE_NOUNS[row["subject"]]
            for row in moves[:MOST_NAMED]
        )
        yield [
            f"{_scope(players)}'s ",
            Link("game", "winners"),
            f" has {listed(clauses)} than another player's.",
        ]
    if any(len(reading.sources("points", count)) > 1 for count in reading.contests):
        edges = by_count({count: _edge(reading.rows("extra_points", count)) for count in reading.contests})
        yield f"The winner's margin comes chiefly {edges}."


def _edge(extras: Mapping[str, Row]) -> str:
    """The largest gain, if it is clear, and any other that is not shown to be smaller."""
    largest = max(extras.values(), key=lambda row: row["estimate"], default=None)
    if largest is None or largest["verdict"] != MORE:
        return NO_SOURCE
    names = sorted(row["name"] for row in extras.values() if row["high"] >= largest["low"])
    return f"from {listed(names, 'or')}" if len(names) <= 2 else NO_SOURCE


def _milestones(reading: Reading) -> Iterator[Text]:
    players = reading.main_count
    shares, rounds = (reading.of_winners(f"milestone_{name}", players) for name in ("share", "round"))
    usual = [row for key, row in rounds.items() if shares[key]["estimate"] >= USUAL]
    usual.sort(key=lambda row: row["estimate"])
    purchases = [row for row in usual if row["subject"].startswith("buy_")]
    if len(purchases) > 1 and reading.is_scored_by_buying(players):
        when = f"buys in rounds {listed(format(row['estimate'], '.0f') for row in purchases)}"
    elif firsts := [row for row in usual if row["subject"] in reading.key_milestones]:
        when = "gets " + listed(
            f"the {row['name']} in {'round ' * (row is firsts[0])}{row['estimate']:.0f}" for row in firsts
        )
    else:
        return
    yield [
        f"{_scope(players)} ",
        Link("on average", "milestones"),
        f" {when}, of {reading.round_at(players):.0f} rounds.",
    ]


def caveat(reading: Reading) -> Text:
    rows = [
        reading.rows(f"leader_wins_by_{judge}", players)[stage_subject(HALF_TIME)]
        for players in reading.contests
        for judge in reading.judges
    ]
    margins = list(map(_margin, rows))
    text = "A bot played these games, and people may pace theirs otherwise. "
    if margins:
        text = (
            "The same bot played every seat, and between unequal players a lead may be safer. The half-time "
            f"shares are uncertain by up to {math.ceil(100 * max(margins))} in 100"
        )
        doubt = max(_rounds_in_doubt(reading, players) for players in reading.contests)
        text += f", and the deciding round by up to {doubt}. " if doubt else ". "
    return [text, Link("More limits.", "limits")]


def _margin(row: Row) -> float:
    return float(max(row["high"] - row["estimate"], row["estimate"] - row["low"]))


def _rounds_in_doubt(reading: Reading, players: int) -> int:
    decided = reading.rows(f"decided_by_{best_judge(reading)}", players)[GAME]
    return round(_margin(decided) * reading.round_at(players))
