"""The tournament: the ranking at each player count, and every pairing."""

from collections.abc import Collection, Iterator, Sequence

from analysis.lab.experiment import Experiment
from analysis.lab.tournament import REFERENCE, Tournament, entrants
from analysis.lab.tournament_play import play_tournaments
from analysis.lab.trial import BASELINE
from analysis.stats.ranking import Ranking
from analysis.stats.verdicts import TOO_CLOSE, TOO_FEW_DEALS
from analysis.studies.shared.findings import Row, share_finding
from analysis.studies.strategies.results import BEHIND, BENCHMARK, BEST, Standings
from analysis.studies.strategies.sizes import Sizes

FIRST_DEALS_FOR_TARGET = 100


def play_pairings(experiment: Experiment, sizes: Sizes) -> list[Tournament]:
    settings = experiment.settings
    tournaments = [
        Tournament(
            table,
            [settings.adapt(one, table) for one in entrants(table, settings.policies, settings.only)],
            settings.seed,
        )
        for table in sizes.tables
    ]
    target = settings.target_error / 100 if settings.target_error else None
    deals = {each: FIRST_DEALS_FOR_TARGET if target else sizes.side_deals(each.table) for each in tournaments}
    play_tournaments(experiment, deals, target)
    if target is None:
        experiment.play_all(
            {
                trial: {BASELINE: sizes.deals(each.table)}
                for each in tournaments
                for pair, trial in each.trials.items()
                if REFERENCE in pair
            }
        )
    return tournaments


def standings_of(tournaments: Sequence[Tournament]) -> Standings:
    rankings = {tournament: tournament.ranking() for tournament in tournaments}
    edges = [_edge_row(each, ranking, name) for each, ranking in rankings.items() for name in ranking.order()]
    shares = [row for each, ranking in rankings.items() for row in _share_rows(each, ranking)]
    pairings = [row for tournament, ranking in rankings.items() for row in _pairing_rows(tournament, ranking)]
    return Standings(tournaments[0].policies, edges, shares, pairings)


def _verdict(name: str, leaders: Collection[str]) -> str:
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
        "verdict": _verdict(name, ranking.leaders(set(ranking.names) - {REFERENCE})),
        "place": place,
        "best_place": best,
        "worst_place": worst,
    }


def _share_rows(tournament: Tournament, ranking: Ranking) -> Iterator[Row]:
    """Their verdicts compare these shares, as a strategy may do well alone and badly when all play it."""
    shares = {name: tournament.win_share(name, REFERENCE) for name in ranking.order()}
    named = {name: share for name, share in shares.items() if name != REFERENCE}
    best = max(named.values(), key=lambda share: share.value)
    is_sure = tournament.deals not in TOO_FEW_DEALS
    leaders = [name for name, share in named.items() if not (is_sure and (best - share).low > 0)]
    for name, share in shares.items():
        row = share_finding(name, tournament.table.players, "win_share", share, _verdict(name, leaders))
        yield row | {"deals": tournament.deals_of(name, REFERENCE), "field": REFERENCE}


def _pairing_rows(tournament: Tournament, ranking: Ranking) -> list[Row]:
    return [
        share_finding(seat, tournament.table.players, "pairing_win_share", tournament.win_share(seat, field))
        | {"deals": tournament.deals_of(seat, field), "field": field}
        for seat in ranking.order()
        for field in ranking.order()
    ]
