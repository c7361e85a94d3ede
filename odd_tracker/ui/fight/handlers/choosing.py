"""Choosing combatants for an action."""

from collections.abc import Callable, Collection, Iterable
from itertools import chain

from odd_tracker.domain.combatant import Combatant
from odd_tracker.domain.enmity import Camp, camp
from odd_tracker.domain.power import Power
from odd_tracker.domain.record import Refusal
from odd_tracker.domain.state import State
from odd_tracker.report import words
from odd_tracker.report.cards import rows
from odd_tracker.ui.fight.frame import Frame
from odd_tracker.ui.prompts import actor
from odd_tracker.ui.widgets.choice import Choice

Ids = tuple[int, ...]
_LARGE_GROUP = 12
_GONE = {"slain": "is slain", "fled": "has fled"}


def combatant_choices(
    state: State, among: Iterable[Combatant], ticked: Collection[int] = ()
) -> list[Choice[Ids]]:
    """Each group as a whole, and then its members; those of a large group come last of all."""
    groups: dict[tuple[Camp, int], list[Combatant]] = {}
    for one in among:
        groups.setdefault((camp(one), one.sheet.group), []).append(one)
    choices: list[Choice[Ids]] = []
    crowd: list[Choice[Ids]] = []
    for members in groups.values():
        ids = tuple(one.id for one in members)
        whole = len(ids) > 1 and all(who in ticked for who in ids)
        if len(ids) > 1:
            name = words.group_name([one.sheet for one in members])
            choices.append(Choice(name, ids, rows.group_doing(members, state), whole))
        listed = crowd if len(ids) > _LARGE_GROUP else choices
        for one in members:
            hint = words.dotted(f"{one.status.hp} hp", rows.doing(one, state))
            listed.append(Choice(one.name, (one.id,), hint, one.id in ticked and not whole))
    return choices + crowd


def pick_combatants(
    frame: Frame,
    title: str,
    among: Iterable[Combatant],
    then: Callable[[Ids], object],
    ticked: Collection[int] = (),
    first: Iterable[Choice[Ids]] = (),
) -> None:
    choices = [*first, *combatant_choices(frame.desk.state, among, ticked)]
    if not choices:
        raise Refusal("There is nobody to choose.")
    frame.picker.pick_many(title, choices, lambda ids: then(tuple(dict.fromkeys(chain(*ids)))))


def pick_targets(
    frame: Frame,
    power: Power,
    usual: Collection[int],
    last: Callable[[Combatant], bool],
    then: Callable[[Ids], object],
) -> None:
    """The usual targets come ticked, where the power takes several."""
    there = sorted((one for one in frame.desk.state.in_order() if one.can_be_reached), key=last)
    ticked = usual if power.targets > 1 else ()
    pick_combatants(frame, f"Whom does {power.name} take?", there, then, ticked)


def with_selection(frame: Frame, question: str, then: Callable[[Ids], object]) -> None:
    """The selected rows; with none, the referee is asked, the one who is up coming first."""
    desk = frame.desk
    if desk.selected:
        then(desk.selected)
        return
    up = actor(desk.prompt)
    everyone = [one for one in desk.state.in_order() if one.status.fate != "slain"]
    pick_combatants(frame, question, sorted(everyone, key=lambda one: one.id != up), then)


def with_actors(frame: Frame, question: str, then: Callable[[Ids], object]) -> None:
    if who := selected_actors(frame):
        then(who)
    else:
        with_selection(frame, question, then)


def selected_actors(frame: Frame) -> Ids:
    """A group goes on without its lost, but an order for one who is gone is refused."""
    desk = frame.desk
    left = [one for one in desk.chosen if one.status.fate not in _GONE]
    groups = {one.sheet.group for one in left}
    factions = {one.sheet.faction for one in left} - {""}
    for one in desk.chosen:
        if one.sheet.group not in groups and one.sheet.faction not in factions:
            desk.select(other.id for other in left)
            raise Refusal(
                f"{one.name} {_GONE[one.status.fate]}, and can do nothing. "
                "That row is no longer selected."
            )
    return tuple(one.id for one in left)


def selection(frame: Frame) -> Ids:
    if not frame.desk.selected:
        raise Refusal("Select a row first: click it, or use ↑ and ↓.")
    return frame.desk.selected
