"""The count of games that did not reach their end, and when it is too high for a verdict."""

from collections import defaultdict
from dataclasses import dataclass, field

from analysis.lab.checkpoints import KEPT_EXAMPLES, Stretch
from sim.contract import Rulebook

MOST_UNFINISHED = 0.01  # of the games
FEWEST_UNDER_ONE_RULEBOOK = 10  # as some are played on only a few deals


@dataclass
class Count:
    games: int = 0
    unfinished: int = 0
    examples: list[str] = field(default_factory=list)
    causes: dict[str, None] = field(default_factory=dict)
    rulebook: Rulebook | None = None  # of the first unfinished game

    @property
    def is_too_high(self) -> bool:
        return self.unfinished > MOST_UNFINISHED * self.games

    def add(self, stretch: Stretch) -> None:
        self.games += stretch.played
        self.unfinished += stretch.unfinished
        batch = stretch.batch
        studied, last = batch.lineup[0].name, batch.lineup[-1].name
        bots = f", {studied} among {last}" if studied != last else ""
        for row, game, status in stretch.examples:
            cause = batch.table.definition.causes[status]
            under = ", as altered for an experiment" if row else ""
            example = f"game {game} of seed {batch.seed}, {batch.table.players} players{bots}{under}, {cause}"
            self.examples = [*self.examples, example][:KEPT_EXAMPLES]
            self.causes[cause], self.rulebook = None, self.rulebook or batch.table.rulebook


class Endings:
    """Kept by player count and by rules too, so that sound tables cannot hide a broken one."""

    def __init__(self) -> None:
        self.total = Count()
        self._by_players: defaultdict[int, Count] = defaultdict(Count)
        self._by_rules: defaultdict[tuple[int, int], Count] = defaultdict(Count)

    def add(self, stretch: Stretch) -> None:
        table = stretch.batch.table
        rules = table.players, hash(table.packed_rules.tobytes())
        for count in (self.total, self._by_players[table.players], self._by_rules[rules]):
            count.add(stretch)

    def too_many(self, compares_rules: bool = False) -> dict[int, Count]:
        """By player count. In a comparison each set of rules has findings of its own, so each must hold."""
        found = {players: count for players, count in self._by_players.items() if count.is_too_high}
        if compares_rules:
            for (players, _), count in sorted(self._by_rules.items(), key=lambda item: item[1].unfinished):
                if count.is_too_high and count.unfinished >= FEWEST_UNDER_ONE_RULEBOOK:
                    found[players] = count
        return dict(sorted(found.items()))
