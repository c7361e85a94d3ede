"""A sheet's fields as text: one reader and one writer for the table, the editor and rosters."""

import re
from collections import Counter
from collections.abc import Callable, Mapping
from itertools import cycle
from typing import NamedTuple, TypeVar

from odd_tracker.domain import limits
from odd_tracker.domain.character import move_in_armor
from odd_tracker.domain.dice import read_throw
from odd_tracker.domain.faction import Stance
from odd_tracker.domain.hit_dice import read_capability, read_hit_dice
from odd_tracker.domain.record import Refusal, replace
from odd_tracker.domain.sheet import (
    ABILITIES,
    Arm,
    CharacterClass,
    Item,
    Morale,
    Quality,
    Sheet,
    Side,
    Trait,
    most_of,
)
from odd_tracker.domain.tables import Tables, spelling
from odd_tracker.domain.text import (
    decimal,
    listed,
    plain,
    unknown,
    unreadable,
    whole,
    with_article,
    yes_or_no,
)
from odd_tracker.lazy import on_first_call

with on_first_call():
    from odd_tracker.domain.bonuses import read_bonuses, show_bonuses

_Word = TypeVar("_Word", bound=str)
_CLASSES: dict[CharacterClass, tuple[str, ...]] = {
    "fighting-man": ("fightingman", "fightingmen", "fighter", "f", "fm", "ftr"),
    "magic-user": ("magicuser", "mu", "m", "mage"),
    "cleric": ("cleric", "c", "cl", "clr", "anticleric"),
}
_SIDES: dict[Side, tuple[str, ...]] = {
    "party": ("party", "pc", "pcs", "player", "players", "ally", "allies", "friend", "friends"),
    "foes": ("foes", "foe", "enemy", "enemies", "monster", "monsters"),
}
QUALITIES: dict[str, Quality] = {
    "silver": "silver",
    "silvered": "silver",
    "flaming": "flaming",
    "magic": "magic",
}
_COUNT = re.compile(r"^([0-9]{1,4}) ?[x×]? | ?[x×] ?([0-9]{1,4})$| ?\(([0-9]{1,4})\)$")


_COUNT_LAST = re.compile(r"(?: x|×) ?([-+]?[0-9][-+.0-9d/]*)$| ?\(x?([-+]?[0-9]+)\)$", re.I)
# A 10 foot pole is one pole.
_COUNT_FIRST = re.compile(r"^(-?[0-9][.0-9d]*) ?[x×]? (?!(?:foot|feet|ft)\b)", re.I)
_STANCES: dict[Stance, tuple[str, ...]] = {
    "hostile": ("hostile", "enemy", "foe"),
    "neutral": ("neutral", "indifferent", "uncertain"),
    "friendly": ("friendly", "friend", "ally", "allied", "allies"),
}


def _tidied(text: str) -> str:
    # Emoji and Persian need their joiners.
    kept = (c if c.isprintable() or c in "\u200c\u200d" else " " for c in text)
    return " ".join("".join(kept).split()).strip("\u200c\u200d ")


def fitted_title(text: str, ending: str = "") -> str:
    """A title that the program makes up, cut so that `read_name` takes it."""
    stem = _tidied(_tidied(text)[: limits.NAME_CHARACTERS - len(ending)])
    return (stem or "Encounter") + ending


def read_name(text: str) -> str:
    name = _tidied(text)
    if not name:
        raise Refusal("A name cannot be blank.")
    if len(name) > limits.NAME_CHARACTERS:
        raise Refusal(f"A name has {limits.NAME_CHARACTERS} characters at most, not {len(name):,}.")
    return name


def _meant(text: str, spellings: Mapping[_Word, tuple[str, ...]]) -> _Word | None:
    typed = spelling(text)
    return next((word for word, names in spellings.items() if typed in names), None)


def read_side(text: str) -> Side:
    if side := _meant(text, _SIDES):
        return side
    raise unreadable(text, "The side must be party or foes")


def side_headed(heading: str) -> Side | None:
    """The side that a heading such as "The party" names, if it names one."""
    return _meant(heading.lower().removeprefix("the "), _SIDES)


def read_class(text: str) -> CharacterClass:
    if character_class := _meant(text, _CLASSES):
        return character_class
    raise unknown(text, "class", _CLASSES)


def read_classes(text: str) -> tuple[CharacterClass, ...]:
    """One class, or an elf's two in the order given."""
    classes = tuple(read_class(part) for part in text.split("/", 2))
    if classes[1:] and sorted(classes) != ["fighting-man", "magic-user"]:
        raise Refusal("The only two classes that go together are fighting-man and magic-user.")
    return classes


