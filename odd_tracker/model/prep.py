"""Getting combatants ready: the bestiary, quick add, pasted text, files and wandering monsters."""

import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from odd_tracker.domain import limits
from odd_tracker.domain.bestiary import Bestiary, Monster
from odd_tracker.domain.commands import Add
from odd_tracker.domain.dice import Dice, Throw
from odd_tracker.domain.fields import read_class, with_fields
from odd_tracker.domain.record import Refusal, quoted
from odd_tracker.domain.recruit import Guess, Reading, Recruit
from odd_tracker.domain.sheet import CharacterClass, Side
from odd_tracker.domain.tables import Tables, spelling
from odd_tracker.model.importing import Preview, export_roster, read_roster
from odd_tracker.rosters.columns import with_columns
from odd_tracker.rosters.completion import completions
from odd_tracker.rosters.reading import read_text
from odd_tracker.storage.bestiary import (
    OwnMonsters,
    book_monsters,
    character,
    own_monsters_store,
    wandering_tables,
)

_DEEPEST_BAND = 10  # numbers stop growing with the dungeon level here
_MOST_WANDERING = 30


class Wanderers(NamedTuple):
    """A wandering encounter, with the rolls that made it."""

    monster: Monster
    number: int
    table_roll: int
    table: int
    die: int  # that table's
    result_roll: int
    result: str
    number_roll: int
    hit_dice: int  # that the number roll allows at this depth


