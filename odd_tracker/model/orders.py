"""The order line: what a line of the game's own words would do in the open encounter."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, partial
from typing import Generic, NamedTuple, TypeVar

from odd_tracker.domain import commands as c
from odd_tracker.domain import facts, limits
from odd_tracker.domain.combatant import Order
from odd_tracker.domain.journal import Action, apply
from odd_tracker.domain.prompts import AskDeed
from odd_tracker.domain.record import Refusal
from odd_tracker.domain.state import State
from odd_tracker.model.encounter import Encounter
from odd_tracker.readers.orders import completion, notes, rolls
from odd_tracker.readers.orders.going import without_the_room
from odd_tracker.readers.orders.line import says_nothing
from odd_tracker.readers.orders.names import Names
from odd_tracker.readers.orders.scene import Choices, Doubt, Group, NoOrder, Scene
from odd_tracker.readers.orders.sentence import read_line
from odd_tracker.report import words
from odd_tracker.report.cards.order_preview import (
    area_warning,
    helpless_warning,
    melee_warning,
    order_preview,
    parts,
    proof_warning,
    range_warning,
    screen_warning,
    thrown,
    walk_preview,
    waste_warning,
)
from odd_tracker.report.progress import paced
from odd_tracker.rules import engine
from odd_tracker.rules.ground.choice import ground_of
from odd_tracker.rules.magic.spells import works_at_once

C = TypeVar("C")
_MOST_IN_A_LINE = 12  # orders


class Reading(NamedTuple, Generic[C]):
    text: str  # as typed
    command: C | None  # None: it cannot be done as it stands
    preview: str  # what will be done, in plain words
    problem: str = ""  # why not
    choices: Choices = ()  # where it could mean several things
    free: bool = False  # taken as a free deed
    action: str = ""  # the key of the same order in the window's table of actions
    line: int = 0  # its number in a paste
    replaced_by: int = 0  # a later line of the paste, which gives the same doers another order
    remark: str = ""  # the end of the preview: what was left aside, or why it is a free deed
    no_order: bool = False  # a question or table talk, which holds up no other line
    has_a_catch: bool = False  # the preview tells of a walk, friends in an area, or an act in vain

    @property
    def warns(self) -> bool:
        return self.free or self.has_a_catch or "Warning:" in self.remark


OrderReading = Reading[c.Command]


def read_order(text: str, encounter: Encounter, selected: Sequence[int] = ()) -> OrderReading:
    if encounter.state.setup.room and not notes.is_a_note(text):
        text = without_the_room(text)
    return _several(text, encounter) or _read(text, encounter, scene_of(encounter, selected))[0]


def _several(text: str, encounter: Encounter) -> OrderReading | None:
    """Orders that semicolons part, each with a name of its own. A player's post has a colon."""
    if ":" in text or notes.is_a_note(text) or not 0 < text.count(";") < _MOST_IN_A_LINE:
        return None
    readings = read_orders(text.replace(";", "\n"), encounter)
    if not readings[1:] or not all(one.command and not one.free for one in readings):
        return None
    preview = " ".join(one.preview for one in readings)
    warns = any(one.warns for one in readings)
    return OrderReading(text, together(readings), preview, has_a_catch=warns)


def read_orders(text: str, encounter: Encounter) -> list[OrderReading]:
    """A paste, one order a line, each read as things will stand after those before it.

    Raises a Refusal if there is too much of it.
    """
    if len(text) > limits.ORDER_LINES * limits.DEED_CHARACTERS:
        raise Refusal(f"That is too much text: orders are at most {limits.ORDER_LINES} lines.")
    lines = [(n, line) for n, line in enumerate(text.splitlines(), 1) if line.strip()]
    if len(lines) > limits.ORDER_LINES:
        raise Refusal(f"The limit is {limits.ORDER_LINES} lines of orders, not {len(lines):,}.")
    readings: list[OrderReading] = []
    last_said: dict[tuple[str, frozenset[int]], int] = {}
    did_more = partial(_did_more, encounter)  # the copy has no past
    encounter = Encounter(encounter.state)
    for number, line in paced(lines, "Reading the orders"):
        if says_nothing(line):
            continue
        scene = scene_of(encounter, pasted=True)._replace(did_more=did_more)
        reading, action = _read(line, encounter, scene)
        for slot in _slots(reading.command):
            if (row := last_said.get(slot)) is not None:
                readings[row] = _replaced(readings[row], reading, number)
            last_said[slot] = len(readings)
        readings.append(reading._replace(line=number))
        if action:
            encounter.take(action)
    return readings


