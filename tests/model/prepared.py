"""Encounters for the tests of saving."""

from random import Random

from odd_tracker.domain.commands import Add
from odd_tracker.domain.dice import RolledDice
from odd_tracker.domain.options import Options
from odd_tracker.domain.recruit import Recruit
from odd_tracker.domain.sheet import Sheet
from odd_tracker.domain.state import State
from odd_tracker.model.encounter import Encounter
from odd_tracker.model.examples import example_state


def seeded(seed):
    return RolledDice(Random(seed).random)


def guardroom(seed=1):
    dice = seeded(seed)
    return Encounter(example_state("guardroom", dice), dice)


def endless(each_side=2, seed=1):
    """A melee of so many hit points that it never ends."""
    fight = Encounter(State(Options(morale=False)), seeded(seed))
    sides = (Sheet("Guard", "party", hp=9999), Sheet("Orc", hp=9999))
    fight.run(Add(tuple(Recruit(sheet, each_side) for sheet in sides)))
    return fight
