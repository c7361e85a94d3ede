"""The order line: what a line of the game's own words would do in the open encounter."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from odd_tracker.domain.combatant import Order
from odd_tracker.domain.commands import Command, Do, GiveOrder, RollDice, Together
from odd_tracker.domain.deed import Deed, Trial
from odd_tracker.domain.dice import Throw, read_throw
from odd_tracker.domain.record import Refusal, quoted
from odd_tracker.domain.text import plain
from odd_tracker.model.encounter import Encounter
from odd_tracker.report import words

_ROLL = re.compile(r"([0-9]*d[0-9%]+(?:[+-][0-9]+)?)|([0-9]{1,3}) in ([1-9][0-9]{0,2})")


class OrderReading(NamedTuple):
    text: str  # as typed
    command: Command | None  # None: it cannot be done as it stands
    preview: str  # what will be done, in plain words
    problem: str = ""  # why not
    # Where it could mean several things: a label, and the line rewritten to mean just that.
    choices: tuple[tuple[str, str], ...] = ()
    free: bool = False  # taken as a free deed
    action: str = ""  # the key of the same order in the window's table of actions


def read_order(text: str, encounter: Encounter, selected: Sequence[int] = ()) -> OrderReading:
    try:
        return _read(text, encounter, tuple(selected))
    except Refusal as refusal:
        return OrderReading(text, None, "", str(refusal))


def _read(text: str, encounter: Encounter, who: tuple[int, ...]) -> OrderReading:
    state = encounter.state
    if found := _ROLL.fullmatch(plain(text)):
        dice = read_throw(found[1]) if found[1] else Throw(1, int(found[3]))
        trial = Trial(dice, int(found[2]) if found[2] else None)
        return OrderReading(text, RollDice(trial), f"Roll {plain(text)}.", action="roll_dice")
    name, _, rest = text.strip().partition(" ")
    named = [one for one in state.in_order() if plain(one.name).startswith(plain(name.strip(":")))]
    if len(named) > 1 and name:
        choices = tuple((one.name, f"{one.name} {rest}") for one in named)
        return OrderReading(text, None, "", f"{quoted(name)} fits more than one.", choices)
    who, rest = ((named[0].id,), rest) if len(named) == 1 else (who, text)
    if not who or not rest.strip():
        raise Refusal("Say who, and then what.")
    names = words.names(state, who)
    if plain(rest) in ("hold", "holds"):
        return OrderReading(text, GiveOrder(who, Order("hold")), f"{names}: hold.", action="hold")
    preview = f"{names}: {rest}. A free deed, which costs the attack."
    return OrderReading(text, Do(who, Deed(rest)), preview, free=True, action="deed")


def read_orders(text: str, encounter: Encounter) -> list[OrderReading]:
    """A paste: one order a line."""
    return [read_order(line, encounter) for line in text.splitlines() if line.strip()]


def together(readings: Iterable[OrderReading]) -> Command:
    """Those that can be done, as one undo step."""
    return Together(tuple(one.command for one in readings if one.command))


def completions(text: str, encounter: Encounter, selected: Sequence[int] = ()) -> list[str]:
    """Whole lines that the text could be the start of."""
    names = (one.name for one in encounter.state.in_order())
    return [f"{name} " for name in names if text and plain(name).startswith(plain(text))]


def is_an_order(text: str) -> bool:
    """Whether the dice box should hand this on."""
    return bool(_ROLL.fullmatch(plain(text)))
