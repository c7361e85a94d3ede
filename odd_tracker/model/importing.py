"""Rosters in and out of files, and the preview in which a reading is corrected."""

from collections import Counter
from collections.abc import Iterable
from itertools import groupby
from pathlib import Path

from msgspec.structs import replace

from odd_tracker.domain import limits
from odd_tracker.domain.bestiary import Bestiary
from odd_tracker.domain.combatant import Combatant
from odd_tracker.domain.commands import Add
from odd_tracker.domain.record import Refusal
from odd_tracker.domain.recruit import Reading, Recruit
from odd_tracker.domain.sheet import Side
from odd_tracker.domain.state import State
from odd_tracker.domain.tables import Tables
from odd_tracker.rosters.columns import TITLES, show_columns, with_columns
from odd_tracker.rosters.reading import decode, read_text
from odd_tracker.rosters.spreadsheet import write_rows
from odd_tracker.storage.bestiary import book_monsters, own_monsters_store
from odd_tracker.storage.files import shown, write_file

__all__ = ["TITLES", "Preview", "export_roster", "read_roster", "roster_of", "show_columns"]


def read_roster(
    path: Path, tables: Tables, bestiary: Bestiary | None = None, side: Side = "foes"
) -> Reading:
    """Reads a file of any roster format. Its unreadable lines are the reading's problems."""
    bestiary = bestiary or Bestiary((*book_monsters(), *own_monsters_store().value.monsters))
    try:
        with path.open("rb") as file:
            data = file.read(limits.FILE_BYTES + 1)
        return read_text(decode(data), tables, bestiary, side)
    except OSError as error:
        raise Refusal(f"Cannot read {shown(path)}: {error.strerror}.") from None
    except Refusal as refusal:
        raise Refusal(f"Cannot read {shown(path)}. {refusal}") from None


def export_roster(path: Path, recruits: Iterable[Recruit]) -> None:
    # Without the byte order mark, Excel garbles accents.
    write_file(path, write_rows(recruits).encode("utf-8-sig", "replace"))


def roster_of(state: State) -> list[Recruit]:
    """Everyone who could still fight, as they stand. Those alike in a group stay a group."""
    standing = [one for one in state.in_order() if one.status.fate in ("fighting", "reserve")]
    # Measured toward the other side, the front rank is the farthest along.
    along = {one.id: one.status.position * (1 if one.side == "party" else -1) for one in standing}
    front = {one.side: along[one.id] for one in sorted(standing, key=lambda one: along[one.id])}

    def alone(one: Combatant) -> Recruit:
        sheet, status = one.sheet, one.status
        name = sheet.kind if sheet.name == f"{sheet.kind} {sheet.number}" else sheet.name
        return Recruit(
            replace(sheet, name=name, hp=None, member="", kind="", number=0, group=0),
            behind=round(front[one.side] - along[one.id], 2),
            arrives=status.arrives if status.fate == "reserve" else None,
            hidden=status.hidden,
            wounds=status.max_hp - status.hp,
            spent=status.spent,
        )

    recruits = []
    for (_, recruit), alike in groupby(standing, lambda one: (one.sheet.group, alone(one))):
        points = tuple(one.status.max_hp for one in alike)
        if len(points) == 1:
            recruits.append(replace(recruit, sheet=replace(recruit.sheet, hp=points[0])))
        else:
            recruits.append(replace(recruit, count=len(points), hit_points=points))
    return recruits


class Preview:
    """A reading as a table: a row for each recruit, and a column for each key of `TITLES`."""

    def __init__(self, reading: Reading, tables: Tables) -> None:
        self.recruits = list(reading.recruits)
        self.problems = reading.problems
        self.remarks = [mark.text for mark in reading.marks if mark.recruit is None]
        self._tables = tables
        self._as_read = list(reading.recruits)
        self._left_out: Counter[Recruit] = Counter()
        self._guesses: list[dict[str, list[str]]] = [{} for _ in self.recruits]
        for mark in reading.marks:
            if mark.recruit is not None:
                self._guesses[mark.recruit].setdefault(mark.field, []).append(mark.text)

    @property
    def guessed(self) -> int:
        """How many rows still have a guess."""
        return sum(map(bool, self._guesses))

    def inherit(self, earlier: "Preview") -> None:
        """After the text was mended, rows that read as before keep what was done to them."""
        rows: dict[Recruit, list[int]] = {}
        for row, recruit in enumerate(earlier._as_read):
            rows.setdefault(recruit, []).append(row)
        for row, recruit in reversed(list(enumerate(self._as_read))):
            if rows.get(recruit):
                was = rows[recruit].pop()
                self.recruits[row] = earlier.recruits[was]
                if self.recruits[row] != recruit:
                    self._guesses[row] = earlier._guesses[was]
            elif self._left_out[recruit] < earlier._left_out[recruit]:
                self.remove(row)

    def cells(self, row: int) -> dict[str, str]:
        return show_columns(self.recruits[row])

    def guesses(self, row: int) -> dict[str, str]:
        """Why each guessed cell of the row is as it is, by column."""
        return {column: "; ".join(texts) for column, texts in self._guesses[row].items()}

    def summary(self, row: int) -> str:
        """Such as: 8 × Goblin: HD 1-1, AC 6, move 6", spear."""
        cells, recruit = self.cells(row), self.recruits[row]
        parts = [
            f"{cells['class']} {cells['level']}" if cells["class"] else f"HD {cells['hd']}",
            cells["hp"] and f"{cells['hp']} hp",
            f"AC {cells['ac']}",
            f'move {cells["move"]}"',
            cells["weapon"],
            cells["missile"],
            "party" if recruit.sheet.side == "party" else "",
            f"arrives in round {recruit.arrives}" if recruit.arrives else cells["arrives"],
            cells["hidden"] and "hidden",
        ]
        count = "" if cells["count"] == "1" else f"{cells['count']} × "
        return f"{count}{cells['name']}: {', '.join(filter(None, parts))}"

    def correct(self, row: int, column: str, text: str) -> None:
        """Sets one cell, which is then no guess. A Refusal changes nothing."""
        old = self.recruits[row]
        new = with_columns(old, {column: text}, self._tables)
        if new.sheet.side != old.sheet.side:
            player = new.sheet.side == "party" and new.sheet.character_class is not None
            new = replace(new, sheet=replace(new.sheet, player=player))
        self.recruits[row] = new
        self._guesses[row].pop(column, None)

    def remove(self, row: int) -> None:
        self._left_out[self._as_read.pop(row)] += 1
        del self.recruits[row], self._guesses[row]

    def command(self) -> Add:
        if not self.recruits:
            raise Refusal(self.problems[0] if self.problems else "There is nobody to add.")
        return Add(tuple(self.recruits))
