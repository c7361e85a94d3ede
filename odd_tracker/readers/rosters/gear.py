"""Finds weapons and armor in free text, such as "chain & shield, +1 broad sword or bow"."""

import re
from dataclasses import dataclass, field

from odd_tracker.domain.fields import QUALITIES
from odd_tracker.domain.sheet import Arm, Quality
from odd_tracker.domain.tables import Tables, spelling
from odd_tracker.readers.rosters.draft import Draft

DICE = r"[0-9]{0,3}d[0-9]{1,3}(?: ?[+-] ?[0-9]{1,3}(?![0-9]|d[0-9]))?"
_WORD = re.compile(rf"{DICE}|(?<![0-9])[+-][0-9]+|[^\W_]+(?:['-][^\W\d_]+)*|\S", re.IGNORECASE)
_LONGEST = 3  # words in a weapon's name
_QUALITIES: dict[str, Quality] = QUALITIES | {"magical": "magic"}
_ARMOR = {
    name + suffix: ac
    for ac, names in {
        9: "unarmored unarmoured noarmor noarmour robe",
        7: "leather studdedleather padded",
        5: "chain chainmail mail scalemail ringmail",
        3: "plate platemail fullplate",
    }.items()
    for name in names.split()
    for suffix in ("", "armor", "armour")
}
_NATURAL = {
    name: kind
    for kind, names in {
        "claws": "claw talon pincer rake sting stinger touch",
        "teeth": "bite teeth tooth fang beak jaw mandible tusk gore horn peck",
        "fists": "fist slam hoof hooves kick butt tentacle tail pseudopod trample punch",
    }.items()
    for name in names.split()
}
_FILLERS = {"and", "or", "with", "a", "an", "armed", "in", "wearing", "by", "each", "x", "of"}


@dataclass
class Gear:
    weapons: list[Arm] = field(default_factory=list)
    missiles: list[Arm] = field(default_factory=list)
    natural: list[str] = field(default_factory=list)
    armor: int | None = None
    shield: bool = False
    magic_armor: int = 0
    rest: str = ""  # the text, with what was understood blanked out

    @property
    def ac(self) -> int | None:
        if self.armor is None and not self.shield:
            return None
        return (self.armor or 9) - self.shield

    @property
    def unread(self) -> list[str]:
        return [word for word in re.findall(r"[^\W_]+", self.rest) if word.lower() not in _FILLERS]


def find_gear(text: str, tables: Tables) -> Gear:
    found = list(_WORD.finditer(text))
    words = [word[0].lower() for word in found]
    gear, rest, at, free = Gear(), list(text), 0, 0
    while at < len(words):
        key, end = _item_at(words, at, tables)
        if not key or (at and words[at - 1] in ("no", "without")):
            at = max(end, at + 1)
            continue
        start, magic, quality, count = at, 0, None, None
        if start > free and words[start - 1] in _QUALITIES:
            start, quality = start - 1, _QUALITIES[words[start - 1]]
        if start > free and _is_bonus(words, start - 1):
            start, magic = start - 1, int(words[start - 1])
        elif _is_bonus(words, end):
            end, magic = end + 1, int(words[end])
        elif words[end : end + 3 : 2] == ["(", ")"] and _is_bonus(words, end + 1):
            end, magic = end + 3, int(words[end + 1])
        if key in _NATURAL and gear.weapons:
            # In "large claws and teeth", both are large.
            size = gear.weapons[-1].name.partition(" ")[0]
            if size in ("small", "large") and size + _NATURAL[key] in tables.weapon_names:
                key = size + _NATURAL[key]
        thrown = key.startswith(("throw", "javelin")) or key not in tables.weapon_names
        if key in tables.missile_names and thrown:
            if end < len(words) and re.fullmatch("x[0-9]{1,4}", words[end]):
                end, count = end + 1, int(words[end][1:])
            gear.missiles.append(Arm(tables.missile_names[key], magic, quality, count))
        elif key in tables.weapon_names:
            gear.weapons.append(Arm(tables.weapon_names[key], magic, quality))
        elif key in _NATURAL:
            gear.natural.append(_NATURAL[key])
        else:
            gear.armor = _ARMOR.get(key, gear.armor)
            gear.shield |= key == "shield"
            gear.magic_armor += magic
        first, last = found[start].start(), found[end - 1].end()
        rest[first:last] = " " * (last - first)
        at = free = end
    gear.rest = "".join(rest)
    return gear


def _is_bonus(words: list[str], at: int) -> bool:
    if at >= len(words) or not re.fullmatch("[+-][1-5]", words[at]):
        return False
    return words[at + 1 : at + 2] not in (["to"], ["to-hit"])


def _item_at(words: list[str], at: int, tables: Tables) -> tuple[str, int]:
    """The longest known name that starts at this word, and where it ends."""
    run = 0
    while run < _LONGEST and at + run < len(words) and words[at + run][0].isalnum():
        run += 1
    for end in range(at + run, at, -1):
        whole = spelling("".join(words[at:end]))
        for key in (whole, whole.removesuffix("s"), whole.removesuffix("es")):
            known = key in tables.weapon_names or key in tables.missile_names
            if known or key in _ARMOR or key in _NATURAL or key == "shield":
                return key, end
    return "", at


def equip(draft: Draft, gear: Gear) -> None:
    """Adds the gear to a draft. A written armor class already counts the armor."""
    for key, arms in (("weapon", gear.weapons), ("missile", gear.missiles)):
        if arms:
            had = draft.texts[key].split(", ") if key in draft.texts else []
            draft.texts[key] = ", ".join(dict.fromkeys([*had, *map(str, arms)]))
    draft.natural += gear.natural
    if gear.ac is not None and "ac" not in draft.texts:
        monster = draft.match() if gear.armor is None else None
        # A shield alone goes with whatever the entry wears; even classes already have one.
        usual = monster.sheet.ac if monster else 9
        draft.texts["ac"] = str(usual - usual % 2 if gear.armor is None else gear.ac)
        if gear.magic_armor:
            draft.texts["magic armor"] = str(gear.magic_armor)
