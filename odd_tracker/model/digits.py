"""Rolls typed as bare digits: where one ends and the next begins, and when no more can follow."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from odd_tracker.domain.commands import Answer
from odd_tracker.domain.dice import Throw
from odd_tracker.domain.prompts import AskAttack, Prompt
from odd_tracker.model.encounter import Encounter
from odd_tracker.rules.flow import attacks
from odd_tracker.rules.flow.prompts import throws

_LONGEST_ROLL = 7  # digits


class Taken(NamedTuple):
    """What quick dice make of the digits so far."""

    dice: tuple[int, ...]  # the rolls that can mean nothing else
    rest: str  # the digits after them
    complete: bool = False  # the prompt wants no more, and `rest` is for the next
    impossible: bool = False  # `rest` begins no roll

    @property
    def text(self) -> str:
        return "".join(f"{roll} " for roll in self.dice) + self.rest


def wanted(asked: Prompt) -> list[Throw]:
    """The throws that can be typed. A fixed number is not one."""
    return [throw for throw in throws(asked) if throw.count]


def is_digits(text: str) -> bool:
    return bool(re.fullmatch("[0-9][0-9 ]*", text))


def _can_show(throw: Throw, digits: str) -> bool:
    return len(digits) <= _LONGEST_ROLL and throw.count <= int(digits) <= throw.count * throw.sides


def _can_grow(throw: Throw, digits: str) -> bool:
    """Whether a longer roll begins so. A leading 0 takes one more digit: 02 is never 20."""
    if digits.startswith("0"):
        return digits == "0" and throw.count < 10
    highest = throw.count * throw.sides
    scales = (10**more for more in range(1, len(str(highest)) - len(digits) + 1))
    return any(
        int(digits) * scale <= highest and (int(digits) + 1) * scale > throw.count
        for scale in scales
    )


def _longest(throw: Throw, digits: str) -> str:
    """The longest roll that the digits begin with, if any."""
    most = 2 if digits.startswith("0") else _LONGEST_ROLL
    starts = (digits[:length] for length in range(most, 0, -1))
    return next((start for start in starts if _can_show(throw, start)), "")


def apart(digits: str, asked: Prompt) -> tuple[int, ...]:
    """The rolls that were run together; or else the one number, for the rules to judge."""
    dice, whole = wanted(asked), (int(digits),)
    if not dice or _can_show(dice[0], digits):
        return whole
    rolls: list[str] = []
    for throw in dice:
        if not digits or not (roll := _longest(throw, digits)):
            break
        rolls.append(roll)
        digits = digits.removeprefix(roll)
    if digits:
        return whole
    if isinstance(asked, AskAttack) and _can_grow(dice[0], rolls[0]):
        # 23 on a d20 is likelier a roll with its bonus added than a miss with its damage.
        hits = attacks.lacks_damage(asked, Answer((int(rolls[0]),)))
        if not hits:
            return whole
    return tuple(map(int, rolls))


def take(text: str, encounter: Encounter, who: int = 0) -> Taken:
    return take_throws(
        text,
        wanted(encounter.prompt(who)),
        lambda dice: _is_enough(Answer(dice, who=who), encounter),
    )


def take_throws(
    text: str, asked: Sequence[Throw], is_enough: Callable[[tuple[int, ...]], bool]
) -> Taken:
    """Reads digits at a prompt for dice. A space ends a roll that could have grown."""
    dice: tuple[int, ...] = ()
    for throw in asked:
        digits, space, _ = text.partition(" ")
        if not digits or (not space and _can_grow(throw, digits)):
            return Taken(dice, text)
        if not (roll := _longest(throw, digits)):
            return Taken(dice, digits, impossible=True)
        dice, text = (*dice, int(roll)), text.removeprefix(roll).lstrip()
        if is_enough(dice):
            break
    return Taken(dice, text, complete=True)


def _is_enough(answer: Answer, encounter: Encounter) -> bool:
    """A miss wants no damage, nor does a breath that is not used, and each save stands alone."""
    asked = encounter.prompt(answer.who)
    if isinstance(asked, AskAttack):
        return not attacks.lacks_damage(asked, answer)
    return len(answer.dice) == len(wanted(asked)) or encounter.preview(answer) is not None


def is_a_roll(taken: Taken, asked: Sequence[Throw]) -> bool:
    """Whether the digits that wait for another could also be taken as they are."""
    return _can_show(asked[len(taken.dice)], taken.rest)


def why_not(taken: Taken, asked: Sequence[Throw]) -> str:
    """Why the digits that are left over begin no roll."""
    throw = asked[len(taken.dice)]
    dice = Throw(throw.count, throw.sides)
    return f"{taken.rest} cannot be rolled on {dice}: it gives {dice.count} to {dice.highest}."
