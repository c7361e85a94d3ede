"""A keystroke on the order line, among 300 combatants: python -m tests.benchmarks.orders"""

from functools import partial
from time import process_time

from odd_tracker.domain import commands as c
from odd_tracker.model.orders import completions, read_order
from tests.benchmarks.timing import compare, finish
from tests.readers.orders.table import Table

LINES = (
    "finn close ogre",
    "Ilse: nocks an arrow and fires at the nearest orc",
    "corvin cast sleep on the kobolds",
    "aldous swings from the chandelier",
)


def type_out(encounter, line):
    for length in range(1, len(line) + 1):
        read_order(line[:length], encounter)
        completions(line[:length], encounter)


def ask_the_rules(table, line):
    """The verdict that each keystroke needs in any case."""
    for _ in line:
        table.encounter.preview(table.order("Finnigan", "close", "Ogre"))


def main():
    table = Table("137 orcs", "137 kobolds")
    table.run(c.Answer((6, 1)))
    results = []
    for line in LINES:
        baseline, work = (
            partial(ask_the_rules, table, line),
            partial(type_out, table.encounter, line),
        )
        results.append(
            compare(f"{len(line)} keys: {line[:20]}", baseline, work, 20, clock=process_time)
        )
    finish(results)


if __name__ == "__main__":
    main()
