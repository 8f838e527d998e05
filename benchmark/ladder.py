"""How strong the bots are: the table in docs/bots.md."""

from analysis.lab.matches import Match, against_field, match_of
from analysis.stats.estimates import Estimate, mean_of
from benchmark.measuring import SUBJECTS, show
from sim.games.table import Table
from sim.inputs.policy_files import load_policy
from sim.play.batch import play

# By the bot in one seat and that in all the others. Full depth plays eight times as many.
GAMES = {
    ("greedy", "random"): 2000,
    ("tuned", "greedy"): 2000,
    ("expert", "tuned"): 4000,
    ("master", "expert"): 1000,
    ("rollout", "tuned"): 200,
}
SCORED_GAMES = 1000


def one_seat(table: Table, bot: str, field: str, games: int) -> Match:
    batch = against_field(
        table, load_policy(bot, table), load_policy(field, table), games // table.players, 0
    )
    return match_of(batch, [play(batch)])


def _share(wins: Estimate) -> str:
    return f"{wins.value:.0%} ± {100 * wins.margin:.0f}"


def ladder(full: bool) -> None:
    scale = 8 if full else 1
    tables = {
        f"{subject.title}, {players}": Table(subject.table().rulebook, players)
        for subject in SUBJECTS
        for players in (2, 4)
    }
    rows = []
    for (bot, field), games in GAMES.items():
        wins = [mean_of(one_seat(table, bot, field, scale * games).wins) for table in tables.values()]
        rows.append([f"`{bot}` among `{field}`", *map(_share, wins)])
    matches = [one_seat(table, "expert", "expert", scale * SCORED_GAMES) for table in tables.values()]
    scores = [mean_of(match.winning_scores) for match in matches]
    rows.append(["Winning score among `expert`", *(f"{one.value:.0f} ± {one.margin:.1f}" for one in scores)])
    show(["Players", *tables], rows, "The wins of one seat, with 95% intervals. The seats rotate.")
