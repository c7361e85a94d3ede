"""A combatant's whole sheet, to add or to edit."""

from collections.abc import Callable, Mapping
from contextlib import suppress

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QFormLayout, QHBoxLayout, QLineEdit, QPushButton, QWidget

from odd_tracker.domain import limits
from odd_tracker.domain.commands import Add, Edit
from odd_tracker.domain.fields import CHARACTER_FIELDS, FIELDS, show_character, with_fields
from odd_tracker.domain.record import Refusal
from odd_tracker.domain.recruit import Recruit
from odd_tracker.domain.sheet import ABILITIES, Sheet
from odd_tracker.domain.text import decimal, whole
from odd_tracker.report import words
from odd_tracker.rules.combat.capability import profile
from odd_tracker.ui.desk import BaseDesk
from odd_tracker.ui.fight.panels.table_model import hit_points
from odd_tracker.ui.widgets.form import FormDialog
from odd_tracker.ui.widgets.parts import label, tooltip

_LEFT = ("name", "side", "player", "class", "level", "hd", "hp", "ac", "move", "weapon", "missile")
_RIGHT = (
    *("morale", "traits", "spells", "items", "damage", "magic armor"),
    *("capability", "fantastic", "column", "disguise", "faction", "notes"),
)
_CHOICES = {
    "side": {"party": "party", "foes": "foes"},
    "player": {"no": "no", "yes": "yes"},
    "class": {
        "": "none: a monster or a man",
        **{n: n for n in ("fighting-man", "magic-user", "cleric")},
        "fighting-man/magic-user": "fighting-man/magic-user (elf)",
    },
    "fantastic": {"": "by hit dice", "yes": "yes", "no": "no"},
}
_HINTS = {
    "hd": "such as 4+1; or by class",
    "hp": "rolled if blank",
    "level": "such as 3; an elf's 2/2",
    "move": "inches; or by armor",
    "modifiers": "such as ring +1 saves; gauntlets +2 melee, damage",
    "loyalty": "a hireling's",
    "weapon": "the first is in hand",
    "missile": "such as longbow x20",
    "morale": "troop type, ML 9, never",
    "traits": "such as squamous",
    "spells": "such as Sleep x2",
    "items": "such as oil x3, rope",
    "faction": "none; a name for a band of foes",
    "damage": "such as 1d6+2",
    "magic armor": "none, or its plus",
    "capability": "by hit dice or level",
    "column": "by hit dice",
    "disguise": "its true name",
    "notes": "for you alone",
}


