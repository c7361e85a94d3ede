"""Creatures and encounters as Obsidian's Fantasy Statblocks and Initiative Tracker keep them."""

import re
from collections.abc import Iterator
from typing import Any

from odd_tracker.domain.fields import side_headed
from odd_tracker.domain.record import Refusal, quoted
from odd_tracker.domain.recruit import Guess
from odd_tracker.domain.tables import spelling
from odd_tracker.readers.rosters.cells import Cell, take_cells
from odd_tracker.readers.rosters.draft import Draft, Roster, check_entries
from odd_tracker.readers.rosters.spreadsheet import FIGURES, column_of

Block = dict[str, Any]

_BASES = ("monster", "creature", "extends")  # whose figures it has, where it gives none
_LOOKS = re.compile(
    "layout|image|columns|forcecolumns|column(width|height)|statblock|tags|aliases|cssclass(es)?"
    "|dice|render|bestiary|export|obsidianuimode|roll.*"
)
_LINK = re.compile(r"\[\[(?:[^][|]*\|)?([^][|]*)\]\]")
_COUNT = re.compile(r"[0-9]*d?[0-9]+(?: ?[-+] ?[0-9]+)?")


class Statblocks:
    """Gathers a file's blocks first, as an encounter may call for a creature written below it."""

    def __init__(self, roster: Roster) -> None:
        self._roster = roster
        self._blocks: list[tuple[str, Block]] = []
        self._called: list[tuple[str, Block]] = []  # by encounters
        self._encounters = 0

    @property
    def has_blocks(self) -> bool:
        return bool(self._blocks)

    def add(self, value: Any, where: str, name: str, side: str = "") -> bool:
        """Whether there is a creature in it. `name` and `side` are for one that gives none."""
        if isinstance(value, list):
            return sum(self.add(item, where, name, side) for item in value) > 0
        if not isinstance(value, dict):
            return False
        block = _merged(value)
        columns = {column_of(key) for key in block if key not in _BASES}
        if "creatures" in block:
            self._encounters += 1
            listed = block["creatures"]
            for entry in listed if isinstance(listed, list) else [listed]:
                self._called += [(where, one) for one in _called(entry)]
        elif not columns.isdisjoint(FIGURES) or _base(block) or _text(block.get("name"), True):
            if not _base(block) and "name" not in columns:
                block["name"] = name
            inner = {key: one for key, one in block.items() if _holds_blocks(one)}
            if inner and columns.isdisjoint(FIGURES):
                sides = ((one, side_headed(key[:40]) or side) for key, one in inner.items())
                return sum(self.add(one, where, name, own) for one, own in sides) > 0
            if side and "side" not in columns and block.keys().isdisjoint(("friendly", "ally")):
                block["side"] = side
            self._blocks.append((where, block))
        else:
            found = (
                self.add(one, where, key, side_headed(key[:40]) or side)
                for key, one in block.items()
            )
            return sum(found) > 0
        check_entries(len(self._blocks) + len(self._called))
        return True

    def finish(self) -> None:
        named = {spelling(_text(block.get("name"))): block for _, block in self._blocks}
        called = {spelling(_base(block) or _text(block.get("name"))) for _, block in self._called}
        if self._encounters > 1:
            said = f"It has {self._encounters} encounters; all their creatures were read."
            self._roster.marks.append(Guess(said))
        uncalled = [
            one for one in self._blocks if spelling(_text(one[1].get("name"))) not in called
        ]
        for where, block in self._called + uncalled:
            base = named.get(spelling(_base(block)), block)
            with self._roster.entry(where) as draft:
                if base is not block:
                    block = base | {key: one for key, one in block.items() if key not in _BASES}
                _read_block(block, draft)


def _holds_blocks(value: Any) -> bool:
    items = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return any(isinstance(one, dict) and set(map(column_of, one)) & {*FIGURES} for one in items)


