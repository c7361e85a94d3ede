"""Finds nonsense that has the right shape: an id that is nobody's, a weapon in no table."""

from collections.abc import Callable, Container, Iterator
from functools import cache
from typing import Any, get_args

from msgspec import Struct
from msgspec.structs import fields

from odd_tracker.domain import limits
from odd_tracker.domain.changes import Enlist, Remove, SetPair, SetRules
from odd_tracker.domain.combatant import Status
from odd_tracker.domain.facts import Aimed, Corrected, Engaged, Resolved, Worked
from odd_tracker.domain.journal import Action, apply
from odd_tracker.domain.power import Power, Threat
from odd_tracker.domain.record import Refusal, quoted
from odd_tracker.domain.sheet import Sheet
from odd_tracker.domain.state import State
from odd_tracker.storage.tables import load_tables

# A field of one of these names holds combatants' ids, wherever it holds whole numbers.
_ID_FIELDS = frozenset(
    {"who", "striker", "target", "targets", "foe", "foes", "toward", "source", "extras"}
    | {"attacker", "defender", "opener", "ruled", "one", "other", "unaffected"}
)
_COUNTS = {(Power, "targets")}
# Here, and wherever it is the default, 0 stands for nobody.
_NOBODY = {(Worked, "who"), (Resolved, "who"), (Threat, "source"), (Aimed, "target")}
_LARGE = 1_000_000
_RANGES = {
    "round": (0, _LARGE),
    "level": (0, limits.LEVEL),
    "max_hp": (1, _LARGE),
    "hp": (-_LARGE, _LARGE),
    "position": (-_LARGE, _LARGE),
    "move": (0, _LARGE),
    "distance": (0, _LARGE),
}


def check_state(state: State) -> None:
    if len(state.combatants) > limits.COMBATANTS:
        raise Refusal(f"An encounter holds {limits.COMBATANTS:,} combatants at most.")
    for who, one in state.combatants.items():
        if who != one.id or who < 1 or who in state.removed:
            raise Refusal(f"{quoted(one.name)} has an id that is not its own.")
        for pair in one.pairs:
            foe = state.combatants.get(pair.other(who))
            sides = (pair.attacker, pair.defender)
            if sides.count(who) != 1 or not foe or pair not in foe.pairs:
                raise Refusal(f"{quoted(one.name)} is in melee with one who is not there.")
    _check_queue(state)
    _Inspector(state).inspect(
        (state.setup, state.progress, state.threats, *state.combatants.values())
    )


def _check_queue(state: State) -> None:
    shots = state.progress.stage == "volley"
    for cue in state.queue:
        for who in (cue.who, cue.target) if cue.target or shots else (cue.who,):
            if who not in state.combatants:
                raise _nobody(who)


def checked_apply(state: State, action: Action, entries_before: int) -> State:
    """The state after an action, which is refused unless everything that it names exists."""
    try:
        after = apply(state, *action)
    except KeyError as error:
        raise _nobody(error.args[0]) from None
    _Inspector(after).inspect(action)
    if after.queue is not state.queue or after.progress is not state.progress:
        _check_queue(after)
    far_reaching = False
    for index, entry in enumerate(action, entries_before):
        if isinstance(entry.fact, Corrected) and not 0 <= entry.fact.entry < index:
            raise Refusal("A correction is of an entry that does not come before it.")
        for change in entry.changes:
            if isinstance(change, Enlist):
                who = change.who
                if who < 1 or who in state.combatants or who in state.removed:
                    raise Refusal(f"{quoted(change.sheet.name)} has an id that is not its own.")
            elif isinstance(change, SetPair) and change.pair.attacker == change.pair.defender:
                raise Refusal("A combatant cannot be in melee with itself.")
            far_reaching = far_reaching or isinstance(change, Remove | SetRules)
    if far_reaching or len(after.combatants) > limits.COMBATANTS:
        check_state(after)
    return after


def _nobody(who: int) -> Refusal:
    return Refusal(f"No combatant has the id {str(who)[:20]}.")


class _Inspector:
    def __init__(self, state: State) -> None:
        self._state = state
        self._tables = load_tables(state.house)

    def inspect(self, value: Any) -> None:
        if type(value) is tuple:
            for item in value:
                self.inspect(item)
        elif isinstance(value, Struct):
            for name, default, check in _plan(type(value)):
                field = getattr(value, name)
                if field is not default:
                    check(self, field)

    def ids(self, value: Any) -> None:
        if type(value) is tuple:
            for item in value:
                self.ids(item)
        elif value not in self._state.combatants and value not in self._state.removed:
            raise _nobody(value)

    def id_or_nobody(self, who: int) -> None:
        if who:
            self.ids(who)

    def weapons(self, arms: Any) -> None:
        for arm in arms:
            _known("weapon", arm.name, self._tables.weapons)

    def missiles(self, arms: Any) -> None:
        for arm in arms:
            _known("missile", arm.name, self._tables.missiles)

    def morale(self, morale: Any) -> None:
        _known("troop type", morale.troop, self._tables.troops)

    def column(self, column: str) -> None:
        if column:
            _known("fantasy column", column, self._tables.fantasy)


def _known(what: str, name: str, names: Container[str]) -> None:
    if name not in names:
        raise Refusal(f"The {what} {quoted(name)} is in use, and the tables do not have it.")


Check = Callable[[_Inspector, Any], None]
_SPECIAL: dict[tuple[type, str], Check] = {
    (Sheet, "weapons"): _Inspector.weapons,
    (Status, "weapons"): _Inspector.weapons,
    (Sheet, "missiles"): _Inspector.missiles,
    (Status, "missiles"): _Inspector.missiles,
    (Sheet, "morale"): _Inspector.morale,
    (Sheet, "column"): _Inspector.column,
    (Engaged, "pairs"): _Inspector.ids,
}


@cache
def _plan(shape: type[Struct]) -> list[tuple[str, object, Check]]:
    """Only the fields that need a look, so that a long fight is checked quickly."""
    plan: list[tuple[str, object, Check]] = []
    for field in fields(shape):
        key, kinds = (shape, field.name), list(_kinds(field.type))
        numbers = int in kinds or float in kinds
        check: Check
        if key in _SPECIAL:
            check = _SPECIAL[key]
        elif numbers and field.name in _ID_FIELDS and key not in _COUNTS:
            optional = key in _NOBODY or field.default == 0
            check = _Inspector.id_or_nobody if optional else _Inspector.ids
        elif numbers and field.name in _RANGES:
            check = _within(field.name, *_RANGES[field.name])
        elif any(issubclass(kind, Struct) and _plan(kind) for kind in kinds):
            check = _Inspector.inspect
        else:
            continue
        plan.append((field.name, field.default, check))
    return plan


def _kinds(annotation: object) -> Iterator[type]:
    """The classes within unions and tuples."""
    if parts := get_args(annotation):
        for part in parts:
            yield from _kinds(part)
    elif isinstance(annotation, type):
        yield annotation


def _within(name: str, low: int, high: int) -> Check:
    def check(_: _Inspector, number: float) -> None:
        if not low <= number <= high:
            raise Refusal(f"“{name}” must be from {low:,} to {high:,}, not {str(number)[:20]}.")

    return check