def together(readings: Iterable[OrderReading]) -> c.Command:
    """Those that can be done, as one undo step."""
    return c.Together(tuple(one.command for one in readings if one.command))


def completions(text: str, encounter: Encounter, selected: Sequence[int] = ()) -> list[str]:
    """Whole lines that the text could be the start of."""
    return completion.complete(text, scene_of(encounter, selected), names_in(encounter.state))


def is_an_order(text: str) -> bool:
    """Whether the dice box should hand this on."""
    return len(text) <= limits.DEED_CHARACTERS and rolls.is_a_roll(text)


_last_names: list[Names] = []


def names_in(state: State) -> Names:
    """Kept from one keystroke to the next."""
    names = next((one for one in _last_names if one.state is state), None) or Names(state)
    _last_names[:] = [names]  # a paste that was cancelled may be ending on another thread
    return names


def scene_of(encounter: Encounter, selected: Sequence[int] = (), pasted: bool = False) -> Scene:
    state, tables, ground = encounter.state, encounter.tables, ground_of(encounter.state)
    asked = encounter.prompt() if state.attempts and not pasted else None
    attempt = asked.attempt if isinstance(asked, AskDeed) else None
    return Scene(
        state,
        tables,
        castable=cache(partial(engine.castable, state, tables)),
        works_at_once=partial(works_at_once, state),
        distance=ground.distance,
        ahead=ground.ahead if ground.measured else None,
        selected=tuple(selected),
        pasted=pasted,
        open_deed=attempt if attempt and not attempt.deed.name else None,
        did_more=partial(_did_more, encounter),
    )


def _did_more(encounter: Encounter, who: int) -> bool:
    """Whether its last act, in this round or the one before, was a deed or a spell."""
    state = encounter.state
    if state.attempt_of(who) or state.combatants[who].status.casting:
        return True
    for entry in reversed(encounter.entries()):
        if entry.round < state.progress.round - 1:
            break
        match entry.fact:
            case facts.Did() | facts.Ordered() if who in entry.fact.who:
                return isinstance(entry.fact, facts.Did)
            case facts.SpellBegun() if entry.fact.who == who:
                return True
    return False


def _read(text: str, encounter: Encounter, scene: Scene) -> tuple[OrderReading, Action | None]:
    try:
        meaning = read_line(text, scene, names_in(scene.state))
    except Refusal as refusal:
        choices = refusal.choices if isinstance(refusal, Doubt) else ()
        no_order = isinstance(refusal, NoOrder)
        return OrderReading(text, None, "", str(refusal), choices, no_order=no_order), None
    command, key = meaning.command, action_key(meaning.command)
    whole = c.Together((meaning.note, command)) if meaning.note else command
    try:
        action = encounter.preview(whole)
    except Refusal as refusal:
        choices = (("As a free deed", meaning.as_deed),) if meaning.as_deed else ()
        return OrderReading(text, None, "", str(refusal), choices, action=key), None
    said = [order_preview(command, scene.state, action, scene.tables)]
    if meaning.nearest and not any(isinstance(part, c.Cast) for part in parts(command)):
        said = [_as_the_nearest(said[0], scene.state, meaning.nearest)]
    catches = [*_entailed(command, scene, action), *_in_vain(command, scene)]
    preview = " ".join(filter(None, (*said, *catches, meaning.remark)))
    reading = OrderReading(text, whole, preview, "", meaning.choices, meaning.free, key)
    return reading._replace(remark=meaning.remark, has_a_catch=any(catches)), action


def _as_the_nearest(preview: str, state: State, group: Group) -> str:
    kind = group[0].sheet.kind.lower() if len({one.sheet.kind for one in group}) == 1 else "foe"
    return preview.replace(words.names(state, (one.id for one in group), 4), f"the nearest {kind}")