class SheetDialog(FormDialog):
    """Shows a sheet's fields, and under them what follows from them."""

    def __init__(
        self,
        desk: BaseDesk,
        parent: QWidget,
        title: str,
        verb: str,
        sheet: Sheet,
        texts: Mapping[str, str],
    ) -> None:
        super().__init__(parent, title, verb, 760)
        self.desk, self.sheet = desk, sheet
        self._given = {key: field.show(sheet) for key, field in FIELDS.items()} | dict(texts)
        if not sheet.name:
            self._given["move"] = ""
        self._values: dict[str, Callable[[], str]] = {}
        self.left = self.form
        for key in _LEFT:
            self._add_field(key)
        self.new_column()
        for key in _RIGHT:
            self._add_field(key)
        self._add_character_fields()
        self.follows = label(tone="muted", wrap=True)
        self.body.addWidget(self.follows)
        self._show_what_follows()

    def _add_character_fields(self) -> None:
        """They are folded away for a sheet that has none of them."""
        right, panel = self.form, QWidget()
        more = QPushButton("Ability &scores, modifiers and loyalty…", flat=True, autoDefault=False)
        self.body.addWidget(more, 0, Qt.AlignmentFlag.AlignLeft)
        self.body.addWidget(panel)
        rows, scores = QFormLayout(panel), QHBoxLayout()
        rows.setContentsMargins(0, 0, 0, 0)
        rows.addRow(scores)
        for key in (*ABILITIES, "loyalty"):
            self.form = QFormLayout()
            scores.addLayout(self.form, 2 if key in ABILITIES else 3)
            self._add_field(key, key.capitalize())
        self.form = rows
        self._add_field("modifiers")
        self.form = right
        used = bool(show_character(self.sheet))
        (more if used else panel).hide()

        def unfold() -> None:
            panel.show()
            self.fields[CHARACTER_FIELDS[0]].setFocus()
            more.hide()

        more.clicked.connect(unfold)

    def _add_field(self, key: str, title: str = "") -> None:
        tables, title, text = self.desk.tables, title or FIELDS[key].title, self._given[key]
        known = {
            "weapon": tables.weapons,
            "missile": tables.missiles,
            "morale": ["never", *tables.troops],
            "traits": tables.traits,
            "spells": dict.fromkeys(spell.power.name for spell in tables.spells),
            "column": tables.fantasy,
        }.get(key, ())
        if key in _CHOICES:
            self._values[key] = self.choice(key, title, _CHOICES[key], text)
        else:
            self._values[key] = self.text_field(key, title, text, _HINTS.get(key, "")).text
        widget = self.fields[key]
        widget.setToolTip(tooltip(", ".join(known)))
        if isinstance(widget, QLineEdit):
            widget.textChanged.connect(self._show_what_follows)
        elif isinstance(widget, QComboBox):
            widget.currentIndexChanged.connect(self._show_what_follows)

    def changes(self) -> dict[str, str]:
        """The fields that were typed over. A new character's blank move goes by its armor."""
        typed = {
            key: text for key, get in self._values.items() if (text := get()) != self._given[key]
        }
        return {"move": ""} | typed if typed.get("class") and not self.sheet.name else typed

    def _show_what_follows(self) -> None:
        desk = self.desk
        texts = {key: text for key, text in self.changes().items() if key not in ("name", "hp")}
        with suppress(Refusal):
            sheet = with_fields(self.sheet, texts, desk.tables)
            found, arm = profile(sheet, desk.tables), sheet.weapons[0]
            unused = sheet.damage and desk.state.options.damage != "listed"
            reminders = [str(trait) for trait in sheet.traits if trait.name not in found.traits]
            self.follows.setText(
                words.dotted(
                    f"HD {sheet.hit_dice}",
                    f"fights as {found.capability}",
                    "fantastic" if found.fantastic else "a normal man",
                    f"{arm.name}, class {desk.tables.weapons[arm.name].weapon_class}",
                    "the listed damage is not in use: by the house rules every hit deals 1d6"
                    * bool(unused),
                    f"shown as a reminder only: {', '.join(reminders)}" * bool(reminders),
                )
            )


class EditDialog(SheetDialog):
    def __init__(self, desk: BaseDesk, parent: QWidget, who: tuple[int, ...]) -> None:
        chosen = [desk.state.combatants[one] for one in who]
        sheet = chosen[0].sheet
        texts = {
            "hp": " ".join(map(hit_points, chosen)),
            "name": sheet.kind if who[1:] else sheet.name,
        }
        super().__init__(
            desk, parent, f"Edit {words.names(desk.state, who, 3)}", "Save", sheet, texts
        )
        self._who = who

    def submit(self) -> None:
        self.desk.run(Edit(self._who, self.changes()))


class AddDialog(SheetDialog):
    def __init__(self, desk: BaseDesk, parent: QWidget) -> None:
        manned = any(one.side == "party" for one in desk.state.combatants.values())
        sheet = Sheet("") if manned else Sheet("", "party", player=True)
        super().__init__(desk, parent, "New combatant or group", "Add", sheet, {"hd": ""})
        self.text_field("arrives", "Arrives in round", hint="0: on your word")
        self.form = self.left
        self.text_field("count", "How many", "1")
        self.text_field("behind", "Behind the front", hint="inches")

    def submit(self) -> None:
        texts = {"name": self.text("name")} | self.changes()
        given = texts.pop("hp", "").replace(",", " ").split()
        sheet = with_fields(self.sheet, texts, self.desk.tables)
        if "hd" not in texts and not sheet.character_class:
            raise Refusal("Give it hit dice, or a class and level.", "hd")
        count = self.number("count", 1, limits.COMBATANTS)
        if len(given) not in (0, 1, count):
            raise Refusal(f"Give one number of hit points, or one for each of the {count}.", "hp")
        each = self.read(
            "hp", lambda _: [whole(n, "Hit points", 1, limits.HIT_POINTS) for n in given]
        )
        behind = self.read(
            "behind", lambda text: decimal(text or "0", "The distance", 0, limits.INCHES)
        )
        arrives = self.number("arrives", 0, 999) if self.text("arrives").strip() else None
        hit_points = tuple(each * count if len(each) == 1 else each)
        recruit = Recruit(sheet, count, hit_points=hit_points, behind=behind, arrives=arrives)
        self.desk.run(Add((recruit,)))
