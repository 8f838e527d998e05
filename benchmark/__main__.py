"""Measures speed and memory, and sets them against the targets. Run it on an idle machine."""

import argparse
import platform
from importlib.metadata import version
from pathlib import Path

from benchmark import (
    adapting,
    commands,
    engines,
    expert_curve,
    ladder,
    master,
    recording,
    rules_alone,
    settling,
    two_cores,
    workbench,
)
from sim import __version__
from sim.errors import unknown
from sim.play.runner import available_cores

SECTIONS = {
    "compilers": engines.compilers,
    "engines": engines.one_core,
    "expert": expert_curve.curve,
    "ladder": ladder.ladder,
    "master": master.master,
    "rules": rules_alone.rules,
    "recording": recording.recording,
    "branching": engines.branching,
    "settling": settling.settling,
    "adapting": adapting.adapting,
    # The rest go by the wall clock.
    "threads": two_cores.threads,
    "start": commands.start,
    "memory": commands.memory,
    "report": commands.report,
    "reports": commands.reports,
    "designing": commands.designing,
    "workbench": workbench.workbench,
}


def processor() -> str:
    details = Path("/proc/cpuinfo")
    lines = details.read_text().splitlines() if details.exists() else []
    names = [line.partition(":")[2].strip() for line in lines if line.startswith("model name")]
    return names[0] if names else platform.machine()


parser = argparse.ArgumentParser(prog="python -m benchmark", description=__doc__)
parser.add_argument(
    "sections",
    nargs="*",
    metavar="SECTION",
    help=f"{', '.join(SECTIONS)}; default: all, but compilers and adapting only at full depth",
)
parser.add_argument("--depth", choices=["quick", "full"], default="quick", help="full takes hours")
arguments = parser.parse_args()
for name in arguments.sections:
    if name not in SECTIONS:
        parser.error(str(unknown("section", name, SECTIONS)))

print(f"portsim {__version__}, Python {platform.python_version()}, Numba {version('numba')}")
print(f"{processor()}, {available_cores()} cores")
usual = [name for name in SECTIONS if name not in ("compilers", "adapting") or arguments.depth == "full"]
for name in sorted(arguments.sections or usual, key=list(SECTIONS).index):
    print(f"\n## {name}\n", flush=True)
    SECTIONS[name](arguments.depth == "full")