def read_levels(text: str) -> tuple[int, ...]:
    return tuple(whole(part, "The level", 1, limits.LEVEL) for part in text.split("/", 2))


def read_arm(text: str, tables: Tables, missile: bool = False) -> Arm:
    """Reads "battle axe", "silver dagger", "+1 sword" or "longbow x20"."""
    words, count, magic = plain(text)[:200], None, 0
    if found := re.search(r"(?<![a-z0-9])-[0-9]{1,2}\b|\+ ?[0-9]{1,2}\b", words):
        magic = int(found[0].replace(" ", ""))
        words = plain(words.replace(found[0], " ", 1))
    if found := _COUNT.search(words):
        count = int(found[1] or found[2] or found[3])
        words = words[: found.start()] + words[found.end() :]
    quality = QUALITIES.get(words.partition(" ")[0])
    key = spelling(words.partition(" ")[2] if quality else words)
    names = tables.missile_names if missile else tables.weapon_names
    name = names.get(key) or names.get(key.removesuffix("s"))
    if name is None and not missile and key in tables.missile_names:
        one = with_article(tables.missile_names[key])
        raise Refusal(f"{one.capitalize()} is a missile, not a melee weapon.")
    if name is None and missile:
        raise unknown(text, "missile", tables.missiles)
    if name is None:
        raise unknown(text, "weapon", tables.weapons)
    return Arm(name, magic, quality, count if missile else None)


def read_arms(text: str, tables: Tables, missile: bool = False) -> tuple[Arm, ...]:
    if plain(text) in ("", "-", "none"):
        return ()
    items = listed(re.sub(r" (?:and|or|&) |/", ",", plain(text)))
    return tuple(read_arm(item, tables, missile) for item in items)


def read_morale(text: str, tables: Tables, usual: Morale) -> Morale:
    """Reads a troop type, a modifier, "ML 9" or "never". The troop type, unless given, stays."""
    words, modifier, score = plain(text)[:200], 0, None
    if words in ("never", "never checks", "fearless"):
        return Morale(never=True)
    if found := re.search(r"([+-]) ?([0-9]{1,2})$", words):
        modifier, words = int(found[1] + found[2]), words[: found.start()].strip(" ,")
    if found := re.search(r"(?:ml ?)?([0-9]+)$", words):
        score, words = 14 - whole(found[1], "ML", 2, 12), words[: found.start()].strip(" ,")
    if not words:
        return Morale(usual.troop, modifier, score)
    for troop in tables.troops:
        if spelling(words) in (spelling(troop), *troop.split("/")):
            return Morale(troop, modifier, score)
    raise unknown(text, "morale", ["never", *tables.troops])


def read_traits(text: str, tables: Tables) -> tuple[Trait, ...]:
    traits = []
    for item in listed(text):
        words, _, number = plain(item).rpartition(" ")
        if name := tables.trait_names.get(spelling(item)):
            traits.append(Trait(name))
        elif re.fullmatch("[0-9]{1,3}", number) and spelling(words) in tables.trait_names:
            traits.append(Trait(tables.trait_names[spelling(words)], int(number)))
        else:
            traits.append(Trait(" ".join(item.split())))
    return tuple(dict.fromkeys(traits))


def read_spells(text: str, tables: Tables) -> tuple[str, ...]:
    """Reads "Sleep x2, Fire Ball". A name that the lists lack is the referee's own spell."""
    spells: list[str] = []
    # Three names have a comma of their own, as in "Invisibility, 10' Radius".
    for item in re.split(r";|,(?! ?10['’′])", text):
        found = re.search(r" [x×] ?([0-9]{1,2})$", item.rstrip())
        if name := (item[: found.start()] if found else item).strip():
            spell = tables.spell(name)
            spells += [spell.power.name if spell else name] * (int(found[1]) if found else 1)
    return tuple(spells)


def show_spells(spells: tuple[str, ...] | list[str]) -> str:
    return ", ".join(name if n == 1 else f"{name} x{n}" for name, n in Counter(spells).items())


def read_faction(text: str) -> str:
    name = read_name(text)
    if spelling(name) in ("party", "theparty"):
        raise Refusal("The party is a side, and no faction. A friendly faction fights beside it.")
    return "" if spelling(name) in ("foes", "none") or name == "-" else name