def _merged(block: Block) -> Block:
    """With what `<<` brings in, which the loader leaves undone."""
    others = block.get("<<", [])
    merged: Block = {}
    for other in reversed(others if isinstance(others, list) else [others]):
        merged |= _merged(other) if isinstance(other, dict) else {}
    return merged | {key: value for key, value in block.items() if key != "<<"}


def _text(value: Any, plain: bool = False) -> str:
    if isinstance(value, dict):
        if plain:
            return ""
        if "name" in value:
            return ": ".join(filter(None, map(_text, value.values())))
        return ", ".join(f"{key} {_text(item)}" for key, item in value.items())
    if isinstance(value, list):
        # Unquoted, [[Goblin]] is a list in a list.
        if len(value) == 1 and isinstance(value[0], list):
            return _text(value[0]).rpartition("|")[2]
        return ", ".join(filter(None, map(_text, value)))
    text = _LINK.sub(r"\1", value or "").strip()
    return "" if text in ("~", "null") else text


def _base(block: Block) -> str:
    return next(filter(None, (_text(block[key], True) for key in _BASES if key in block)), "")


def _called(entry: Any) -> Iterator[Block]:
    """An encounter's entry: `3: Goblin`, or `Goblin, 7, 6` with hit points and armor class."""
    if isinstance(entry, dict):
        if entry and all(_COUNT.fullmatch(key) for key in entry):
            for count, creature in entry.items():
                yield from (block | {"count": count} for block in _called(creature))
        elif not _base(entry) and "name" in entry:
            yield _merged(entry) | {"creature": entry["name"]}
        else:
            yield _merged(entry)
        return
    first, *rest = (entry.split(",") if isinstance(entry, str) else entry) or [""]
    kind, *names = (first if isinstance(first, list) else [first]) or [""]
    block = {"creature": _text(kind).rpartition("|")[2]}
    if names:
        block["name"] = _text(names[0])
    words = [_text(part) for part in rest]
    block |= {word: "true" for word in words if word in ("friendly", "ally", "hidden")}
    block |= dict(zip(("hp", "ac"), (word for word in words if word not in block), strict=False))
    if block["creature"]:
        yield block


def _read_block(block: Block, draft: Draft) -> None:
    base = _base(block)
    draft.texts["name"] = _text(block.get("name")) or base
    draft.monster = draft.bestiary.find(base[:100]) if base else None
    cells: dict[str, str] = {}
    notes = []
    for key, value in block.items():
        column, text = column_of(key), _text(value)
        if not text or key in _BASES or _LOOKS.fullmatch(spelling(key)):
            continue
        if key in ("friendly", "ally"):
            cells["side"] = "party" if text.lower() in ("true", "yes") else "foes"
        elif isinstance(value, list) and any(isinstance(item, dict) for item in value):
            notes += _read_named(column or key, value, cells, draft)
        elif column and column not in cells:
            cells[column] = text
        else:
            notes.append(f"{key[:40].replace('_', ' ').capitalize()}: {text}")
    if base and not draft.monster and not cells.keys() & {"hd", "hp", "class", "level"}:
        raise Refusal(f"Neither this file nor the bestiary has {quoted(base)}.")
    given: list[Cell] = list(cells.items())
    take_cells(draft, given)
    draft.notes += notes
    points, dice = draft.texts.get("hp", ""), re.match("[0-9]{1,3}", draft.texts.get("hd", ""))
    if dice and re.fullmatch("[0-9]{1,3}", points) and int(points) < int(dice[0]):
        draft.guess("hp", f"its {points} hit points are fewer than its {dice[0]} hit dice")


def _read_named(key: str, items: list[Any], cells: dict[str, str], draft: Draft) -> list[str]:
    """Traits and actions, each with a name and a description. Returns their notes."""
    names = [_text(item.get("name")) if isinstance(item, dict) else _text(item) for item in items]
    if key in ("actions", "attacks"):
        cells.setdefault("attacks", ", ".join(filter(None, names)))
    elif key in ("traits", "special"):
        draft.traits += [name for name in names if spelling(name) in draft.tables.trait_names]
    return [text for item in items if (text := _text(item).rstrip(". "))]
