"""The rows and cells of the combatant table."""

from collections.abc import Callable, Hashable, Iterator
from functools import cached_property
from itertools import chain
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, Qt

from odd_tracker.domain.attack import MoraleCheck
from odd_tracker.domain.combatant import Combatant
from odd_tracker.domain.difference import touched
from odd_tracker.domain.enmity import PARTY, Camp, camp, stance_of
from odd_tracker.domain.fields import FIELDS
from odd_tracker.domain.prompts import Outlook
from odd_tracker.domain.record import Refusal
from odd_tracker.domain.sheet import Side
from odd_tracker.domain.state import State
from odd_tracker.model import typed
from odd_tracker.model.encounter import Encounter
from odd_tracker.report import words
from odd_tracker.report.cards import rows
from odd_tracker.report.cards.factions import faction_standing, faction_title
from odd_tracker.rules import engine
from odd_tracker.rules.combat.capability import profile
from odd_tracker.ui.desk import Desk
from odd_tracker.ui.fight.panels.table_columns import COLUMNS, NARROW_TITLES
from odd_tracker.ui.widgets.parts import Index, tooltip

_Role = Qt.ItemDataRole
_STANCE_COLOURS = {"hostile": "foes", "neutral": "neutral", "friendly": "good"}
Key = tuple[str, Camp, int]  # a row's kind and camp, and its group's number or its own id


class Row:
    """A side's or a faction's heading, a group, or one combatant.

    Its words are made only if it is seen, and it is replaced when they may have changed.
    """

    def __init__(
        self, encounter: Encounter, side: Side, members: list[Combatant], kind: str
    ) -> None:
        self._encounter = encounter
        self.side, self.members, self.kind = side, members, kind
        self.unfolded = False
        self.is_heading = kind in ("side", "faction")
        self.key: Key = (kind, side, 0)
        if members:
            first = members[0]
            number = {"faction": 0, "group": first.sheet.group}.get(kind, first.id)
            self.key = (kind, camp(first), number)

    def renewed(self) -> "Row":
        everyone = self._encounter.state.combatants
        row = Row(self._encounter, self.side, [everyone[one.id] for one in self.members], self.kind)
        row.unfolded = self.unfolded
        return row

    @property
    def colour(self) -> str:
        if self.side == "party" or not self.members:
            return self.side
        return _STANCE_COLOURS[stance_of(self._encounter.state, self.members[0])]

    @cached_property
    def ids(self) -> list[int]:
        return [one.id for one in self.members]

    @cached_property
    def living(self) -> list[Combatant]:
        return [one for one in self.members if one.in_play]

    @cached_property
    def _rising(self) -> dict[int, int]:
        wounded = any(one.status.hit for one in self.members)
        return engine.rising(self._encounter.state) if wounded else {}

    def _places(self) -> list[float]:
        """Of those who stand, or else of the fallen who still matter."""
        lying = (
            one
            for one in self.members
            if one.can_be_reached or one.is_fallen_friend or one.id in self._rising
        )
        return [one.status.position for one in self.living or lying]

    @cached_property
    def note(self) -> tuple[str, rows.Tone]:
        state, tables = self._encounter.state, self._encounter.tables
        uses = engine.uses_left(state, tables, self.living[0].id) if self.living else {}
        return rows.note(self.members, state, self._encounter.outlook(), uses, self._rising)

    @cached_property
    def cells(self) -> dict[str, str]:
        state, tables = self._encounter.state, self._encounter.tables
        if self.kind == "side":
            return {"name": words.SIDE_TITLES[self.side], "hp": rows.side_summary(state, self.side)}
        if self.kind == "faction":
            name = self.members[0].sheet.faction
            summary = rows.summary(state, self.side, self.members)
            return {
                "name": faction_title(name),
                "hp": words.dotted(faction_standing(state, name), summary),
            }
        living, many = self.living or self.members, self.kind == "group"
        first = living[0]

        def shared(of: Callable[[Combatant], object]) -> str:
            value = of(first)
            return str(value) if all(of(one) == value for one in living[1:]) else "mixed"

        capability = profile(first.sheet, tables).capability
        return {
            "name": words.group_name([one.sheet for one in self.members]),
            "hd": shared(lambda one: one.sheet.hit_dice),
            "capability": capability.heroic or capability.series,
            "hp": f"{len(self.living)} of {len(self.members)}"
            if many
            else f"{first.status.hp} / {first.status.max_hp}",
            "ac": shared(lambda one: one.sheet.ac),
            "weapon": rows.armed_with(first, tables)
            if shared(lambda one: one.weapon) != "mixed"
            else "mixed",
            "class": shared(lambda one: tables.weapons[one.weapon.name].weapon_class),
            "position": words.stretch(state, self._places()),
            "doing": rows.group_doing(self.members, state) if many else rows.doing(first, state),
            "notes": self.note[0],
        }

    @cached_property
    def look(self) -> Hashable:
        """All that is drawn of it, but for a group's chips."""
        drawn = (self.kind, *self.cells.values(), self.colour)
        if self.is_heading:
            return drawn
        return drawn, self.note[1], bool(self.living), any(one.able for one in self.living)

    @cached_property
    def chips(self) -> Hashable:
        return tuple(
            (one.id, one.status.hp, one.status.max_hp, one.status.fate, one.able)
            for one in self.members
        )

    @cached_property
    def digits(self) -> int:
        """Of the most hit points that a member has."""
        return len(str(max(one.status.hp for one in self.members)))

    def to_edit(self, field: str) -> str:
        first, tables = (self.living or self.members)[0], self._encounter.tables
        if field == "name":
            return first.sheet.kind if self.kind == "group" else first.name
        if field == "hp":
            return " ".join(hit_points(one) for one in self.members)
        if field == "weapon":
            return typed.arms_text(first, tables)
        if field == "position":
            return f"{round(first.status.position * 10, 1):g}"
        if field == "capability":
            return str(profile(first.sheet, tables).capability)
        return FIELDS[field].show(first.sheet)


