"""Fights that the board must show well."""

from random import Random

from odd_tracker.domain import commands as c
from odd_tracker.domain.combatant import Order
from odd_tracker.domain.dice import RolledDice
from odd_tracker.domain.options import Options
from odd_tracker.domain.power import Casting
from odd_tracker.domain.prompts import AskAttack
from odd_tracker.domain.record import replace
from odd_tracker.domain.state import Setup, State
from odd_tracker.model.encounter import Encounter
from odd_tracker.model.examples import example_state
from tests.rules.table import ally, foe, player


def ids(encounter, *names):
    """Of all whose names begin so."""
    return tuple(one.id for one in encounter.state.in_order() if one.name.startswith(names))


def fight(*recruits, way="guided", distance=3, **options):
    state = State(Options(**options), Setup(way=way, distance=distance))
    encounter = Encounter(state, RolledDice(Random(1).random))
    encounter.run(c.Add(recruits))
    return encounter


def example(name, **options):
    dice = RolledDice(Random(2).random)
    state = example_state(name, dice)
    return Encounter(replace(state, options=replace(state.options, **options)), dice)


def to_blows(encounter, round_=1):
    for _ in range(2000):
        asked = encounter.prompt()
        due = encounter.state.progress.round >= round_
        if due and isinstance(asked, AskAttack) and not asked.attack.fire:
            return encounter
        encounter.run(c.Answer())
    raise AssertionError("nobody came to blows")


def duel():
    return to_blows(example("doorway"))


def prep():
    return example("guardroom")


def guardroom():
    return to_blows(prep())


def door():
    return to_blows(example("guardroom", frontage=3))


def ambush():
    encounter = prep()
    encounter.run(c.Add((foe("Hobgoblin", 5, hp=6), foe("Bugbear", hp=14, weapon="morning star"))))
    encounter.run(c.Place(ids(encounter, "Hobgoblin", "Bugbear"), -6))
    return to_blows(encounter)


def horde():
    names = ("Aldous", "Brand", "Corvin", "Dunstan", "Edda", "Finnigan", "Gisla", "Hild", "Ilse")
    heroes = [player(name, level=6, hp=40, ac=2) for name in (*names, "Sister Wren")]
    orcs = foe("Orc", 120, hp=5), foe("Gnoll", 40, hp=9, weapon="spear")
    archers = foe("Orc archer", 40, behind=2, hp=4, missile="short bow")
    encounter = fight(*heroes, *orcs, archers)
    encounter.run(c.GiveOrder(ids(encounter, "Orc archer"), Order("hold")))
    return to_blows(encounter)


def miniatures():
    encounter = prep()
    encounter.run(c.ChangeSetup(replace(encounter.state.setup, way="miniatures")))
    encounter.run(c.Engage(ids(encounter, "Gak", "Ogre", "Goblin 1"), ids(encounter, "Aldous")))
    encounter.run(c.Engage(ids(encounter, "Finnigan"), ids(encounter, "Goblin 2")))
    return encounter


def busy_door():
    """With a second rank, a spell on its way, burning oil, and neutrals who watch."""
    encounter = fight(
        player("Finnigan", hp=26, weapon="battle axe"),
        player("Aldous", level=4, hp=37),
        player("Sister Wren", "cleric", 2, hp=28, weapon="mace"),
        ally("Hireling", 2, behind=1, weapon="spear"),
        player("Ilse", behind=2, hp=5, items="oil x2"),
        player("Corvin", "magic-user", 2, behind=3, hp=4, spells="Sleep"),
        foe("Goblin", 7, weapon="mace", hd="1-1"),
        foe("Goblin archer", 5, behind=2, hd="1-1"),
        replace(foe("Hobgoblin", 4, behind=6, faction="Hobgoblins"), stance="neutral"),
        frontage=3,
        second_rank=True,
    )
    tables, archers = encounter.tables, ids(encounter, "Goblin archer")
    (corvin,) = ids(encounter, "Corvin")
    encounter.run(c.GiveOrder(archers, Order("hold")))
    encounter.run(c.Do(ids(encounter, "Ilse"), tables.deeds["pour oil"]))
    encounter.run(c.Cast(corvin, Casting(tables.spell("Sleep", "magic-user").power, at=archers)))
    return to_blows(encounter)


def rout():
    """An ally covers a retreat: one is carried, one runs, and some foes sleep."""
    encounter = fight(
        player("Aldous"),
        player("Ilse"),
        player("Corvin", behind=3),
        player("Brand", behind=2),
        replace(foe("Dwarf", 2, faction="Dwarves"), stance="friendly"),
        foe("Orc", 3),
        replace(foe("Gnoll", 4, behind=4), asleep=True),
    )
    encounter.run(c.Place(ids(encounter, "Dwarf"), 1))
    encounter.run(c.SetFate(ids(encounter, "Ilse"), "down"))
    carry = encounter.tables.deeds["carry"]
    encounter.run(c.Do(ids(encounter, "Aldous"), carry, ids(encounter, "Ilse")))
    encounter.run(c.GiveOrder(ids(encounter, "Corvin"), Order("flee")))
    return to_blows(encounter)


_ALL = (duel, prep, guardroom, door, busy_door, ambush, horde, rout, miniatures)
SCENES = {one.__name__: one for one in _ALL}