class Prep:
    """Made with the open encounter's tables, so that house weapons are understood."""

    def __init__(self, tables: Tables) -> None:
        self.tables = tables
        self.store = own_monsters_store()
        self.reload()

    def reload(self) -> None:
        self.bestiary = Bestiary((*book_monsters(), *self.store.value.monsters))

    # Reading

    def read(self, text: str, side: Side = "foes") -> Preview:
        """Quick add and paste alike. `side` is for those whose side is not written."""
        return Preview(read_text(text, self.tables, self.bestiary, side), self.tables)

    def read_files(self, paths: Sequence[Path]) -> Preview:
        """One reading of them all. A file that cannot be read is one of its problems."""
        recruits: list[Recruit] = []
        marks: list[Guess] = []
        problems: list[str] = []
        for path in paths:
            try:
                reading = read_roster(path, self.tables, self.bestiary)
            except Refusal as refusal:
                problems.append(str(refusal))
                continue
            source = f"{path.name}: " * (len(paths) > 1)
            marks += [
                replace(mark, text=source + mark.text)
                if mark.recruit is None
                else replace(mark, recruit=mark.recruit + len(recruits))
                for mark in reading.marks
            ]
            recruits += reading.recruits
            problems += [source + problem for problem in reading.problems]
        return Preview(Reading(tuple(recruits), tuple(marks), tuple(problems)), self.tables)

    def completions(self, text: str) -> list[str]:
        return completions(text, self.tables, self.bestiary)

    # The bestiary

    def search(self, text: str) -> list[Monster]:
        """A class and level, such as "cleric 12" or "F4", finds a stock character first."""
        found = self.bestiary.search(text)
        if classed := re.fullmatch(r"([^0-9]+)([0-9]{1,3})", text.strip()):
            with suppress(Refusal):
                if 1 <= (level := int(classed[2])) <= limits.LEVEL:
                    found.insert(0, self.character(read_class(classed[1]), level))
        return found

    def character(self, character_class: CharacterClass, level: int) -> Monster:
        return character(character_class, level, self.tables)

    def recruit(self, monster: Monster, count: int = 1, side: Side = "foes") -> Recruit:
        player = side == "party" and monster.sheet.character_class is not None
        return Recruit(replace(monster.sheet, side=side, player=player), count)

    def adding(self, monster: Monster, count: str, side: Side = "foes") -> Add:
        """`count` is as typed: a number, or dice."""
        recruit = self.recruit(monster, side=side)
        return Add((with_columns(recruit, {"count": count}, self.tables),))

    def copy(self, monster: Monster) -> Monster:
        """Keeps a copy among the referee's own, under a free name."""
        names = (f"{monster.name[:70]} (copy{f' {n}' if n > 1 else ''})" for n in range(1, 10_000))
        name = next(name for name in names if not self.bestiary.find(name))
        return self.change(replace(monster, own=False), {"name": name})

    def change(self, monster: Monster, texts: Mapping[str, str]) -> Monster:
        """Keeps the entry with those fields changed. The book's own comes back if it is deleted."""
        sheet = with_fields(monster.sheet, texts, self.tables)
        per_die = 0 if "hp" in texts and sheet.hp != monster.sheet.hp else monster.hp_per_die
        sheet = replace(sheet, hp=per_die * sheet.hit_dice.dice or sheet.hp)
        changed = replace(monster, sheet=sheet, hp_per_die=per_die, own=True)
        if spelling(sheet.name) != spelling(monster.name):
            taken = self.bestiary.find(sheet.name)
            if taken and taken.own and spelling(taken.name) == spelling(sheet.name):
                raise Refusal(f"You already have an entry called {quoted(taken.name)}.", "name")
            changed = replace(changed, also_called=(), wanders_as="")
        self._save([changed], [monster] if monster.own else [])
        return changed

    def keep(self, recruits: Iterable[Recruit]) -> None:
        """Keeps each as the referee's own entry, in place of any of that name."""
        blank = {"side": "foes", "player": False, "member": "", "kind": "", "number": 0, "group": 0}
        new = [Monster(replace(one.sheet, **blank), one.count_dice, own=True) for one in recruits]
        self._save(new, [])

    def namesakes(self, recruits: Iterable[Recruit]) -> list[str]:
        """The referee's own entries that keeping those would replace."""
        names = {spelling(one.sheet.name) or one.sheet.name for one in recruits}
        own = self.store.reload().monsters
        return [one.name for one in own if (spelling(one.name) or one.name) in names]

    def delete(self, monster: Monster) -> None:
        if not monster.own:
            raise Refusal("Only your own entries can be deleted.")
        self._save([], [monster])

    def _save(self, new: list[Monster], old: list[Monster]) -> None:
        added = {spelling(one.name) or one.name: one for one in new}
        gone = {spelling(one.name) or one.name for one in old} | added.keys()

        def change(own: OwnMonsters) -> OwnMonsters:
            kept = [one for one in own.monsters if (spelling(one.name) or one.name) not in gone]
            return OwnMonsters((*kept, *added.values()))

        self.store.update(change)
        self.reload()

    def export_bestiary(self, path: Path, own_only: bool = False) -> None:
        monsters = [one for one in self.bestiary.monsters if one.own or not own_only]
        export_roster(path, [Recruit(one.sheet) for one in monsters])

    # Wandering monsters

    def wandering(self, level: int, dice: Dice) -> Wanderers:
        """Rolls the table, the monster, and 2d4 hit dice of it for each level down."""
        if level < 1:
            raise Refusal("Dungeon levels start at 1.")
        tables = wandering_tables()

        def pick(choices: int) -> int:
            return dice.roll(Throw(1, choices)).natural - 1 if choices > 1 else 0

        pips = next(pips for lowest, pips in reversed(tables.levels) if lowest <= level)
        pip = pick(len(pips))
        results = tables.tables[pips[pip]]
        place = pick(len(results))
        kinds = self.wanderers(results[place])
        monster = kinds[pick(len(kinds))]
        number = dice.roll(Throw(2, 4)).natural
        budget = number * min(level, _DEEPEST_BAND)
        usual = monster.appearing or Throw(2, 4)
        most = min(usual.count * usual.sides + usual.plus, _MOST_WANDERING)
        count = int(budget / max(monster.sheet.hit_dice.rank[0], 0.5))
        rolls = (pip + 1, pips[pip], len(results), place + 1, results[place], number, budget)
        return Wanderers(monster, max(min(count, most), 1), *rolls)

    def wanderers(self, result: str) -> list[Monster]:
        """The entries that a result of the wandering tables may mean."""
        kinds = [one for one in self.bestiary.monsters if one.wanders_as == result]
        return kinds or self.bestiary.search(result)[:1]
