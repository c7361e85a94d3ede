"""One line of the log, and the phrases that many kinds of line share."""

from typing import NamedTuple

from odd_tracker.domain.attack import Modifier
from odd_tracker.domain.dice import Roll
from odd_tracker.domain.facts import Harm
from odd_tracker.report import words

# In place of a number that the players may not know. No roll needs it, and nobody has it.
UNTOLD = -9999


class LogLine(NamedTuple):
    text: str  # to be read aloud
    detail: str = ""  # the dice and the reasons
    ruling: bool = False
    secret: bool = False  # a note or a plan that only the referee may see


def rolled(roll: Roll | None, need: int | None = None, modifiers: tuple[Modifier, ...] = ()) -> str:
    """Such as "rolled 9 (typed), needed 7 with capability +1"."""
    parts = []
    if roll and roll.natural != UNTOLD:
        parts.append(f"rolled {roll.natural}" + (" (typed)" if roll.typed else ""))
    if need is not None and need != UNTOLD:
        why = words.modifiers(modifiers)
        parts.append(f"needed {need}".replace("-", "−") + (f" with {why}" if why else ""))
    return ", ".join(parts)


def left(harm: Harm | None) -> str:
    """Such as "4 of 6 left", unless the wound was the last."""
    if harm is None or harm.hp == UNTOLD:
        return ""
    if harm.tally:
        return f"{harm.tally} of {harm.max_hp} tallied"
    if harm.hp <= 0:
        return f"now at {words.signed(-harm.below)}" if harm.below else ""
    hit_points = f"{harm.hp} of {harm.max_hp}"
    return f"{hit_points} left" if harm.amount >= 0 else f"now {hit_points}"


def detail(*parts: str) -> str:
    return words.capital(words.dotted(*parts))
