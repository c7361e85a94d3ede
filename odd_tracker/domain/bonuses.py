"""Standing modifiers as text, such as "ring +1 saves; gauntlets +2 melee, damage"."""

import re

from odd_tracker.domain import limits
from odd_tracker.domain.record import Refusal, quoted
from odd_tracker.domain.sheet import Bonus

_ROLLS = {
    "melee": ("melee",),
    "missiles?": ("missiles",),
    "damage|dmg": ("damage",),
    "saves?|saving throws?": ("saves",),
    "hit|attacks?": ("melee", "missiles"),
}
_ROLL = rf"(?:{'|'.join(_ROLLS)})\b"
_AND_ROLL = rf"(?:,? and |, ?| & |/){_ROLL}(?! [-+−–]| ?[0-9]d)"
_POINTS = rf"[-+−–] ?[0-9]{{1,3}} ?(?:(?:to|on|with) )?{_ROLL}(?:{_AND_ROLL})*"
_EACH = rf"{_POINTS}(?:(?:,? and |,? ?){_POINTS})*"
_NAME = rf"[^;,\n]{{0,{limits.NAME_CHARACTERS}}}?"
_BONUS = re.compile(rf"[ ;,]*(?P<name>{_NAME})[:,]? ?(?P<points>{_EACH})", re.I)
# In a line that says other things too, a name has no figures in it.
LABELLED = re.compile(
    rf" ?\b(?:modifiers?|mods):? ((?:[;,]? ?[^;,\n0-9]{{0,40}}?{_EACH}){{1,20}})", re.I
)


def read_bonuses(text: str) -> tuple[Bonus, ...]:
    text, found, at = " ".join(text.replace("\n", ";").split()).rstrip(" ;,."), [], 0
    if text.lower() in ("-", "none"):
        return ()
    while at < len(text):
        one = _BONUS.match(text, at)
        if not one or re.search(r"(?:^| )[-+−–] ?[0-9]+ \w", one["name"]):
            raise Refusal(
                f"Cannot read the modifier {quoted(text[at:].lstrip(' ;,'))}. Give a name, "
                "a plus or minus, and melee, missiles, damage or saves, as in “ring +1 saves”."
            )
        found.append(Bonus(one["name"].strip() or "modifier", **_points(one["points"])))
        at = one.end()
    return tuple(found)


def _points(text: str) -> dict[str, int]:
    found: dict[str, int] = {}
    for sign, number, said in re.findall(r"([-+−–]) ?([0-9]+)([^-+−–]*)", text):
        if not 1 <= int(number) <= limits.BONUS:
            raise Refusal(f"A modifier is 1 to {limits.BONUS} either way, not {number}.")
        for words, rolls in _ROLLS.items():
            for roll in rolls if re.search(words, said, re.I) else ():
                if roll in found:
                    raise Refusal(f"{quoted(text)} counts twice on {roll}.")
                found[roll] = int(number) if sign == "+" else -int(number)
    return found


def show_bonuses(bonuses: tuple[Bonus, ...]) -> str:
    return "; ".join(map(str, bonuses))
