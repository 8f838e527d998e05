"""`python -m analysis.report FOLDER` writes the index of the study folders in FOLDER."""

import argparse
from pathlib import Path

from analysis.report.index import write_index
from sim.errors import InputError

parser = argparse.ArgumentParser(prog="python -m analysis.report", description=__doc__)
parser.add_argument("folder", type=Path)
try:
    print(f"Open {write_index(parser.parse_args().folder)}")
except (InputError, OSError) as error:
    parser.exit(2, f"{error}\n")
