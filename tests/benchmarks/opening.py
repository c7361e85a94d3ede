"""Opening a fight of 5,000 entries, beside one of 500: python -m tests.benchmarks.opening"""

import tempfile
from pathlib import Path

from odd_tracker.domain.commands import Answer
from odd_tracker.model.encounter import Encounter
from odd_tracker.storage.documents import VERSION
from tests.benchmarks.timing import compare, finish
from tests.model.prepared import endless


def opening(entries, folder):
    """From the file to the first prompt, with 30 combatants and an undo step for each blow."""
    fight, made, path = endless(each_side=15), 0, Path(folder, f"{entries}.json")
    while made < entries:
        made += len(fight.run(Answer()))
    path.write_bytes(fight.encode())
    return lambda: Encounter.open(path).prompt()


def upgrading(entries, folder):
    """The same file, marked as version 1, so that each of its entries is migrated."""
    data, path = Path(folder, f"{entries}.json").read_bytes(), Path(folder, "old.json")
    path.write_bytes(data.replace(b'"version": %d' % VERSION, b'"version": 1', 1))
    return lambda: Encounter.open(path).prompt()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        short, long = opening(500, folder), opening(5000, folder)
        finish(
            [
                compare("5,000 entries", short, long, 12, 15),
                compare("The same, of version 1", long, upgrading(5000, folder), 1.6, 15),
            ]
        )