def read_stance(text: str) -> Stance:
    if stance := _meant(text, _STANCES):
        return stance
    raise unknown(text, "stance", _STANCES)


def read_items(text: str) -> tuple[Item, ...]:
    """Reads "oil x3, 2 torches, potion of healing". An item listed twice is added up."""
    found: dict[str, Item] = {}
    for part in listed(re.sub(r"(?<=[0-9]),(?=[0-9]{3}\b)", "", text)):
        if plain(part) in ("-", "none"):
            continue
        name, count = _tidied(part), 1
        if counted := _COUNT_LAST.search(name) or _COUNT_FIRST.match(name):
            name = name[: counted.start()] + name[counted.end() :]
            count = whole(
                counted[counted.lastindex or 1], "An item's count", 0, most_of(name.strip())
            )
        name = read_name(name)
        if known := found.get(name.casefold()):
            name, count = known.name, min(most_of(name), count + known.count)
        found[name.casefold()] = Item(name, count)
    return tuple(found.values())


def read_column(text: str, tables: Tables) -> str:
    for column in tables.fantasy:
        if spelling(text) in (spelling(column), *column.split("/")):
            return column
    raise unknown(text, "fantasy column", tables.fantasy)


def _joined(items: tuple[object, ...]) -> str:
    return ", ".join(map(str, items))


def _yes(value: bool | None) -> str:
    return "" if value is None else "yes" if value else "no"


class Field(NamedTuple):
    title: str
    attribute: str
    read: Callable[[str, Sheet, Tables], object]
    show: Callable[[Sheet], str]
    optional: bool = False  # a blank puts the sheet's default back
    also: tuple[str, ...] = ()  # other attributes that it sets


def _ability(name: str) -> Field:
    def read(text: str, sheet: Sheet, _: Tables) -> object:
        score = whole(text, name.capitalize(), 1, limits.SCORE) if text.strip() else None
        return replace(sheet.abilities, **{name: score})

    return Field(
        name.capitalize(), "abilities", read, lambda s: str(getattr(s.abilities, name) or "")
    )


FIELDS: dict[str, Field] = {
    "name": Field("Name", "name", lambda t, *_: read_name(t), lambda s: s.name),
    "side": Field("Side", "side", lambda t, *_: read_side(t), lambda s: s.side),
    "player": Field(
        "Player character", "player", lambda t, *_: yes_or_no(t, "Player"), lambda s: _yes(s.player)
    ),
    "class": Field(
        "Class",
        "character_class",
        lambda t, *_: read_classes(t)[0],
        lambda s: "/".join(s.levels),
        optional=True,
        also=("magic_level",),
    ),
    "level": Field(
        "Level",
        "level",
        lambda t, *_: read_levels(t)[0],
        lambda s: "/".join(map(str, s.levels.values())),
        optional=True,
        also=("magic_level",),
    ),
    "hd": Field("Hit dice", "hit_dice", lambda t, *_: read_hit_dice(t), lambda s: str(s.hit_dice)),
    "hp": Field(
        "Hit points",
        "hp",
        lambda t, *_: whole(t, "Hit points", 1, limits.HIT_POINTS),
        lambda s: str(s.hp or ""),
        optional=True,
    ),
    "ac": Field(
        "Armor class", "ac", lambda t, *_: whole(t, "Armor class", -20, 20), lambda s: str(s.ac)
    ),
    "magic armor": Field(
        "Magic armor",
        "magic_armor",
        lambda t, *_: whole(t, "Magic armor", -10, 10),
        lambda s: str(s.magic_armor or ""),
        optional=True,
    ),
    "move": Field(
        "Move",
        "move",
        lambda t, *_: decimal(t, "The move, in inches,", 0, 999),
        lambda s: f"{s.move:g}",
        optional=True,
    ),
    "weapon": Field(
        "Weapons",
        "weapons",
        lambda t, _, tables: read_arms(t, tables) or (Arm("fists"),),
        lambda s: _joined(s.weapons),
    ),
    "missile": Field(
        "Missiles",
        "missiles",
        lambda t, _, tables: read_arms(t, tables, missile=True),
        lambda s: _joined(s.missiles),
    ),
    "damage": Field(
        "Listed damage",
        "damage",
        lambda t, *_: read_throw(t),
        lambda s: str(s.damage or ""),
        optional=True,
    ),
    "morale": Field(
        "Morale",
        "morale",
        lambda t, sheet, tables: read_morale(t, tables, sheet.morale),
        lambda s: str(s.morale),
        optional=True,
    ),
    "traits": Field(
        "Traits", "traits", lambda t, _, tables: read_traits(t, tables), lambda s: _joined(s.traits)
    ),
    "spells": Field(
        "Prepared spells",
        "spells",
        lambda t, _, tables: read_spells(t, tables),
        lambda s: show_spells(s.spells),
    ),
    "items": Field("Items", "items", lambda t, *_: read_items(t), lambda s: _joined(s.items)),
    "faction": Field(
        "Faction", "faction", lambda t, *_: read_faction(t), lambda s: s.faction, optional=True
    ),
    "capability": Field(
        "Fights as",
        "capability",
        lambda t, *_: read_capability(t),
        lambda s: str(s.capability or ""),
        optional=True,
    ),
    "fantastic": Field(
        "Fantastic",
        "fantastic",
        lambda t, *_: yes_or_no(t, "Fantastic"),
        lambda s: _yes(s.fantastic),
        optional=True,
    ),
    "column": Field(
        "Fantasy column",
        "column",
        lambda t, _, tables: read_column(t, tables),
        lambda s: s.column,
        optional=True,
    ),
    "disguise": Field(
        "Players see", "disguise", lambda t, *_: read_name(t), lambda s: s.disguise, optional=True
    ),
    "notes": Field("Notes", "notes", lambda t, *_: t.strip(), lambda s: s.notes),
    **{key: _ability(name) for key, name in ABILITIES.items()},
    "modifiers": Field(
        "Modifiers", "bonuses", lambda t, *_: read_bonuses(t), lambda s: show_bonuses(s.bonuses)
    ),
    "loyalty": Field(
        "Loyalty",
        "loyalty",
        lambda t, *_: whole(t, "Loyalty", 1, limits.SCORE),
        lambda s: str(s.loyalty or ""),
        optional=True,
    ),
}
# Those that most sheets leave blank.
CHARACTER_FIELDS = (*ABILITIES, "modifiers", "loyalty")
_BLANK = Sheet("")


