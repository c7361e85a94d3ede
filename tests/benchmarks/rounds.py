"""Rolling a round of 400 against 40, as a multiple of 40 against 4. The limit is 15.

Run it with: python -m tests.benchmarks.rounds
"""

from random import Random
from time import process_time

from odd_tracker.domain.commands import Finish
from odd_tracker.domain.dice import RolledDice
from odd_tracker.rules.engine import decide
from tests.rules.table import Table, ally, foe

HOSTS = {
    "swordsmen": ({}, {}),
    "archers": ({"missile": "longbow"}, {"missile": "short bow"}),
    "javelins and heroes": ({"hd": 4}, {"missile": "javelin", "hp": 3, "morale": "heavy foot"}),
    "spears against ogres": ({"hd": 4, "weapon": "club"}, {"weapon": "spear", "hp": 1}),
}


def seconds(scale: int, party: dict, foes: dict) -> float:
    table = Table(ally("Man", 4 * scale, **party), foe("Orc", 40 * scale, **foes))
    best = float("inf")
    for _ in range(5):
        start = process_time()
        for seed in range(4):
            decide(table.state, Finish("round"), table.tables, RolledDice(Random(seed).random))
        best = min(best, (process_time() - start) / 4)
    return best


if __name__ == "__main__":
    for name, sides in HOSTS.items():
        small, large = seconds(1, *sides), seconds(10, *sides)
        print(f"{name}: {small * 1000:.1f} ms, {large * 1000:.1f} ms, {large / small:.1f} times")
