"""How many come, and with how many hit points."""

from odd_tracker.domain.character import hit_die_adjustment, hit_points_rolled
from odd_tracker.domain.dice import Dice, Throw
from odd_tracker.domain.recruit import Recruit
from odd_tracker.domain.sheet import Sheet


def roll_hit_points(dice: Dice, sheet: Sheet) -> int:
    throw = sheet.hit_dice.throw
    # Only constitution needs the dice one by one.
    throws = [Throw(1, throw.sides)] * throw.count if hit_die_adjustment(sheet) else [throw]
    return hit_points_rolled(sheet, [dice.roll(one).natural for one in throws], throw.plus)


def roll_count(dice: Dice, recruit: Recruit) -> int:
    throw = recruit.count_dice
    return max(1, dice.roll(throw).natural + throw.plus) if throw else recruit.count
