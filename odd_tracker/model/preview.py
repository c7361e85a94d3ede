"""The preview in which a reading is corrected before anyone joins."""

from collections import Counter

from odd_tracker.domain.commands import Add
from odd_tracker.domain.fields import show_character
from odd_tracker.domain.record import Refusal, replace
from odd_tracker.domain.recruit import Reading, Recruit
from odd_tracker.domain.tables import Tables
from odd_tracker.readers.rosters.columns import show_columns, with_columns, without_band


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
            "hireling"
            if cells["class"] and cells["side"] == "party" and not recruit.sheet.player
            else "",
            f"arrives in round {recruit.arrives}" if recruit.arrives else cells["arrives"],
            cells["hidden"] and "hidden",
            cells["asleep"] and "asleep",
        ]
        count = "" if cells["count"] == "1" else f"{cells['count']} × "
        return f"{count}{cells['name']}: {', '.join(filter(None, parts))}"

    def more(self, row: int) -> list[str]:
        """What follows the summary for the few who have them: its band, items and scores."""
        cells = self.cells(row)
        band = [
            cells["faction"] and f"faction {cells['faction']}",
            cells["stance"] and f"{cells['stance']} to the party",
            cells["enemies"] and f"enemies: {cells['enemies']}",
        ]
        lines = (
            ", ".join(filter(None, band)),
            f"casts {cells['spells']}" if cells["spells"] and cells["side"] == "party" else "",
            cells["items"] and f"carries {cells['items']}",
        )
        return [*filter(None, lines), *show_character(self.recruits[row].sheet)]

    def correct(self, row: int, column: str, text: str) -> None:
        """Sets one cell, which is then no guess. A Refusal changes nothing."""
        old = self.recruits[row]
        new = with_columns(old, {column: text}, self._tables)
        if new.sheet.side != old.sheet.side:
            new = replace(new, sheet=new.sheet.on_side(new.sheet.side))
        if new.sheet.side == "party" and new != without_band(new):
            if column != "side":
                raise Refusal("Only foes have a faction, a stance or enemies.", column)
            new = without_band(new)
        self.recruits[row] = new
        self._guesses[row].pop(column, None)

    def remove(self, row: int) -> None:
        self._left_out[self._as_read.pop(row)] += 1
        del self.recruits[row], self._guesses[row]

    def command(self) -> Add:
        if not self.recruits:
            raise Refusal(self.problems[0] if self.problems else "There is nobody to add.")
        return Add(tuple(self.recruits))
