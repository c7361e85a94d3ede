"""Kills a running fight N times at random moments: python -m tests.benchmarks.kills [N]"""

import os
import sys
import tempfile
from random import Random

from odd_tracker.storage import folders
from tests.model.killing import kill_once


def main(kills):
    chance, lost, mid_save = Random(7), 0, 0
    with tempfile.TemporaryDirectory() as home:
        os.environ["ODD_TRACKER_HOME"] = home
        for _ in range(kills):
            saved, reopened = kill_once(chance)
            lost += reopened < saved
            mid_save += any(folders.library().glob(".*.new"))
    print(f"{kills} kills, {mid_save} of them with a new version half written or not yet in place.")
    print(f"Every reopening was whole; {lost} lost a saved action. Actions at the end: {reopened}.")
    return int(lost > 0)


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else 200))
