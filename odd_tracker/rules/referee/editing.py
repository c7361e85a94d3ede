"""The referee types over a combatant's sheet or hit points."""

import re

from odd_tracker.domain import limits
from odd_tracker.domain.changes import SetSheet
from odd_tracker.domain.combatant import Combatant
from odd_tracker.domain.commands import Edit
from odd_tracker.domain.facts import Edited
from odd_tracker.domain.fields import FIELDS, read_name, with_fields
from odd_tracker.domain.record import Refusal, replace
from odd_tracker.domain.text import whole
from odd_tracker.rules.combat.harm import wound
from odd_tracker.rules.combat.numbers import roll_hit_points
from odd_tracker.rules.fight import Fight, ids
from odd_tracker.rules.flow.sighting import introduce
from odd_tracker.rules.magic.effects import take_side
from odd_tracker.rules.referee.factions import change_faction
from odd_tracker.rules.referee.roster import Labels


def edit(fight: Fight, command: Edit) -> None:
    edited, texts = fight.named(command.who), dict(command.fields)
    name, hit_points = texts.pop("name", None), texts.pop("hp", None)
    sheets = [with_fields(one.sheet, texts, fight.tables) for one in edited]
    for key, field in FIELDS.items():
        attributes = (field.attribute, *field.also)
        changed = [
            (one.id, field.show(one.sheet), {name: getattr(sheet, name) for name in attributes})
            for one, sheet in zip(edited, sheets, strict=True)
            if field.show(one.sheet) != field.show(sheet)
        ]
        for who, _, values in changed:
            before = fight.combatants[who]
            fight.change(SetSheet(who, replace(fight.combatants[who].sheet, **values)))
            _follow_the_sheet(fight, before, key)
        if changed:
            after = field.show(fight.combatants[changed[0][0]].sheet)
            fight.record(Edited(tuple(who for who, _, _ in changed), key, changed[0][1], after))
    for key, text, write in (("name", name, _rename), ("hp", hit_points, _set_hit_points)):
        if text is not None:
            try:
                write(fight, fight.named(command.who), text)
            except Refusal as refusal:
                raise Refusal(str(refusal), key) from None


def _follow_the_sheet(fight: Fight, before: Combatant, key: str) -> None:
    who = before.id
    sheet = fight.combatants[who].sheet
    if key == "faction":
        change_faction(fight, before)
    elif key == "side":
        outsider = sheet.side == "party" and fight.round > 0 and not sheet.player
        fight.change(SetSheet(who, replace(sheet, faction="", outsider=outsider)))
        take_side(fight, who)
        if not fight.round:
            fight.set_status(who, position=fight.ground.starting_place(fight.state, sheet.side))
    elif key == "weapon":
        fight.set_status(who, weapons=None)
    elif key == "missile":
        fight.set_status(who, missiles=None)
    elif (
        key in ("hd", "con")
        and sheet.hp is None
        and not fight.round
        and fight.combatants[who].status.hp
    ):
        hp = roll_hit_points(fight, sheet)
        fight.set_status(who, hp=hp, max_hp=hp)


def _rename(fight: Fight, renamed: list[Combatant], text: str) -> None:
    """Several take the name as their kind, and keep their numbers where those are free."""
    name, first = read_name(text), renamed[0].sheet
    if len(renamed) == 1:
        if name != first.name:
            kind = first.kind if first.number else name
            fight.change(SetSheet(renamed[0].id, replace(first, name=name, kind=kind)))
            fight.record(Edited(ids(renamed), "name", first.name, name))
        return
    if all(one.sheet.kind == name for one in renamed):
        return
    labels = Labels(fight, without=ids(renamed))
    numbers = {one.sheet.number for one in renamed}
    keep = len(numbers) == len(renamed) and min(numbers) > labels.highest(name)
    for one in renamed:
        old = one.sheet
        sheet = replace(old, name=f"{name} {old.number}", kind=name)
        if not keep:
            sheet = labels.give(old, name, alone=False)
        if old.number and not old.is_numbered:
            sheet = replace(sheet, name=old.name)  # it has a name of its own
        fight.change(SetSheet(one.id, sheet))
    introduce(fight, ids(renamed))
    fight.record(Edited(ids(renamed), "name", first.kind, name))


def _set_hit_points(fight: Fight, edited: list[Combatant], text: str) -> None:
    """Reads "3/6", or one number for all, or a number each. In the prep a number is the most."""
    values = re.sub(r"\s*/\s*", "/", text).replace(",", " ").split() or [""]
    if len(values) not in (1, len(edited)):
        wanted = "one number" + (f", or {len(edited)}" if len(edited) > 1 else " or such as 3/6")
        raise Refusal(f"Hit points take {wanted}, not {len(values)} numbers.")
    for index, one in enumerate(edited):
        now, slash, most = values[index % len(values)].partition("/")
        status = one.status
        hp = whole(now, "Hit points", 0 if slash or fight.round else 1, limits.HIT_POINTS)
        if slash:
            max_hp = whole(most, "The full hit points", max(1, hp), limits.HIT_POINTS)
        else:
            max_hp = max(hp, status.max_hp) if fight.round else hp
        if (hp, max_hp) == (status.hp, status.max_hp):
            continue
        if max_hp != status.max_hp:
            fight.change(SetSheet(one.id, replace(one.sheet, hp=max_hp)))
            fight.set_status(one.id, max_hp=max_hp)
        wound(fight, one.id, status.hp - hp)
        fight.record(Edited((one.id,), "hp", f"{status.hp}/{status.max_hp}", f"{hp}/{max_hp}"))
