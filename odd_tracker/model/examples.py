"""Sets up an example encounter from its roster."""

from odd_tracker.domain.combatant import Order
from odd_tracker.domain.commands import Add, GiveOrder
from odd_tracker.domain.dice import Dice
from odd_tracker.domain.state import Setup, State
from odd_tracker.domain.text import unknown
from odd_tracker.model.encounter import Encounter
from odd_tracker.model.importing import read_roster
from odd_tracker.storage.examples import read_examples


def example_state(name: str, dice: Dice | None = None) -> State:
    """Ready for round 1, under the example's own rules and the book's tables."""
    examples = {example.name: example for example in read_examples()}
    if name not in examples:
        raise unknown(name, "example", examples)
    example = examples[name]
    setup = Setup(example.title, distance=example.distance)
    prep = Encounter(State(example.options, setup), dice)
    prep.run(Add(read_roster(example.roster, prep.tables).recruits))
    everyone = prep.state.in_order()
    for side, kind in example.orders.items():
        who = tuple(one.id for one in everyone if one.side == side)
        foes = tuple(one.id for one in everyone if one.side != side)
        prep.run(GiveOrder(who, Order(kind, foes if kind == "close" else ())))
    return prep.state
