"""The tournament: the ranking at each player count, and every pairing."""

from analysis.experiments.experiment import Experiment
from analysis.experiments.tournament import REFERENCE, Tournament, entrants
from analysis.experiments.tournament_play import play_tournaments
from analysis.stats.ranking import Ranking
from analysis.stats.verdicts import TOO_CLOSE
from analysis.studies.shared.findings import Row, share_finding
from analysis.studies.strategies.results import BEHIND, BENCHMARK, BEST, Standings, named_leaders
from analysis.studies.strategies.sizes import Sizes

FIRST_DEALS_FOR_TARGET = 100


def play_standings(experiment: Experiment, sizes: Sizes) -> Standings:
    settings = experiment.settings
    tournaments = [
        Tournament(
            table,
            [settings.adapt(one, table.players) for one in entrants(table, settings.policies, settings.only)],
            settings.seed,
        )
        for table in sizes.tables
    ]
    target = settings.target_error / 100 if settings.target_error else None
    deals = {each: FIRST_DEALS_FOR_TARGET if target else sizes.deals(each.table) for each in tournaments}
    play_tournaments(experiment, deals, target)
    rankings = {tournament: tournament.ranking() for tournament in tournaments}
    edges = [_edge_row(each, ranking, name) for each, ranking in rankings.items() for name in ranking.order()]
    shares = [
        _share_row(each, rankings[each], name) for each in tournaments for name in rankings[each].order()
    ]
    pairings = [row for tournament, ranking in rankings.items() for row in _pairing_rows(tournament, ranking)]
    return Standings(rankings, tournaments[sizes.tables.index(sizes.main_table)], edges, shares, pairings)


def _verdict(ranking: Ranking, name: str) -> str:
    leaders = named_leaders(ranking)
    if name == REFERENCE:
        return BENCHMARK
    return BEHIND if name not in leaders else BEST if len(leaders) == 1 else TOO_CLOSE


def _edge_row(tournament: Tournament, ranking: Ranking, name: str) -> Row:
    place, best, worst = ranking.place(name)
    return {
        "subject": name,
        "players": tournament.table.players,
        "measure": "edge",
        **dict(zip(("estimate", "low", "high"), ranking.edge(name), strict=True)),
        "deals": tournament.deals,
        "verdict": _verdict(ranking, name),
        "place": place,
        "best_place": best,
        "worst_place": worst,
    }


def _share_row(tournament: Tournament, ranking: Ranking, name: str) -> Row:
    share, verdict = tournament.win_share(name, REFERENCE), _verdict(ranking, name)
    row = share_finding(name, tournament.table.players, "win_share", share, verdict)
    return row | {"deals": tournament.deals, "field": REFERENCE}


def _pairing_rows(tournament: Tournament, ranking: Ranking) -> list[Row]:
    return [
        share_finding(seat, tournament.table.players, "pairing_win_share", tournament.win_share(seat, field))
        | {"deals": tournament.deals, "field": field}
        for seat in ranking.order()
        for field in ranking.order()
    ]
