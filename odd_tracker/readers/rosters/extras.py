"""What a line says of a combatant's band and belongings: "faction Red Hand", "3 flasks of oil".

These are taken out first, because their names and numbers would pass for gear and figures.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from odd_tracker.domain.nouns import singular
from odd_tracker.domain.sheet import AMMUNITION
from odd_tracker.domain.tables import Tables, spelling
from odd_tracker.domain.text import listed
from odd_tracker.readers.rosters.gear import find_gear
from odd_tracker.readers.rosters.keywords import KEYWORD, NUMBER_WORDS
from odd_tracker.readers.rosters.labels import find_labels

_LABELS = "faction|enemies|stance|items"
LABELLED = re.compile(rf"\W*(?:{_LABELS}):", re.I)
_STATES = "hostile|neutral|friendly|asleep|sleeping"
_OWN_WORD = re.compile(rf"(?:{_LABELS}|{_STATES})(?![\w-])", re.I)
_CONTAINER = "(?:flask|vial|bottle|pint)s?"
_WORD = re.compile(r"[ ]*([^\s,;:()|]+)")
_LIST_WORD = re.compile(r"[ ,]*([^\s,;:|]+)")
_QUOTED = re.compile(r' *"([^"]{1,200})"')
_TIMES = re.compile(r" ?(?:[x×] ?([0-9]+)|\(x?([0-9]+)\))(?![\w-])", re.I)
_CLASS_AND_LEVEL = re.compile(r"[FMC]U?[0-9]+\b")
# After these, "neutral" is an alignment, and "asleep" or "oil" is not said of the combatant.
_NOT_AFTER = re.compile(
    r"\b(?:not?|never|without|to|by|from|of|in|against|if|when|unless|falls?|true|lawful|chaotic"
    r"|al|alignment):? $",
    re.I,
)
_CARRIES = re.compile(r"\b(?:has|have|carries|carry|carrying)\b", re.I)
# Counted in a campaign. Without a count only a lantern is taken: a torch may be a weapon.
_SUPPLIES = {"torch", "lantern", "spike", "ration", *AMMUNITION}
_LONGEST = 2_000  # characters; more are prose


class Extra(NamedTuple):
    column: str
    value: str
    start: int
    end: int


@lru_cache(maxsize=8)
def _pattern(tables: Tables) -> re.Pattern[str]:
    names = {*tables.item_names, *(spelling(ploy.item) for ploy in tables.ploys.values())} - {""}
    names |= _SUPPLIES
    # The tables keep only a name's letters, so any of them may end a word, in the plural or not.
    spelt = ("(?:(?:e?s)?['’ -]{1,2})?".join(name) for name in sorted(names, key=len, reverse=True))
    return re.compile(
        rf"(?<![\w'-])(?:(?P<label>{_LABELS})(?:: ?| )|(?P<state>{_STATES})"
        rf"|(?:(?P<count>[0-9]+|an?|{'|'.join(NUMBER_WORDS)})(?: ?[x×])? )?(?:{_CONTAINER} of )?"
        rf"(?P<item>{'|'.join(spelt)})(?:e?s)?(?: {_CONTAINER})?)(?:(?<=[ :])|(?![\w'-]))",
        re.I,
    )


def _begins_another(text: str, tables: Tables) -> bool:
    """Whether the text starts with a figure, a keyword, gear or the like, and so ends a name."""
    text = text[:80].lstrip()
    if not text:
        return True
    label = next(find_labels(text), None)
    if (label and not label.start and label.value) or _CLASS_AND_LEVEL.match(text):
        return True
    if text[0].isupper():  # as in "faction Black Spear"
        return bool(LABELLED.match(text) or re.match(rf"(?:{_STATES}|ML)\b", text, re.I))
    first = text.split()[0]
    if first == "with" or spelling(first) in tables.trait_names or _TIMES.match(text):
        return True
    if (
        first == "hireling"
        or KEYWORD.match(text)
        or _OWN_WORD.match(text)
        or _pattern(tables).match(text)
    ):
        return True
    return find_gear(text, tables).rest[0] == " " and not find_gear(first, tables).natural


def _end_of_name(text: str, at: int, tables: Tables, word: re.Pattern[str] = _WORD) -> int:
    """Where the words that begin there end. The first always counts, unless it is a figure."""
    end = at
    while found := word.match(text, end):
        rest = text[found.start(1) :]
        if end == at:
            label = next(find_labels(rest[:80]), None)
            if label and not label.start and label.value:
                break
        elif _begins_another(rest.removeprefix("and "), tables):
            break
        end = found.end()
    return end


def _labelled(found: re.Match[str], tables: Tables) -> Extra | None:
    text, column, at = found.string, found["label"].lower(), found.end()
    if column == "faction" and (name := _QUOTED.match(text, at)):
        return Extra(column, name[1], found.start(), name.end())
    if column == "items":
        label = next((one for one in find_labels(text[at:]) if one.value), None)
        end = at + label.start if label else len(text)
    else:
        end = _end_of_name(text, at, tables, _LIST_WORD if column == "enemies" else _WORD)
    value = text[at:end].strip(" ,.")
    if column in ("enemies", "items"):
        value = re.sub(r" (?:and|&) ", ", ", value)
    return Extra(column, value, found.start(), end) if value else None


def _item(found: re.Match[str], tables: Tables) -> Extra | None:
    text, end = found.string, found.end()
    key = spelling(singular(found["item"]))
    name = tables.item_names.get(key, found["item"].lower())
    if key in AMMUNITION and not found["count"] and not found[0].lower().endswith("s"):
        return None  # as in "lightning bolt x2"
    if key == "potion" and text.startswith(" of ", end):
        start, end = end, _end_of_name(text, end + len(" of"), tables)
        name += text[start:end].lower().rstrip(".")
    count = (found["count"] or "a").lower()
    count = str(NUMBER_WORDS.get(count, 1)) if count.isalpha() else count
    if times := _TIMES.match(text, end):
        count, end = times[1] or times[2], times.end()
    elif key in _SUPPLIES - {"lantern"} and (found["count"] or "a").lower() in ("a", "an"):
        return None
    rest = text[end:].lstrip(" ").removeprefix("and ")
    # An oil beetle carries no oil.
    words = rest[:80].split()
    spell = any(tables.spell(" ".join(words[:n])) for n in range(1, 5))
    if rest[:1].isalpha() and not spell and not _begins_another(rest[0].lower() + rest[1:], tables):
        return None
    return Extra("items", f"{name} x{count}", found.start(), end)


def _state(found: re.Match[str]) -> Extra | None:
    word = found["state"].lower()
    if re.match(r" (?:good|evil|to|towards?|if|unless)\b", found.string[found.end() :], re.I):
        return None
    if word in ("asleep", "sleeping"):
        return Extra("asleep", "yes", *found.span())
    return Extra("stance", word, *found.span())


def find_extras(text: str, tables: Tables, named: bool = True) -> Iterator[Extra]:
    """Unless `named`, the text begins with a name, such as "Faction boss" or "Sleeping Beauty"."""
    at = 0
    while len(text) <= _LONGEST and (found := _pattern(tables).search(text, at)):
        before, after = text[: found.start()], text[found.end() :]
        opens = not named and not re.search(r"[^\W\d_]{2}", before)
        if _NOT_AFTER.search(before[-12:]):
            extra = None
        elif found["state"]:
            part_of_name = found[0].istitle() and re.match(" [A-Z][a-z]", after)
            extra = None if part_of_name or (opens and not after.strip()) else _state(found)
        elif opens:
            extra = None
        else:
            extra = _labelled(found, tables) if found["label"] else _item(found, tables)
        at = extra.end if extra else found.end()
        if extra:
            yield extra


def without(text: str, extras: list[Extra]) -> str:
    for extra in reversed(extras):
        text = f"{text[: extra.start].rstrip(' ')} {text[extra.end :].lstrip(' ')}"
    return text.strip(" ")


def is_only(text: str, extras: list[Extra], tables: Tables) -> bool:
    """Whether all else in a phrase is gear or keywords, so that it is no part of a sentence."""
    rest = KEYWORD.sub(" ", _CARRIES.sub("", without(text, extras)))
    return not find_gear(rest, tables).unread


def take_plain(text: str, tables: Tables, columns: tuple[str, ...] = ()) -> tuple[list[Extra], str]:
    """What a stat line's loose words say beyond doubt, and the rest of them."""
    taken, rest = [], []
    if not _pattern(tables).search(text):
        return [], text
    for clause in re.split(r"([;|\n]|\. )", text):
        for phrase in [clause] if LABELLED.match(clause) else re.split("(,)", clause):
            extras = [
                one
                for one in find_extras(phrase, tables)
                if _is_plain(one, phrase) and (not columns or one.column in columns)
            ]
            if extras and is_only(phrase, extras, tables):
                taken += extras
                phrase = " " + _CARRIES.sub("", without(phrase, extras))
            rest.append(phrase)
    return taken, "".join(rest)


def _is_plain(extra: Extra, text: str) -> bool:
    """In a stat line a bare "neutral" is an alignment, and "enemies flee" a sentence."""
    said = text[extra.start : extra.end].lower()
    return said != "neutral" and not said.startswith(("enemies ", "items "))


def goes_on(text: str, piece: str, tables: Tables) -> bool:
    """Whether the piece after a comma goes on with the text's list of enemies or items."""
    last = list(find_extras(text, tables, named=False))[-1:]
    if not last or text[last[0].end :].strip():
        return False
    label = text[last[0].start :].lower()
    return label.startswith("items") or (label.startswith("enemies") and not piece[0].isdigit())


def known_item(name: str, tables: Tables) -> str:
    """The tables' name for another tool's "Oil (1 flask)" or "Potion of Flying"; else empty."""
    bare = (listed(re.sub(r"[(\[].*", "", name)) or [""])[0]
    found = list(find_extras(bare, tables))
    if len(found) == 1 and found[0].column == "items" and not without(bare, found):
        return found[0].value.rpartition(" x")[0]
    return ""
