"""The saved party: who is in it, and how each one stands."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtWidgets import QHeaderView, QLineEdit

from odd_tracker.domain.fields import with_fields
from odd_tracker.domain.party import Member
from odd_tracker.domain.record import Refusal
from odd_tracker.domain.recruit import Recruit
from odd_tracker.domain.sheet import Sheet
from odd_tracker.model.party import SavedParty
from odd_tracker.model.prep import Prep
from odd_tracker.readers.rosters.columns import show_columns
from odd_tracker.report import words
from odd_tracker.ui.fight.frame import Frame
from odd_tracker.ui.prep.line_preview import foreseen, problems_of_line
from odd_tracker.ui.prep.saved_party import update_party
from odd_tracker.ui.prep.stored_sheet_dialog import StoredSheetDialog
from odd_tracker.ui.prep.tool_dialog import StoreDialog
from odd_tracker.ui.widgets.grid import Cell, Grid, Row
from odd_tracker.ui.widgets.parts import Text

_Mode = QHeaderView.ResizeMode
_COLUMNS = {
    "name": ("Name", 115),
    "standing": ("Today", 82),
    "class": ("Class", 92),
    "level": ("Level", 40),
    "hp": ("HP", 38),
    "wounds": ("Wounds", 50),
    "ac": ("AC", 34),
    "weapon": ("Weapons", 95),
    "spells": ("Prepared spells", 0),
    "spent": ("Spent", 85),
    "items": ("Items", 0),
    "experience": ("XP", 68),
}
_HINT = "Type in a cell to change it. A rest restores hit points and spells."
_EMPTY = (
    "Nobody is saved yet. Type each member on the line above and press Enter, or fill in a new "
    "sheet. The party then joins any encounter."
)


class PartyDialog(StoreDialog):
    def __init__(self, frame: Frame) -> None:
        super().__init__(frame, "The party", "Join this encounter", 1110, 440)
        self.party, self._prep = SavedParty(), Prep(self.desk.encounter.tables)
        self._at_first = self.party.members
        self.entry, self.foresight = QLineEdit(), Text(12, "muted", lines=2)
        self.entry.setAccessibleName("New member")
        self.entry.setPlaceholderText("A new member, such as: Aldous F4 plate shield sword 17hp")
        self.grid = Grid("Members", _COLUMNS, _COLUMNS.keys() - {"standing"})
        self.grid.setSelectionMode(Grid.SelectionMode.SingleSelection)
        self.grid.setWordWrap(True)  # for the lists of spells and items
        self.body.addWidget(self.entry)
        self.body.addWidget(self.foresight)
        self.body.addWidget(self.grid, 1)
        self.body.addLayout(self.tools)
        self.tool("&New sheet…", self._new_sheet, "Ctrl+N")
        self._take = self.tool("&Take from this encounter", self.changing(self._take_from))
        self._for_members = [
            self.tool("&Edit…", self._edit_sheet, "Ctrl+E"),
            self.tool("Re&move", self.changing(self._remove), "Del"),
            self.tool("&Rest", self.changing(self._rest)),
        ]
        self._bring_back = self.tool("&Bring back", self.changing(self._revive))
        self.keep(self.party.store)
        self.tab_through(self.entry, self.grid)
        self.grid.steer_from(self.entry)
        self.grid.rows.edited.connect(self._edit_cell)
        self.grid.moved.connect(self._show_member)
        self.entry.textChanged.connect(self._foresee)
        self.refresh()

    @property
    def _member(self) -> Member:
        return self._shown[self.grid.row]

    def refresh(self) -> None:
        super().refresh()
        self._shown = members = self.party.members
        self.grid.fill(len(members), lambda row: _row(members[row]))
        for row, member in enumerate(members):
            listing = member.sheet.items or member.sheet.spells
            mode = _Mode.ResizeToContents if listing else _Mode.Fixed
            self.grid.verticalHeader().setSectionResizeMode(row, mode)
        for button in self._for_members:
            button.setEnabled(bool(members))
        self._take.setEnabled(bool(self.party.strangers(self.desk.state)))
        self._foresee()

    def _show_member(self) -> None:
        self._bring_back.setEnabled(self.grid.row >= 0 and bool(self._member.lost))

    def _foresee(self) -> None:
        if not self.entry.text().strip():
            absent = self.party.absent(self.desk.state)
            self.main.setText("Join this encounter" if absent else "Done")
            self.leave.setVisible(bool(absent))
            hint = _HINT if self._shown else _EMPTY
            self.foresight.show_text("" if self.party.store.problem else hint)
            return
        self.main.setText("Add to the party")
        self.leave.show()
        preview = self._prep.read(self.entry.text(), "party")
        self.foresight.show_spans([(f"{text}  ", tone) for text, tone in foreseen(preview)])

    # Deeds

    def _enlist(self, *recruits: Recruit) -> str:
        known = len(self.party.store.reload().members)
        self.party.enlist(recruits)
        self.refresh()
        self.grid.go_to(len(self._shown) - 1, "name")
        return f"Saved {words.joined([one.sheet.name for one in self._shown[known:][:8]])}."

    def _enlist_typed(self) -> str:
        preview = self._prep.read(self.entry.text(), "party")
        if problems := problems_of_line(preview):
            raise Refusal(problems[0])
        said = self._enlist(*preview.command().recruits)
        self.entry.clear()
        return said

    def _new_sheet(self) -> None:
        blank = Sheet("", "party", player=True)

        def save(texts: Mapping[str, str]) -> str:
            return self._enlist(Recruit(with_fields(blank, texts, self._prep.tables)))

        StoredSheetDialog(self, "New member", blank, save, ("side",)).open()

    def _edit_sheet(self) -> None:
        member = self._member

        def save(texts: Mapping[str, str]) -> str:
            self.party.edit(member.id, texts, self._prep.tables)
            return f"Saved {texts['name']}."

        StoredSheetDialog(self, f"Edit {member.sheet.name}", member.sheet, save, ("side",)).open()

    def _edit_cell(self, row: int, key: str, text: str) -> None:
        edit = partial(self.party.edit, self._shown[row].id, {key: text}, self._prep.tables)
        self.attempt(self.changing(edit))

    def _take_from(self) -> str:
        who = [one.id for one in self.party.strangers(self.desk.state)]
        self.party.enlist_from(self.desk.encounter)
        return f"Saved {words.names(self.desk.state, who)}."

    def _remove(self) -> str:
        self.party.remove(self._member.id)
        return f"{self._member.sheet.name} has left the party. Undo takes that back."

    def _rest(self) -> str:
        self.party.rest()
        return "Rested: hit points and spells are restored."

    def _revive(self) -> str:
        self.party.bring_back(self._member.id)
        return f"{self._member.sheet.name} is back. A rest restores the hit points."

    def accept(self) -> None:
        if self.entry.text().strip():
            self.attempt(self.changing(self._enlist_typed))
        else:
            super().accept()

    def submit(self) -> None:
        self._update_party()
        if self.party.absent(self.desk.state):
            self.desk.run(self.party.join(self.desk.state))

    def reject(self) -> None:
        self._update_party()
        super().reject()

    def _update_party(self) -> None:
        if self.party.members != self._at_first:
            update_party(self.frame)


def _row(member: Member) -> Row:
    cells = {key: Cell(text) for key, text in show_columns(member.recruit).items()}
    tone = "bad" if member.lost or not member.hp else "warning" if member.wounds else "good"
    return cells | {
        "standing": Cell(member.lost or f"{member.hp} of {member.sheet.hp} hp", tone),
        "experience": Cell(f"{member.experience:,}"),
    }
