"""Recorded games: when each card is gained and visited, with which others, and where to see it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np
import polars as pl

from analysis.lab.experiment import RECORDED_GAMES
from analysis.lab.questions import Lab
from analysis.lab.sizes import ORDINARY_PLAY
from sim.games.table import Table
from sim.play.batch import Batch, Results
from sim.play.recording import move_rows

GAINED, VISITED = "gained", "visited"
PARTNERS, LEAST_GAP, LEAST_ERRORS = 3, 0.1, 4  # so many errors, as every pair of cards is tried


@dataclass(frozen=True)
class Partner:
    card: str
    with_it: float  # the share of its users, or owners if it has no action, who use the partner too
    without: float


@dataclass(frozen=True, eq=False)
class Sample:
    batch: Batch
    deeds: pl.DataFrame  # game, step, round, seat, card, deed
    in_play: pl.DataFrame  # a row for each game, and a column for each card
    rounds: int

    def by_round(self, card: str, deed: str) -> list[float]:
        """How often, for each game in which the card came up."""
        rounds = self.deeds.filter(card=card, deed=deed)["round"].to_numpy()
        counts = np.bincount(np.minimum(rounds, self.rounds), minlength=self.rounds + 1)[1:]
        return list(counts / max(int(self.in_play[card].sum()), 1))

    def partners(self) -> dict[str, list[Partner]]:
        """Only games in which both cards came up count."""
        table, ids = self.batch.table, self.in_play.columns
        its_deed = pl.col("deed") == pl.col("card").replace_strict(
            {c.id: VISITED if c.action else GAINED for c in table.cards}
        )
        did = self.deeds.filter(its_deed).select(
            pl.col("game") * table.players + pl.col("seat"), pl.col("card").cast(pl.Enum(ids)).to_physical()
        )
        could = self.in_play.to_numpy().repeat(table.players, axis=0).astype(float)
        has = np.zeros(could.shape)
        has[did["game"].to_numpy(), did["card"].to_numpy()] = 1
        has *= could
        sizes = [np.maximum(group.T @ could, 1) for group in (has, could - has)]
        with_it, without = has.T @ has / sizes[0], (could - has).T @ has / sizes[1]
        errors = (with_it - without) / np.sqrt((1 / sizes[0] + 1 / sizes[1]) / 4)
        is_clear = (errors > LEAST_ERRORS) & (with_it - without > LEAST_GAP) & ~np.eye(len(ids), dtype=bool)
        return {
            card: [
                Partner(ids[other], with_it[row, other], without[row, other])
                for other in np.argsort(-errors[row], kind="stable")
                if is_clear[row, other]
            ][:PARTNERS]
            for row, card in enumerate(ids)
        }

    def examples(self, cards: Iterable[str]) -> dict[str, tuple[int, int]]:
        """A game and a step for each card: of a visit, or else of its gain. Few games serve many cards."""
        deeds = self.deeds.filter(pl.col("card").is_in(list(cards)))
        deeds = deeds.filter(pl.col("deed") == pl.col("deed").max().over("card")).unique(
            ["game", "card"], keep="first", maintain_order=True
        )
        found: dict[str, tuple[int, int]] = {}
        while deeds.height:
            game = deeds.group_by("game").len().sort("len", "game", descending=[True, False])["game"][0]
            found |= {
                card: (game, step) for card, step in deeds.filter(game=game).select("card", "step").rows()
            }
            deeds = deeds.filter(~pl.col("card").is_in(list(found)))
        return found

    def game(self, number: int) -> Batch:
        return replace(self.batch, first_game=number, games=1, record=False)


def sample_at(lab: Lab, table: Table) -> Sample:
    games, settings = ORDINARY_PLAY.deals(lab.settings), lab.settings
    batch = Batch(table, settings.lineup(table), settings.seed, 0, games, with_cards=True, record=True)
    parts, deeds, in_play, rounds = batch.split(RECORDED_GAMES // 5), [], [], []
    for part, results in zip(parts, lab.runner.map(parts), strict=True):
        deeds.append(_deeds(part, results))
        in_play.append(results.cards["appeared_round"] > 0)
        rounds.append(results.games["rounds"][0])
    shown = pl.DataFrame(np.concatenate(in_play), [card.id for card in table.cards], orient="row")
    return Sample(batch, pl.concat(deeds), shown, int(np.quantile(np.concatenate(rounds), 0.95)))


def _deeds(batch: Batch, results: Results) -> pl.DataFrame:
    moves = move_rows(batch, results).with_columns(pl.col("card", "at").cast(pl.String))
    visit = pl.when(pl.col("kind") == "use").then("card").when("is_action").then("at")
    gain = pl.when(pl.col("kind").is_in(["build", "buy"])).then("card")
    deeds = (
        moves.select("game", "step", "round", "seat", card=card, deed=pl.lit(deed))
        for deed, card in ((GAINED, gain), (VISITED, visit))
    )
    return pl.concat(deeds).filter(pl.col("card").is_in([card.id for card in batch.table.cards]))
