"""Opening, acting and undoing at 500 and 5,000 entries: python -m tests.benchmarks.saves"""

import tempfile
from pathlib import Path
from statistics import median
from time import perf_counter

from odd_tracker.domain.commands import Answer
from odd_tracker.model.encounter import Encounter
from tests.model.prepared import endless


def milliseconds(work, times, between=lambda: None):
    taken = []
    for _ in range(times):
        start = perf_counter()
        work()
        taken.append(1000 * (perf_counter() - start))
        between()
    return median(taken)


def measure(entries, path):
    fight, made = endless(each_side=15), 0
    while made < entries:
        made += len(fight.run(Answer()))
    fight.save_as(path)
    figures = {
        "open": milliseconds(lambda: Encounter.open(path), 7),
        "act": milliseconds(lambda: fight.run(Answer()), 100, fight.flush),
        "undo": milliseconds(fight.undo, 100, fight.flush),
        "save, in the background": milliseconds(lambda: (fight.retry_save(), fight.flush()), 20),
    }
    fight.close()
    return figures


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "fight.json")
        short, long = measure(500, path), measure(5000, path)
        print(f"Medians, 30 combatants. The long fight's file has {path.stat().st_size:,} bytes.")
    for work in short:
        ratio = long[work] / short[work]
        print(f"{work:24} {short[work]:7.2f} ms at 500 {long[work]:7.2f} ms at 5,000  x{ratio:.1f}")
