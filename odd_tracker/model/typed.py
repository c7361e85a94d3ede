"""What the referee types, in the dice box or in a cell, as a command."""

import re
from collections.abc import Callable, Sequence
from typing import Literal

from odd_tracker.domain import limits
from odd_tracker.domain.combatant import Combatant
from odd_tracker.domain.commands import Answer, Command, Edit, Finish, Place, RollWound, Wound
from odd_tracker.domain.dice import read_throw
from odd_tracker.domain.fields import read_arm
from odd_tracker.domain.prompts import AskAttack, Prompt
from odd_tracker.domain.record import Refusal, quoted
from odd_tracker.domain.state import State
from odd_tracker.domain.tables import Tables, spelling
from odd_tracker.domain.text import decimal, listed, plain
from odd_tracker.model import digits
from odd_tracker.rules.flow import attacks

_RESULT = re.compile(r"(?:(h|hit)|m|miss) ?([0-9]{1,5})?")
_WOUND = re.compile(r"([+-]) ?(?:[0-9]{1,5}|[0-9]* ?d.*)")
_FREE_ROLL = re.compile(r"[0-9]* ?d ?[0-9%]|[0-9]+ ?in(?![a-z])")
# A number, or dice, and then a word.
_RECRUITS = re.compile(r"[0-9]+(?:d[0-9]+(?:[+-][0-9]+)?)? (?!in\b)[a-z]{2}")
_MOST_DIGITS = 200  # of a number, which may be many saves run together


def box_command(
    text: str, asked: Prompt, state: State, selected: Sequence[int], who: int = 0
) -> Command:
    """An empty box takes the default; a side whose dice are rolled rolls its whole run."""
    if not text:
        return Finish("run", who) if is_rolled(asked, state) else Answer(who=who)
    return read_box(text, selected, lambda number: digits.apart(number, asked), who)


def read_box(
    text: str, selected: Sequence[int], apart: Callable[[str], tuple[int, ...]], who: int = 0
) -> Command:
    """`apart` gives the rolls that were run together in one number."""
    words = plain(text)
    if found := _WOUND.fullmatch(words):
        if not selected:
            raise Refusal(f"Select whom to {'wound' if found[1] == '-' else 'heal'}: ↑ and ↓ do.")
        return wound_command(words, selected)
    if found := _RESULT.fullmatch(words):
        return Answer((int(found[2]),) if found[2] else (), "hit" if found[1] else "miss", who)
    if not words:
        raise Refusal(
            "That is a blank. Type the dice, or clear the box with Esc to have them rolled."
        )
    numbers = words.replace(",", " ").split()
    if not numbers or not all(_is_number(number) for number in numbers):
        raise Refusal(
            f"{quoted(text)} is not a roll. Type 9, or 9 4 with its damage; "
            "h 4 or m for a result; -3 to wound the selected."
        )
    if len(numbers) == 1:
        return Answer(apart(numbers[0]), who=who)
    return Answer(tuple(map(int, numbers)), who=who)


def _is_number(text: str) -> bool:
    return bool(re.fullmatch("[0-9]+", text)) and len(text) <= _MOST_DIGITS


def meant_for(text: str) -> Literal["order line", "quick add"] | None:
    """Where the dice box hands on what is no answer to the prompt."""
    adds = _RECRUITS.match(plain(text))
    if not _FREE_ROLL.match(plain(text)):
        return "quick add" if adds else None
    from odd_tracker.model.orders import is_an_order  # late, so that the window starts sooner

    return "quick add" if adds and not is_an_order(text) else "order line"


def begins_recruits(text: str) -> bool:
    """A count and three letters can be nothing else, so quick add may take over at once."""
    return bool(re.fullmatch("[0-9]+ [a-z]{3}", plain(text)))


def wound_command(text: str, who: Sequence[int]) -> Command:
    """Where only a wound is asked for, a number needs no minus."""
    if not (found := re.fullmatch(r"([+-]?) ?(?:([0-9]{1,5})|([0-9]* ?d.*))", plain(text))):
        raise Refusal("Type 3, -3 or -2d6 to wound, and +2 or +1d6+1 to heal.")
    heals = found[1] == "+"
    if found[3]:
        return RollWound(tuple(who), read_throw(found[3]), heals)
    return Wound(tuple(who), -int(found[2]) if heals else int(found[2]))


def is_rolled(asked: Prompt, state: State) -> bool:
    if not isinstance(asked, AskAttack):
        return False
    return state.combatants[asked.attack.striker].side not in state.setup.typed


def lacks_damage(command: Command, asked: Prompt) -> bool:
    """A typed hit that has no damage with it yet."""
    if isinstance(command, Answer) and isinstance(asked, AskAttack):
        return attacks.lacks_damage(asked, command)
    return False


def read_place(text: str) -> float:
    """Reads a place as the window shows it, in feet or yards, and gives it in inches."""
    number = re.sub(r" ?('|ft|feet|yd|yards)$", "", plain(text))
    return decimal(number, "A place", -limits.INCHES * 10, limits.INCHES * 10) / 10


def cell_command(field: str, text: str, group: Sequence[Combatant], tables: Tables) -> Command:
    who = tuple(one.id for one in group)
    if field == "position":
        return Place(who, read_place(text))
    if field == "hp" and _WOUND.fullmatch(plain(text)):
        return wound_command(text, who)
    if field != "weapon":
        return Edit(who, {field: text})
    # The cell shows weapons and missiles together, so it takes both.
    if not listed(text):
        raise Refusal("Name a weapon, such as sword. The unarmed have fists.")
    missiles = [item for item in listed(text) if _is_missile(item, tables)]
    weapons = [item for item in listed(text) if item not in missiles]
    fields = {"weapon": ", ".join(weapons)} if weapons else {}
    thrown = re.compile(r"^thrown ", re.IGNORECASE)
    return Edit(who, fields | {"missile": ", ".join(thrown.sub("", item) for item in missiles)})


def arms_text(one: Combatant, tables: Tables) -> str:
    """What `cell_command` reads back as the same weapons and missiles."""
    missiles = [
        f"thrown {arm}" if spelling(arm.name) in tables.weapon_names else str(arm)
        for arm in one.missiles
    ]
    return ", ".join([*map(str, one.weapons), *missiles])


def _is_missile(item: str, tables: Tables) -> bool:
    def reads(missile: bool) -> bool:
        try:
            read_arm(item, tables, missile)
        except Refusal:
            return False
        return True

    return plain(item).startswith("thrown ") or (reads(True) and not reads(False))
