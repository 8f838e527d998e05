"""The tournament: the ranking at each player count, and every pairing."""

from collections.abc import Sequence

from analysis.experiments.tournament import REFERENCE, Tournament
from analysis.report import figures
from analysis.report.document import Block, Bullets, Column, DataTable, Paragraph, Section, Strong, Text
from analysis.studies.shared.findings import Row, frame_of
from analysis.studies.shared.parts import DEALS, INTERVAL, PLAYERS, VERDICT, Part, finding_cells, ranged
from analysis.studies.shared.phrases import share_text, title_of
from analysis.studies.strategies.results import Rankings, Standings, named_leaders
from sim.wording import listed

METHOD = (
    "One seat of each entrant plays a field of each other entrant, from every seat of the same deals. A's "
    "edge on B is half the difference between what one A wins among Bs and what one B wins among As. The "
    "ranking is by each entrant's edge on the strongest mix of entrants, the one on which nobody has an edge "
    "(Nash averaging). So entering a strategy twice, or a weak one many times, changes nobody's figure. "
    "Intervals come from ranking again many times, with the deals reweighted at random."
)


def standings_part(standings: Standings) -> Part:
    rankings = standings.rankings
    blocks = _ranking_blocks(next(iter(rankings)), standings.edges, standings.shares)
    sections = [
        Section("Which strategy is best", blocks, id="ranking"),
        Section("Every pairing", _pairing_blocks(standings.pairings), id="pairings", folded=True),
    ]
    limit = (
        "A strategy is as good as the bot that plays it, and a field is one strategy in every other seat. "
        "Mixed tables were not played."
    )
    headlines = [_best_headline(rankings, standings.main), _benchmark_headline(rankings)]
    return Part(headlines, sections, limits=[limit])


def _best_headline(rankings: Rankings, main: Tournament) -> Text:
    leaders = {tournament.table.players: named_leaders(ranking) for tournament, ranking in rankings.items()}
    counts: dict[tuple[str, ...], list[int]] = {}
    for players, names in leaders.items():
        counts.setdefault(tuple(sorted(names)), []).append(players)
    spans: list[str | Strong] = []
    for group, players_with in counts.items():
        opening = f"With {listed(players_with, 'or')} players "
        if len(group) == 1:
            spans += [f"{opening}the best named strategy is ", Strong(title_of(group[0])), ". "]
        else:
            spans.append(f"{opening}the best named strategy is too close to call: ")
            for name, mark in zip(group, [*[", "] * (len(group) - 2), " or ", ". "], strict=True):
                spans += [Strong(title_of(name)), mark]
    if len(counts) > 1 and not set.intersection(*map(set, leaders.values())):
        spans.insert(0, "The best strategy changes with the number of players. ")
    ranking = rankings[main]
    last = [name for name in ranking.order() if name != REFERENCE][-1]
    if last not in named_leaders(ranking):
        spans.append(
            f"With {main.table.players} players {title_of(last)} comes last: among all-round bots it wins "
            f"{share_text(main.win_share(last, REFERENCE))}."
        )
    return spans


def _benchmark_headline(rankings: Rankings) -> Text:
    """The best named strategy against the all-round bot, at the table where it does best."""

    def share_of_fair(tournament: Tournament) -> float:
        best = named_leaders(rankings[tournament])[0]
        return tournament.win_share(best, REFERENCE).value * tournament.table.players

    ahead = [each for each, ranking in rankings.items() if REFERENCE not in ranking.leaders()]
    alone = [each for each, ranking in rankings.items() if ranking.leaders() == [REFERENCE]]
    tournament = max(ahead or rankings, key=share_of_fair)
    best, players = named_leaders(rankings[tournament])[0], tournament.table.players
    if ahead:
        counts = listed((each.table.players for each in ahead), "or")
        opening = f"With {counts} players a named strategy ranks above the all-round bot, tuned."
    elif len(alone) == len(rankings):
        opening = "Staying flexible pays: the all-round bot, tuned, ranks above every named strategy."
    else:
        opening = "No named strategy clearly ranks above the all-round bot, tuned."
    return (
        f"{opening} The best case for one is with {players} players, where a lone {title_of(best)} "
        f"player among tuned bots wins "
        f"{share_text(tournament.win_share(best, REFERENCE))}; an even share is {1 / players:.0%}."
    )


def _ranking_blocks(tournament: Tournament, edges: Sequence[Row], shares: Sequence[Row]) -> list[Block]:
    frame = frame_of(
        edge
        | {key: 100 * edge[key] for key in ("estimate", *INTERVAL)}
        | finding_cells("share", share)
        | {"name": title_of(edge["subject"])}
        for edge, share in zip(edges, shares, strict=True)
    )
    axis = "Gap to the best, in wins per 100 games"
    if frame["players"].n_unique() > 1:
        caption = "Higher is better, and 0 is the best. Where two bands overlap, the order may be chance."
        figure = figures.lines(
            frame, "The ranking by player count", x="players", x_axis="Players", axis=axis, series="name",
            caption=caption,
        )  # fmt: skip
    else:
        figure = figures.ranked(frame, "The ranking", label="name", axis=axis)
    columns = [
        PLAYERS,
        Column("name", "Strategy"),
        Column(
            "place", "Place", "d", ("best_place", "worst_place"), about="With the range that chance allows."
        ),
        VERDICT,
        Column(
            "estimate", "Gap to the best", "+.1f", INTERVAL, about="In wins per 100 games; 0 is the best."
        ),
        ranged(
            "share",
            "Wins among tuned bots",
            ".1%",
            "An even share is one game in as many as there are players.",
        ),
        DEALS,
    ]
    described: list[Text] = [
        [Strong(title_of(name)), f": {policy.description}" if policy.description else ""]
        for name, policy in tournament.policies.items()
    ]
    caption = "The all-round bot, tuned, is the benchmark. The verdicts compare the named strategies."
    return [
        figure,
        Bullets(described),
        DataTable("Ranking", frame, columns, caption),
        Section("How the ranking is made", [Paragraph(METHOD)], folded=True),
    ]


def _pairing_blocks(pairings: Sequence[Row]) -> list[Block]:
    frame = frame_of(
        row | {"one": title_of(row["subject"]), "rest": title_of(row["field"])} for row in pairings
    )
    maps = [
        figures.heat_map(
            part, f"Pairings with {players} players", row="one", column="rest", centre=1 / players,
            format=".0%", axis="The one seat's share of the wins", row_axis="One seat plays",
            column_axis="All other seats play",
        )
        for (players,), part in frame.group_by("players", maintain_order=True)
    ]  # fmt: skip
    columns = [
        PLAYERS,
        Column("one", "One seat plays"),
        Column("rest", "All others play"),
        Column("estimate", "The one seat wins", ".1%", INTERVAL),
        DEALS,
    ]
    return [*maps, DataTable("Pairings", frame.filter(frame["subject"] != frame["field"]), columns)]