def _entailed(command: c.Command, scene: Scene, action: Action | None) -> Iterator[str]:
    """The walk that a deed needs, and the friends whom a spell would catch."""
    if not action or not any(isinstance(part, c.Do | c.Cast) for part in parts(command)):
        return
    after = apply(scene.state, *action)
    for part in parts(command):
        if isinstance(part, c.Do) and part.deed and part.deed.name:
            if walk := engine.walk_before_deed(after, scene.tables, part.who[0]):
                yield walk_preview(after, part.who[0], *walk)
        elif isinstance(part, c.Cast) and (
            friends := engine.friends_in_area(after, scene.tables, part.who)
        ):
            yield area_warning(after, friends)


def _in_vain(command: c.Command, scene: Scene) -> Iterator[str]:
    """Why an order, a spell or a cure would come to nothing as things stand."""
    state, everyone = scene.state, scene.state.combatants
    for part in parts(command):
        cured: tuple[int, ...] = ()
        if isinstance(part, c.Do) and part.deed and part.deed.power and part.deed.power.heals:
            cured = part.targets or part.who
        elif isinstance(part, c.Cast) and (casting := part.casting) and casting.at:
            if casting.power.heals:
                cured = casting.at
            elif engine.untouched_by(state, scene.tables, casting.power, casting.at):
                yield proof_warning(state, casting.power.name, casting.at)
        elif isinstance(part, c.GiveOrder) and part.order and part.order.targets:
            yield from _hindrances(part, part.order, scene)
        if unhurt := tuple(w for w in cured if everyone[w].status.hp >= everyone[w].status.max_hp):
            yield waste_warning(state, unhurt)


def _hindrances(command: c.GiveOrder, order: Order, scene: Scene) -> Iterator[str]:
    state, named = scene.state, order.targets
    one, foes = state.combatants[command.who[0]], [state.combatants[who] for who in named]
    if order.kind != "close":
        if not state.options.fire_into_melee and all(foe.pairs for foe in foes):
            yield melee_warning(state, named)
    elif not any(foe.able for foe in foes):
        yield helpless_warning(state, named)
    elif scene.ahead and engine.screened(state, scene.tables, one.id, named):
        yield screen_warning(state, named)
    if scene.ahead and (missile := thrown(state, scene.tables, command)):
        gap = min(scene.distance(one, foe) for foe in foes)
        if gap > missile.ranges[-1]:
            yield range_warning(state, missile, gap)


def _slots(command: c.Command | None) -> set[tuple[str, frozenset[int]]]:
    """One has a single order, and a single deed or spell, which an attack also replaces."""
    slots = set()
    for part in parts(command) if command else ():
        if isinstance(part, c.GiveOrder):
            slots.add(("order", frozenset(part.who)))
        elif isinstance(part, c.Cast):
            slots.add(("task", frozenset({part.who})))
        elif isinstance(part, c.Do) and not (part.deed and part.deed.quick):
            slots.add(("task", frozenset(part.who)))
    return slots


def _replaced(earlier: OrderReading, later: OrderReading, line: int) -> OrderReading:
    if earlier.command == later.command or earlier.replaced_by:
        return earlier
    preview = f"Gives way to line {line}: {earlier.preview}"
    return earlier._replace(preview=preview, replaced_by=line)


_ORDER_KEYS = {"split-move": "split_move", "stand-by": "stand_by", "flee": "run_away"}
_KEYS: dict[type, str] = {
    c.Draw: "weapon",
    c.Cast: "cast",
    c.Wound: "wound",
    c.RollWound: "wound",
    c.RollDice: "roll_dice",
    c.RollAttack: "deed_roll",
    c.SetStance: "stance",
    c.SetFeud: "feud",
    c.Evade: "ploy",
    c.Rout: "run",
    c.Place: "place",
    c.Part: "part",
    c.Note: "",
    c.Edit: "",
}


def action_key(command: c.Command) -> str:
    *_, last = parts(command)
    match last:
        case c.GiveOrder(order=order):
            return _ORDER_KEYS.get(order.kind, order.kind) if order else "standing"
        case c.Do(deed=deed):
            return "stand_by" if deed and deed.does == "stand by" else "deed"
        case c.CallCheck():
            return f"check_{last.check}"
        case c.Engage():
            return "rear" if last.rear else "flank" if last.flank else "engage"
        case c.SetMark(mark="above"):
            return "above"
        case c.Afflict() if last.power.save:
            return "saves"
    return _KEYS.get(type(last), "mark")
