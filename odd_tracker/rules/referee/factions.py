"""The referee sets stances and feuds, calls for checks, and routs a band."""

from collections.abc import Iterable

from odd_tracker.domain.changes import SetCalls, SetSheet
from odd_tracker.domain.combatant import Combatant
from odd_tracker.domain.commands import CallCheck, Rout, SetFeud, SetStance
from odd_tracker.domain.deed import Call
from odd_tracker.domain.enmity import PARTY, are_enemies, camp, hostile_camps, stance_of
from odd_tracker.domain.faction import Faction
from odd_tracker.domain.facts import Feuded
from odd_tracker.domain.fields import read_faction
from odd_tracker.domain.nouns import plural, singular
from odd_tracker.domain.record import Refusal, replace
from odd_tracker.domain.recruit import Recruit
from odd_tracker.domain.tables import spelling
from odd_tracker.domain.text import unknown
from odd_tracker.rules.combat.factions import (
    bands,
    find_faction,
    put_faction,
    set_feud,
    split_off,
    take_stance,
)
from odd_tracker.rules.combat.harm import part, seal_fate
from odd_tracker.rules.combat.morale import called_check
from odd_tracker.rules.fight import Fight, ids
from odd_tracker.rules.flow.checks import break_and_run, change_stance

_MOST_MODIFIER = 12


def set_stance(fight: Fight, command: SetStance) -> None:
    chosen = fight.named(command.who)
    for one in chosen:
        if one.side == "party":
            raise Refusal(f"{one.name} is on the party's side. Only the foes' side has stances.")
    if all(stance_of(fight.state, one) == command.stance for one in chosen):
        are = "is" if len(chosen) == 1 else "and the others are"
        raise Refusal(f"{chosen[0].name} {are} {command.stance} already.")
    change_stance(fight, chosen, command.stance, "ruling")


def feud(fight: Fight, command: SetFeud) -> None:
    if not set(command.who).isdisjoint(command.others):
        raise Refusal("A feud takes two different bands.")
    ones = bands(fight, fight.named(command.who))
    others = bands(fight, fight.named(command.others))
    for one in ones:
        for other in others:
            set_feud(fight, one.name, other.name, command.enemies)
            if not command.enemies and other.name in hostile_camps(fight.state.factions, one.name):
                raise Refusal(
                    f"{one.name} and {other.name} fight because one is the party's friend and the "
                    "other its enemy. Change a stance instead."
                )
    who, against = (ids(fight.named(some)) for some in (command.who, command.others))
    fight.record(Feuded(who, against, command.enemies))


def call_check(fight: Fight, command: CallCheck) -> None:
    chosen = fight.named(command.who)
    if abs(command.modifier) > _MOST_MODIFIER:
        raise Refusal(f"A modifier is from -{_MOST_MODIFIER} to +{_MOST_MODIFIER}.")
    if not (able := [one for one in chosen if one.able]):
        raise Refusal(f"{chosen[0].name} is in no state for that.")
    checked: dict[object, list[Combatant]] = {}
    for one in able:
        if command.check == "morale" and not one.sheet.player:
            checked.setdefault(one.sheet.group, []).append(one)
        elif command.check == "reaction" and one.side == "foes":
            checked.setdefault(camp(one), []).append(one)
    if not checked:
        if command.check == "morale":
            raise Refusal("Player characters never check morale.")
        raise Refusal("A reaction is rolled for those whom the party meets, not for the party.")
    calls = [Call(command.check, ids(band), command.modifier) for band in checked.values()]
    fight.change(SetCalls((*fight.state.calls, *calls)))


def rout(fight: Fight, command: Rout) -> None:
    chosen = fight.named(command.who)
    for one in chosen:
        if one.status.fate == "fled":
            seal_fate(fight, one.id, "fighting")
    running = [one for one in fight.named(command.who) if one.able]
    if not running:
        raise Refusal(f"{chosen[0].name} is in no state to run.")
    break_and_run(fight, called_check(fight, running))


def join_faction(fight: Fight, recruit: Recruit) -> str:
    """The name of the faction that a recruit joins, which is made if need be."""
    sheet, stance = recruit.sheet, recruit.stance
    if sheet.side == "party":
        return ""
    name = sheet.faction
    if not name and (recruit.enemies or stance not in (None, "hostile")):
        name = sheet.name if recruit.count == 1 and not recruit.count_dice else plural(sheet.name)
    if not name:
        return ""
    known = find_faction(fight, read_faction(name) or name)
    if known is None:
        put_faction(fight, Faction(name, stance or "hostile"))
    elif stance:
        take_stance(fight, known, stance, "ruling")
    return known.name if known else name


def list_enemies(fight: Fight, faction: str, enemies: Iterable[str]) -> None:
    """Each is a faction, the party, or a kind of foe that has no faction yet."""
    for name in enemies:
        key = spelling(singular(name))
        if key in (PARTY, "theparty"):
            take_stance(fight, fight.state.faction(faction), "hostile", "ruling")
            continue
        found = [known] if (known := find_faction(fight, name)) else []
        if not found:
            foes = [one for one in fight.combatants.values() if one.side == "foes"]
            found = bands(fight, [one for one in foes if spelling(singular(one.sheet.kind)) == key])
        if not found:
            raise unknown(name, "faction", [one.name for one in fight.state.factions])
        for other in found:
            if other.name != faction:
                set_feud(fight, faction, other.name, True)


def change_faction(fight: Fight, before: Combatant) -> None:
    """After its sheet was given another faction's name. A new one takes after the old."""
    sheet = fight.combatants[before.id].sheet
    if sheet.faction and sheet.side == "party":
        raise Refusal(f"{sheet.name} is on the party's side, which has no factions.", "faction")
    if sheet.faction:
        known = find_faction(fight, sheet.faction)
        name = (known or split_off(fight, before.sheet.faction, sheet.faction)).name
        fight.change(SetSheet(before.id, replace(sheet, faction=name)))
    one = fight.combatants[before.id]
    for foe in one.foes:
        if not are_enemies(fight.state, one, fight.combatants[foe]):
            part(fight, one.id, foe)
