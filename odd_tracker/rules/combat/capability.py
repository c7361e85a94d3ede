"""Normal men and fantastic combatants, and who gets what attacks."""

from functools import lru_cache
from typing import NamedTuple

from odd_tracker.domain.attack import Kind, Modifier
from odd_tracker.domain.combatant import Combatant
from odd_tracker.domain.hit_dice import Capability
from odd_tracker.domain.options import Options
from odd_tracker.domain.sheet import Sheet
from odd_tracker.domain.tables import Tables, TraitRule
from odd_tracker.rules.fight import Fight

HIT_POINTS_A_HEAD = 6


class Profile(NamedTuple):
    """What follows from a sheet."""

    capability: Capability
    fantastic: bool
    column: str  # of the fantasy combat table
    traits: dict[str, TraitRule]
    wards: tuple[TraitRule, ...]  # those that stop or halve a weapon's damage


@lru_cache(maxsize=8192)
def profile(sheet: Sheet, tables: Tables) -> Profile:
    capability = sheet.capability or _capability(sheet, tables)
    fantastic = sheet.fantastic
    if fantastic is None:
        fantastic = sheet.hit_dice.dice >= 2 or capability.men >= 2
    column = sheet.column or capability.rank or _column_by_hit_dice(sheet.hit_dice.dice)
    traits = {
        own.name: tables.traits[own.name] for own in sheet.traits if own.name in tables.traits
    }
    wards = tuple(trait for trait in traits.values() if trait.harmed_by or trait.halves)
    return Profile(capability, fantastic, column, traits, wards)


def _capability(sheet: Sheet, tables: Tables) -> Capability:
    if sheet.character_class:
        each = (tables.class_level(*one).capability for one in sheet.levels.items())
        return max(each, key=lambda one: (one.men, one.bonus, one.rank is not None))
    return Capability(*max((sheet.hit_dice.dice, sheet.hit_dice.pips), (1, 0)))


def _column_by_hit_dice(dice: int) -> str:
    return "wight/ghoul" if dice <= 3 else "troll/ogre" if dice <= 7 else "giant"


class Series(NamedTuple):
    kind: Kind
    attacks: int = 1
    bonus: Modifier | None = None  # on the last attack


def series(fight: Fight, striker: Combatant, target: Combatant) -> Series:
    return series_against(fight, striker, profile(target.sheet, fight.tables).fantastic)


def series_against(fight: Fight, striker: Combatant, fantastic: bool) -> Series:
    sheet = striker.sheet
    heads = -(-striker.status.hp // HIT_POINTS_A_HEAD) if sheet.traits else 0
    return _series(sheet, heads, fantastic, fight.state.options, fight.tables)


@lru_cache(maxsize=8192)
def _series(
    sheet: Sheet, heads: int, at_fantastic: bool, options: Options, tables: Tables
) -> Series:
    own = profile(sheet, tables)
    if not at_fantastic:
        found = Series(
            "normal", own.capability.men, Modifier("capability", own.capability.bonus, "capability")
        )
    elif not own.fantastic:
        found = Series("normal")
    elif sheet.player:
        found = Series("as-normal-man")
    else:
        found = Series(
            "monstrous",
            1,
            Modifier("monstrous strike", sheet.hit_dice.dice // 2, "monstrous strike"),
        )
    if "heads" in own.traits and options.hydra == "heads":
        found = Series(found.kind, max(1, min(heads, sheet.hit_dice.dice)))
    # The d20 matrices already rise with hit dice.
    has_bonus = found.bonus and found.bonus.value and options.attack == "chainmail"
    return Series(
        found.kind,
        found.attacks if options.multiple_attacks else 1,
        found.bonus if has_bonus else None,
    )
