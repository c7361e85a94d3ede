"""What powers leave on a combatant."""

from odd_tracker.domain.changes import SetSheet
from odd_tracker.domain.facts import Lifted
from odd_tracker.domain.power import Effect
from odd_tracker.domain.record import replace
from odd_tracker.domain.sheet import OTHER
from odd_tracker.rules.combat.harm import take_out
from odd_tracker.rules.fight import Fight


def lay_on(fight: Fight, who: int, effect: Effect) -> None:
    effects = fight.combatants[who].status.effects
    others = [own for own in effects if own.name != effect.name]
    for own in effects:
        if own.name == effect.name and own.each_round:
            effect = replace(effect, first=min(own.first, effect.first))  # what is due stays due
    _set_effects(fight, who, (*others, effect))
    if effect.disables:
        take_out(fight, who)


def lift(fight: Fight, who: int, name: str) -> None:
    effects = fight.combatants[who].status.effects
    _set_effects(fight, who, tuple(effect for effect in effects if effect.name != name))


def reveal(fight: Fight, who: int) -> None:
    """The invisible are seen as they attack."""
    for effect in fight.combatants[who].status.effects:
        if effect.invisible:
            lift(fight, who, effect.name)
            fight.record(Lifted((who,), effect.name, "ended", effect))


def _set_effects(fight: Fight, who: int, effects: tuple[Effect, ...]) -> None:
    fight.set_status(who, effects=effects)
    take_side(fight, who)


def take_side(fight: Fight, who: int) -> None:
    """Puts it on its sheet's side or, while it is charmed, on the other."""
    one = fight.combatants[who]
    charmed = any(effect.condition == "charmed" for effect in one.status.effects)
    side = OTHER[one.sheet.side] if charmed else one.sheet.side
    fight.shaken = fight.untidy = True
    if side != one.side:
        take_out(fight, who)
        fight.set_status(who, side=side, order=None, casting=None, foe=0, subduing=())


def drain(fight: Fight, who: int, levels: int) -> bool:
    """Takes levels or hit dice, and their share of the hit points. False if none are left."""
    sheet, status = fight.combatants[who].sheet, fight.combatants[who].status
    left = sheet.power_level - levels
    if left < 1:
        return False
    max_hp = max(1, status.max_hp * left // sheet.power_level)
    sheet = fight.tables.at_level(sheet, left)
    fight.change(SetSheet(who, replace(sheet, hp=sheet.hp and max_hp)))
    fight.set_status(who, max_hp=max_hp, hp=min(status.hp, max_hp))
    return True