def with_fields(sheet: Sheet, texts: Mapping[str, str], tables: Tables) -> Sheet:
    """The sheet with those fields read in. A refusal carries the key of the field at fault."""
    before = sheet
    for key, text in texts.items():
        field = FIELDS[key]
        try:
            if field.optional and not text.strip():
                value = getattr(_BLANK, field.attribute)
            else:
                value = field.read(text, sheet, tables)
        except Refusal as refusal:
            raise Refusal(str(refusal), key) from None
        sheet = replace(sheet, **{field.attribute: value})
    if sheet.character_class is None:
        if texts.get("level", "").strip():
            raise Refusal("A level needs a class; a monster has hit dice.", "level")
        return replace(sheet, level=0, magic_level=0)
    if "move" in texts and not texts["move"].strip():
        sheet = replace(sheet, move=move_in_armor(sheet.ac))
    if not texts.keys() & {"class", "level"}:
        return replace(sheet, level=sheet.level or 1)
    levels = _levels(before, texts)
    first = "fighting-man" if len(levels) > 1 else next(iter(levels))
    raised = tables.with_levels(replace(sheet, character_class=first, magic_level=0), levels)
    return replace(raised, hit_dice=sheet.hit_dice) if "hd" in texts else raised


def _levels(before: Sheet, texts: Mapping[str, str]) -> dict[CharacterClass, int]:
    """One level serves for both of two classes."""
    classes = read_classes(texts["class"]) if "class" in texts else tuple(before.levels)
    if "level" not in texts:
        return {name: before.levels.get(name) or before.level or 1 for name in classes}
    levels = read_levels(texts["level"].strip() or "1")
    if len(levels) > len(classes):
        raise Refusal(
            "Give one level for each class, such as 2/2 for a fighting-man/magic-user.", "level"
        )
    return dict(zip(classes, cycle(levels)))


def show_calling(sheet: Sheet) -> str:
    """Such as "cleric 3", or "fighting-man 2/magic-user 1"."""
    return "/".join(f"{name} {level}" for name, level in sheet.levels.items())


def show_character(sheet: Sheet) -> list[str]:
    """Its scores, loyalty and standing modifiers, where it has any."""
    scores = [
        f"{key.capitalize()} {text}"
        for key in (*ABILITIES, "loyalty")
        if (text := FIELDS[key].show(sheet))
    ]
    return list(filter(None, (", ".join(scores), show_bonuses(sheet.bonuses))))
