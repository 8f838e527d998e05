"""Lists policies and weights in the manual: `python -m analysis.report.weight_tables docs/weights.md`."""

import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

from sim.bots.weights import weights_of
from sim.games import GAMES, definition_of
from sim.games.table import Table
from sim.inputs.policy_files import load_policy, shipped_policies
from sim.inputs.rulebooks import load_rulebook
from sim.storage.folders import write_atomically

MARK = "<!-- The rest is written by: python -m analysis.report.weight_tables docs/weights.md -->"


def updated(page: str) -> str:
    """The page, with everything after the mark written again."""
    return "\n\n".join([page.partition(MARK)[0].rstrip(), MARK, *map(_game_section, GAMES)]) + "\n"


def _game_section(game: str) -> str:
    definition = definition_of(game)
    table = Table(load_rulebook(game), definition.player_counts[-1])
    policies = {name: load_policy(name, table) for name in shipped_policies(game)}
    policy_rows = [
        (f"`{name}`", policy.description, ", ".join(f"`{key}`" for key in sorted(policy.held)))
        for name, policy in policies.items()
    ]
    weight_rows = [
        (f"`{name}`", f"{w.default:g}", f"{w.low:g} to {w.high:g}", f"{w.step:g}", w.about)
        for name, w in weights_of(definition.heuristic.weights).items()
    ]
    return "\n\n".join(
        [
            f"## {definition.title}'s policies",
            _table(("Policy", "How it plays", "Holds"), policy_rows),
            f"## {definition.title}'s weights",
            _table(("Weight", "Default", "Range", "Step", "Meaning"), weight_rows),
        ]
    )


def _table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join(f"| {' | '.join(map(_cell, line))} |" for line in lines)


def _cell(text: str) -> str:
    return " ".join(text.split()).replace("|", "\\|")


if __name__ == "__main__":
    path = Path(sys.argv[1])
    write_atomically(path, updated(path.read_text(encoding="utf-8")))
