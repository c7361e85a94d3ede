"""The actions that fit the selection and the moment: the Orders list, and the right click."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QMenu

from odd_tracker.domain.prompts import AskDeed, AskMorale, AskReaction
from odd_tracker.report import words
from odd_tracker.ui.desk import Desk
from odd_tracker.ui.fight.frame import Frame
from odd_tracker.ui.widgets.choice import Choice
from odd_tracker.ui.widgets.parts import key_name

# Keys of the table of actions. A group with a title is a submenu of the right click.
_Group = tuple[str, tuple[str, ...]]
_MOMENT: _Group = ("", ("deed_roll", "deed_outcome", "adopt", "run", "ploy"))
_ORDERS: tuple[_Group, ...] = (
    ("", ("close", "hold", "shoot", "cast", "deed", "stand_by", "standing")),
    ("Movement", ("move", "split_move", "withdraw", "run_away", "place")),
    ("Melee", ("weapon", "above", "engage", "rear", "flank", "part")),
    ("Morale and reaction", ("check_morale", "check_reaction", "stance", "feud", "faction")),
)
_ROW_MENU: tuple[_Group, ...] = (
    _MOMENT,
    *_ORDERS,
    ("Wounds and conditions", ("wound", "mark", "saves", "effect")),
    ("Sheet", ("edit", "rename", "copy", "remove")),
)
_HINTS = {
    "stand_by": "only strikes back",
    "deed": "a potion, oil, a grapple, or anything",
    "run_away": "runs until it gets away",
}


def _unfitting(desk: Desk) -> set[str]:
    """With nobody selected an action asks for whom, so it fits if it fits anyone."""
    state, asked = desk.state, desk.prompt
    everyone = list(state.combatants.values())
    chosen = desk.chosen or everyone
    active = [one for one in chosen if one.status.fate not in ("slain", "fled")]
    foes = [one for one in active if one.side == "foes"]
    free_deed = isinstance(asked, AskDeed) and not asked.attempt.deed.name
    fits = {key: bool(active) for _, keys in _ORDERS for key in keys} | {
        "deed_roll": free_deed,
        "deed_outcome": free_deed,
        "adopt": isinstance(asked, AskReaction) or bool(state.reacting()),
        "run": isinstance(asked, AskMorale) or any(one.status.fate == "fled" for one in chosen),
        "ploy": any(one.present and one.fleeing for one in everyone),
        "shoot": any(one.missiles for one in active),
        "split_move": any(one.sheet.has("split-move") for one in active),
        "standing": any(one.status.order for one in active),
        "place": state.setup.way == "guided",
        "part": any(one.pairs for one in active),
        "check_morale": any(not one.sheet.player for one in active),
        "check_reaction": bool(foes),
        "stance": bool(foes),
        "feud": bool(foes and state.factions),
        "faction": bool(foes and state.factions),
    }
    return {key for key, fit in fits.items() if not fit}


def all_orders(frame: Frame) -> None:
    desk, left_out = frame.desk, _unfitting(frame.desk)
    keys = [key for _, keys in (_MOMENT, *_ORDERS) for key in keys if key not in left_out]
    choices = []
    for key in [*keys, "mark"]:
        action = frame.commands[key]
        hint = words.dotted(_HINTS.get(key, ""), key_name(action))
        choices.append(Choice(action.iconText(), action, hint))
    title = f"Orders for {words.names(desk.state, desk.selected, 3)}" if desk.selected else "Orders"
    frame.picker.pick(title, choices, lambda action: action.trigger())


def row_menu(frame: Frame, point: QPoint) -> None:
    menu, left_out = QMenu(frame), _unfitting(frame.desk)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    for title, keys in _ROW_MENU:
        actions = [frame.commands[key] for key in keys if key not in left_out]
        if actions and title:
            menu.addMenu(title).addActions(actions)
        elif actions:
            menu.addSeparator()
            menu.addActions(actions)
    menu.popup(point)
