"""`python -m analysis.report.publish FROM TO` copies the Markdown pages, their figures and the findings."""

import sys
from pathlib import Path

from analysis.report.index import refuse_foreign_page
from sim.errors import InputError
from sim.games import GAMES
from sim.storage.own_files import read_record, write_files
from sim.storage.study_folder import SIDE_FOLDERS, replace_report


def publish(source: Path, target: Path) -> None:
    if not (source / "index.md").is_file():
        raise InputError(f"{source}: it has no index.md. Write the reports first.")
    games = [name for name in read_record(source) if name.removesuffix(".md") in GAMES]
    pages = {"README.md": source / "index.md", **{name: source / name for name in games}}
    contents = {name: path.read_bytes() for name, path in pages.items()}
    for name in pages:
        refuse_foreign_page(target / name)
    for report in sorted(source.glob("*/report.md")):
        study = report.parent
        sides = [path for name in SIDE_FOLDERS for path in sorted((study / name).glob("*")) if path.is_file()]
        summary = [study / "summary.md"] if "summary.md" in read_record(study) else []
        paths = [report, study / "findings.csv", *filter(Path.is_file, summary), *sides]
        replace_report(
            target / study.name, {path.relative_to(study).as_posix(): path.read_bytes() for path in paths}
        )
    write_files(target, contents)


if __name__ == "__main__":
    try:
        publish(Path(sys.argv[1]), Path(sys.argv[2]))
    except (InputError, OSError) as error:
        sys.exit(f"Error: {error}")
