"""`python -m tests.precompile GAME` compiles what most tests play, so that no test waits for another's."""

import sys

from sim.games.table import Table
from sim.inputs.policy_files import load_policy
from sim.inputs.rulebooks import load_rulebook
from sim.play.batch import Batch, play

if __name__ == "__main__":
    table = Table(load_rulebook(sys.argv[1]), 2)
    for engine in ("compiled", "checked"):
        play(Batch(table, (load_policy("tuned", table),) * 2, 0, 0, 1, engine=engine))
