"""The bestiary: the book's entries and the referee's own."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtWidgets import QComboBox, QHBoxLayout, QLineEdit, QMenu

from odd_tracker.domain.bestiary import Monster
from odd_tracker.domain.record import Refusal
from odd_tracker.domain.sheet import Sheet, Side
from odd_tracker.domain.tables import Tables
from odd_tracker.model.prep import Prep
from odd_tracker.report import words
from odd_tracker.report.members import figures, particulars
from odd_tracker.rules.combat.capability import profile
from odd_tracker.ui.fight.frame import Frame
from odd_tracker.ui.prep.stored_sheet_dialog import StoredSheetDialog
from odd_tracker.ui.prep.tool_dialog import StoreDialog
from odd_tracker.ui.widgets.file_chooser import ask_path
from odd_tracker.ui.widgets.grid import Card, Cell, Grid, Row
from odd_tracker.ui.widgets.parts import label, mark_refused
from odd_tracker.ui.widgets.theme import px

_COLUMNS = {"name": ("Name", 0), "hd": ("HD", 48), "ac": ("AC", 36), "own": ("", 50)}
_SIDES: dict[Side, str] = {"foes": "to the foes", "party": "to the party"}


def show_monster(card: Card, title: str, monster: Monster, tables: Tables) -> None:
    sheet = monster.sheet
    found = profile(sheet, tables)
    kind = f"fantastic, in the {found.column} column" if found.fantastic else "a normal man"
    facts = [
        ("Fights as", f"{found.capability}; {kind}"),
        *particulars(sheet, tables),
        ("Appearing", str(monster.appearing or "")),
        ("Also called", ", ".join(monster.also_called)),
    ]
    card.tell(title, words.capital(words.dotted(*figures(sheet))), facts)


class BestiaryDialog(StoreDialog):
    def __init__(self, frame: Frame) -> None:
        super().__init__(frame, "Bestiary", "Add", 860, 540)
        self.prep = Prep(self.desk.encounter.tables)
        self._found: list[Monster] = []
        self.search, self.count, self.side = QLineEdit(), QComboBox(editable=True), QComboBox()
        self.grid, self.card = Grid("Entries", _COLUMNS), Card("Stat card")
        self._lay_out()
        self.tool("&New…", self._new, "Ctrl+N")
        self._for_entries = [
            self.tool("Chang&e…", self._change, "Ctrl+E"),
            self.tool("&Copy", self.changing(self._copy), "Ctrl+D"),
            self.main,
        ]
        self._delete = self.tool("&Delete", self.changing(self._delete_own))
        self.keep(self.prep.store)
        self.exports = QMenu(self)
        for text, own_only in (("&Your own entries…", True), ("The &whole bestiary…", False)):
            export = partial(self.attempt, partial(self._export, own_only))
            self.exports.addAction(text).triggered.connect(lambda _=False, do=export: do())
        self.tool("E&xport", lambda: None).setMenu(self.exports)
        self.tab_through(self.search, self.count, self.side, self.grid)
        self.grid.steer_from(self.search)
        self.grid.moved.connect(self._show_card)
        self.grid.doubleClicked.connect(self.accept)
        self.search.textChanged.connect(lambda: self._list(0))
        self.count.editTextChanged.connect(lambda: mark_refused(self.count, False))
        self.refresh()

    def _lay_out(self) -> None:
        self.search.setAccessibleName("Search")
        self.search.setPlaceholderText("Search, or give a class and level: cleric 12")
        self.count.setAccessibleName("How many")
        self.count.setToolTip("A number, or dice such as 2d4")
        self.count.setFixedWidth(px(76))
        self.count.addItems([*map(str, range(1, 13)), "15", "20", "30", "50", "100", "200"])
        self.count.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        self.fields["count"] = self.count
        self.side.setAccessibleName("Side")
        self.side.addItems(list(_SIDES.values()))
        top, middle = QHBoxLayout(), QHBoxLayout()
        top.addWidget(self.search, 1)
        for widget in (label("How many"), self.count, self.side):
            top.addWidget(widget)
        middle.addWidget(self.grid, 4)
        middle.addWidget(self.card, 5)
        self.body.addLayout(top)
        self.body.addLayout(middle, 1)
        self.body.addLayout(self.tools)

    @property
    def _monster(self) -> Monster:
        if not self._found:
            raise Refusal("Nothing matches that.")
        return self._found[self.grid.row]

    def refresh(self) -> None:
        self.prep.reload()
        super().refresh()
        self._list(None)

    def _list(self, current: int | None) -> None:
        self._found = found = list(self.prep.search(self.search.text()))
        if not self.search.text():
            found.sort(key=lambda monster: monster.name[0].isdigit())  # not eight hydras first
        self.grid.fill(len(found), lambda row: _row(found[row]), current)

    def _show_card(self) -> None:
        for button in self._for_entries:
            button.setEnabled(bool(self._found))
        self._delete.setEnabled(bool(self._found) and self._monster.own)
        if self._found:
            show_monster(self.card, self._monster.name, self._monster, self.prep.tables)
        else:
            self.card.tell("Nothing matches", "Try fewer letters, or make your own with New.")

    def _go_to(self, monster: Monster) -> None:
        if monster not in self.prep.search(self.search.text()):
            self.search.clear()
        self._list(None)
        self.grid.go_to(self._found.index(monster), "name")

    # Deeds

    def _open_sheet(self, title: str, monster: Monster) -> None:
        def save(texts: Mapping[str, str]) -> str:
            changed = self.prep.change(monster, texts)
            self._go_to(changed)
            return f"{changed.name} is kept among your own."

        StoredSheetDialog(self, title, monster.sheet, save, ("side", "player")).open()

    def _new(self) -> None:
        self._open_sheet("New entry", Monster(Sheet("")))

    def _change(self) -> None:
        self._open_sheet(f"Change {self._monster.name}", self._monster)

    def _copy(self) -> str:
        copy = self.prep.copy(self._monster)
        self._go_to(copy)
        return f"{copy.name} is kept among your own."

    def _delete_own(self) -> str:
        name = self._monster.name
        self.prep.delete(self._monster)
        back = "; the book's entry is back" * bool(self.prep.bestiary.find(name))
        return f"Deleted your {name}{back}. Undo takes that back."

    def _export(self, own_only: bool) -> str | None:
        if own_only and not self.prep.store.value.monsters:
            raise Refusal("You have no entries of your own yet.")
        if path := ask_path(
            self.frame, self.desk.workspace, "Export", "CSV (*.csv)", "Bestiary.csv"
        ):
            self.prep.export_bestiary(path, own_only)
            return f"Exported to {path.name}."
        return None

    def submit(self) -> None:
        side = list(_SIDES)[self.side.currentIndex()]
        self.desk.run(self.prep.adding(self._monster, self.count.currentText(), side))


def _row(monster: Monster) -> Row:
    sheet = monster.sheet
    return {
        "name": Cell(sheet.name),
        "hd": Cell(str(sheet.hit_dice)),
        "ac": Cell(str(sheet.ac)),
        "own": Cell("yours" * monster.own, "accent"),
    }
