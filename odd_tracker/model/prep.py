"""Getting combatants ready: the bestiary, quick add, pasted text and files."""

import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from odd_tracker.domain import limits
from odd_tracker.domain.bestiary import Bestiary, Monster, entry_key
from odd_tracker.domain.commands import Add
from odd_tracker.domain.dice import Dice
from odd_tracker.domain.fields import read_class, with_fields
from odd_tracker.domain.record import Refusal, quoted, replace
from odd_tracker.domain.recruit import Guess, Reading, Recruit
from odd_tracker.domain.sheet import CharacterClass, Side
from odd_tracker.domain.state import State
from odd_tracker.domain.tables import Tables
from odd_tracker.model.importing import export_roster, read_roster
from odd_tracker.model.preview import Preview
from odd_tracker.readers.rosters.columns import with_columns
from odd_tracker.readers.rosters.completion import completions
from odd_tracker.readers.rosters.enemies import names_of
from odd_tracker.readers.rosters.reading import read_text
from odd_tracker.rules.expedition.wandering import Wanderers, roll_wanderers
from odd_tracker.storage.bestiary import (
    OwnMonsters,
    book_monsters,
    character,
    own_monsters_store,
    wandering_tables,
)


def bands_in(state: State) -> list[str]:
    """Those whom a newcomer can list as its enemies."""
    return names_of(one.sheet for one in state.in_order())


class Prep:
    """Made with the open encounter's tables, so that house weapons are understood."""

    def __init__(self, tables: Tables) -> None:
        self.tables = tables
        self.store = own_monsters_store()
        self.reload()

    def reload(self) -> None:
        self.bestiary = Bestiary((*book_monsters(), *self.store.value.monsters))

    # Reading

    def read(self, text: str, side: Side = "foes", bands: Iterable[str] = ()) -> Preview:
        """Quick add and paste alike. `side` is for those whose side is not written."""
        return Preview(read_text(text, self.tables, self.bestiary, side, bands), self.tables)

    def read_files(self, paths: Sequence[Path], bands: Sequence[str] = ()) -> Preview:
        """One reading of them all. A file that cannot be read is one of its problems."""
        recruits: list[Recruit] = []
        marks: list[Guess] = []
        problems: list[str] = []
        for path in paths:
            try:
                known = [*bands, *names_of(one.sheet for one in recruits)]
                reading = read_roster(path, self.tables, self.bestiary, bands=known)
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

    def completions(self, text: str, bands: Iterable[str] = ()) -> list[str]:
        return completions(text, self.tables, self.bestiary, bands)

    # The bestiary

    def wanderers(self, level: int, dice: Dice) -> Wanderers:
        return roll_wanderers(level, self.bestiary, wandering_tables(), dice)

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
        return Recruit(monster.sheet.on_side(side), count)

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
        if entry_key(sheet.name) != entry_key(monster.name):
            taken = self.bestiary.find(sheet.name)
            if taken and taken.own and entry_key(taken.name) == entry_key(sheet.name):
                raise Refusal(f"You already have an entry called {quoted(taken.name)}.", "name")
            changed = replace(changed, also_called=(), wanders_as="")
        self._save([changed], [monster] if monster.own else [])
        return changed

    def keep(self, recruits: Iterable[Recruit]) -> None:
        """Keeps each as the referee's own entry, in place of any of that name."""
        new = []
        for recruit in recruits:
            sheet = replace(recruit.sheet.unlabelled().on_side("foes"), member="", faction="")
            new.append(Monster(sheet, recruit.count_dice, own=True))
        self._save(new, [])

    def namesakes(self, recruits: Iterable[Recruit]) -> list[str]:
        """The referee's own entries that keeping those would replace."""
        names = {entry_key(one.sheet.name) for one in recruits}
        own = self.store.reload().monsters
        return [one.name for one in own if entry_key(one.name) in names]

    def delete(self, monster: Monster) -> None:
        if not monster.own:
            raise Refusal("Only your own entries can be deleted.")
        self._save([], [monster])

    def _save(self, new: list[Monster], old: list[Monster]) -> None:
        added = {entry_key(one.name): one for one in new}
        gone = {entry_key(one.name) for one in old} | added.keys()

        def change(own: OwnMonsters) -> OwnMonsters:
            kept = [one for one in own.monsters if entry_key(one.name) not in gone]
            return OwnMonsters((*kept, *added.values()))

        self.store.update(change)
        self.reload()

    def export_bestiary(self, path: Path, own_only: bool = False) -> None:
        monsters = [one for one in self.bestiary.monsters if one.own or not own_only]
        export_roster(path, [Recruit(one.sheet) for one in monsters])
