"""What the referee types, in the dice box or in a cell, as a command."""

import re
from collections.abc import Sequence

from odd_tracker.domain import limits
from odd_tracker.domain.combatant import Combatant
from odd_tracker.domain.commands import Answer, Command, Edit, Finish, Place, Wound
from odd_tracker.domain.fields import read_arm
from odd_tracker.domain.prompts import AskAttack, AskInitiative, AskSurprise, Prompt
from odd_tracker.domain.record import Refusal, quoted
from odd_tracker.domain.state import State
from odd_tracker.domain.tables import Tables, spelling
from odd_tracker.domain.text import decimal, listed, plain
from odd_tracker.rules.flow import attacks

_RESULT = re.compile(r"(?:(h|hit)|m|miss) ?([0-9]{1,5})?")
_WOUND = re.compile(r"([+-]) ?[0-9]{1,5}")


def box_command(
    text: str, asked: Prompt, state: State, selected: Sequence[int], who: int = 0
) -> Command:
    """An empty box takes the default; a side whose dice are rolled rolls its whole run."""
    if not text:
        return Finish("run", who) if is_rolled(asked, state) else Answer(who=who)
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
    if not numbers or not all(re.fullmatch("[0-9]{1,5}", number) for number in numbers):
        raise Refusal(
            f"{quoted(text)} is not a roll. Type 9, or 9 4 with its damage; "
            "h 4 or m for a result; -3 to wound the selected."
        )
    if isinstance(asked, AskInitiative | AskSurprise) and re.fullmatch("[1-6]{2}", words):
        numbers = list(words)
    return Answer(tuple(map(int, numbers)), who=who)


def wound_command(text: str, who: Sequence[int]) -> Command:
    """Where only a wound is asked for, a number needs no minus."""
    if not (found := re.fullmatch(r"([+-]?) ?([0-9]{1,5})", plain(text))):
        raise Refusal("Type 3 or -3 to wound, or +2 to heal.")
    return Wound(tuple(who), -int(found[2]) if found[1] == "+" else int(found[2]))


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
