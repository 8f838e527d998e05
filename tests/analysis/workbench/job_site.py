"""The `sitecustomize` of the jobs in test_browser.py."""

import os
import sys
import time
from pathlib import Path


def adapt_briefly():
    from analysis.learning import adapter, adapting

    adapting.REFIT_TO_CARDS = adapting.Effort(learning=0, play_offs=300)
    adapter.cache_folder = lambda: Path(__file__).parent


def log_batches(log, most):
    """Names those that are played, and those that are restored. After `most` the job hangs, to be killed."""
    from analysis.lab import cache, checkpoints

    def logged(method, path):
        names = []

        def call(self, stretch):
            method(self, stretch)
            if stretch.done:
                names.append(f"{checkpoints.file_name(stretch)}:{stretch.done}")
                path.write_text("\n".join(names))
                if len(names) == most:
                    time.sleep(3600)

        return call

    saver = checkpoints.Checkpoints
    saver.note, saver.restore = logged(saver.note, log), logged(saver.restore, log.with_suffix(".restored"))
    cache.restore = lambda stretch: False  # so that only a checkpoint can spare a game
    if most:
        checkpoints.SAVE_SECONDS = 0


# The tests start a study only to stop it, which it can do sooner without these imports.
if "PORTSIM_PROGRESS" in os.environ and "analysis.cli study" not in " ".join(sys.orig_argv):
    adapt_briefly()
    if "PLAYED_LOG" in os.environ:
        log_batches(Path(os.environ["PLAYED_LOG"]), int(os.environ.get("STALL_AFTER_BATCHES", 0)))
