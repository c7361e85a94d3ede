"""A whole round of 400 against 40, beside one of 40 against 4: python -m tests.benchmarks.round"""

from time import process_time

from odd_tracker.domain.commands import Finish
from odd_tracker.model.encounter import Encounter
from tests.benchmarks.timing import compare, finish
from tests.model.prepared import seeded
from tests.rules.table import Table, ally, foe

HOSTS = {
    "swordsmen": ({}, {}),
    "archers": ({"missile": "longbow"}, {"missile": "short bow"}),
    "javelins and heroes": ({"hd": 4}, {"missile": "javelin", "hp": 3, "morale": "heavy foot"}),
    "spears against ogres": ({"hd": 4, "weapon": "club"}, {"weapon": "spear", "hp": 1}),
}


def a_round(scale, party, foes):
    """As the window rolls it: decided, checked, applied and encoded for the save."""
    state = Table(ally("Man", 4 * scale, **party), foe("Orc", 40 * scale, **foes)).state
    fight = Encounter(state)

    def roll():
        fight.dice = seeded(1)
        fight.run(Finish("round"))
        fight.undo()

    return roll


if __name__ == "__main__":
    finish(
        [
            compare(name, a_round(1, *sides), a_round(10, *sides), 15, 21, process_time)
            for name, sides in HOSTS.items()
        ]
    )
