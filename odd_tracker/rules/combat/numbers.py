"""How many come, and with how many hit points."""

from odd_tracker.domain.dice import Dice
from odd_tracker.domain.recruit import Recruit
from odd_tracker.domain.sheet import Sheet


def roll_hit_points(dice: Dice, sheet: Sheet) -> int:
    throw = sheet.hit_dice.throw
    return max(1, dice.roll(throw).natural + throw.plus)


def roll_count(dice: Dice, recruit: Recruit) -> int:
    throw = recruit.count_dice
    return max(1, dice.roll(throw).natural + throw.plus) if throw else recruit.count