def hit_points(one: Combatant) -> str:
    """As they are typed."""
    status = one.status
    return str(status.hp) if status.hp == status.max_hp else f"{status.hp}/{status.max_hp}"


def _marked(outlook: Outlook) -> tuple[set[Any], ...]:
    """What a row's notes may tell of, although none of its members has changed."""
    return set(outlook.strikers), set(outlook.second_shooters), set(outlook.morale_due)


class TableModel(QAbstractTableModel):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.rows: list[Row] = []
        self.unfolded: set[Key] = set()  # groups, which begin folded
        self.folded: set[Key] = set()  # factions, which do not
        self.narrow = False  # so that a title is cut
        self.refusal = ""  # of the last edit
        self._state: State | None = None  # that the rows show
        self._marked: tuple[set[Any], ...] = ()
        self._numbers: dict[int, list[int]] = {}  # of the rows that hold each one
        self._sides: list[int] = []  # and of the sides' headings

    def numbers_of(self, who: int) -> list[int]:
        """Of the rows that stand for that one, its own last."""
        return self._numbers.get(who, [])

    def rebuild(self) -> bool:
        """True if the rows themselves changed, and not only what they say."""
        state, before = self._desk.state, self._marked
        changed = touched(self._state, state)
        self._state, self._marked = state, _marked(self._desk.encounter.outlook())
        if changed is None:
            return self._make_rows()
        stale = {*changed}
        for then, now in zip(before, self._marked, strict=True):
            for mark in then ^ now:
                stale.update(mark.who if isinstance(mark, MoraleCheck) else [mark])
        numbers = {number for who in stale for number in self._numbers[who]}
        for number in numbers.union(self._sides if changed else ()):
            self.rows[number] = self.rows[number].renewed()
        return False

    def _make_rows(self) -> bool:
        encounter = self._desk.encounter
        camps: dict[Camp, list[list[Combatant]]] = {}
        for group in encounter.state.groups():
            camps.setdefault(camp(group[0]), []).append(group)
        made = [Row(encounter, "party", [], "side"), *self._rows_of(camps.pop(PARTY, []))]
        if camps.keys() <= {""}:
            made += [Row(encounter, "foes", [], "side"), *self._rows_of(camps.pop("", []))]
        for groups in camps.values():
            heading = Row(encounter, "foes", list(chain.from_iterable(groups)), "faction")
            heading.unfolded = heading.key not in self.folded
            made += [heading, *self._rows_of(groups if heading.unfolded else [])]
        self._numbers = {}
        for number, row in enumerate(made):
            for one in row.members:
                self._numbers.setdefault(one.id, []).append(number)
        self._sides = [number for number, row in enumerate(made) if row.kind == "side"]
        if [row.key for row in made] == [row.key for row in self.rows]:
            self.rows = made
            return False
        self.beginResetModel()
        self.rows = made
        self.endResetModel()
        return True

    def _rows_of(self, groups: list[list[Combatant]]) -> Iterator[Row]:
        encounter = self._desk.encounter
        for members in groups:
            row = Row(encounter, members[0].side, members, "group" if members[1:] else "one")
            row.unfolded = row.key in self.unfolded
            yield row
            if row.unfolded:
                yield from (Row(encounter, one.side, [one], "member") for one in members)

    def fold(self, key: Key, unfolded: bool) -> None:
        self._state = None
        if key[0] == "faction":
            (self.folded.discard if unfolded else self.folded.add)(key)
        else:
            (self.unfolded.add if unfolded else self.unfolded.discard)(key)

    def forget_folds(self) -> None:
        self._state = None
        self.unfolded.clear()
        self.folded.clear()

    def rowCount(self, parent: Index = QModelIndex()) -> int:  # noqa: B008
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = QModelIndex()) -> int:  # noqa: B008
        return len(COLUMNS)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if role != _Role.DisplayRole:
            return None
        column = COLUMNS[section]
        return NARROW_TITLES.get(column.field, column.title) if self.narrow else column.title

    def flags(self, index: Index) -> Qt.ItemFlag:
        row = self.rows[index.row()]
        if row.is_heading:
            return _SELECTABLE if row.members else Qt.ItemFlag.NoItemFlags
        return _EDITABLE if COLUMNS[index.column()].editable else _SELECTABLE

    def data(self, index: Index, role: int = 0) -> Any:
        if role not in _TEXT_ROLES:
            return None
        row, column = self.rows[index.row()], COLUMNS[index.column()]
        if role == _Role.EditRole:
            return row.to_edit(column.field) if column.editable and not row.is_heading else None
        text = row.cells.get(column.field, "")
        if role != _Role.ToolTipRole:
            return text
        if row.is_heading:
            return "Double-click to change who rolls this side's dice"
        return tooltip(
            row.to_edit(column.field) if column.field in ("capability", "weapon") else text
        )

    def setData(self, index: Index, value: Any, role: int = _Role.EditRole) -> bool:
        row, field, encounter = (
            self.rows[index.row()],
            COLUMNS[index.column()].field,
            self._desk.encounter,
        )
        self.refusal = ""
        try:
            if value != row.to_edit(field):
                self._desk.run(typed.cell_command(field, value, row.members, encounter.tables))
        except Refusal as refusal:
            self.refusal = str(refusal)
        return not self.refusal


_SELECTABLE = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
_EDITABLE = _SELECTABLE | Qt.ItemFlag.ItemIsEditable
_TEXT_ROLES = frozenset(
    role.value
    for role in (_Role.DisplayRole, _Role.EditRole, _Role.ToolTipRole, _Role.AccessibleTextRole)
)
