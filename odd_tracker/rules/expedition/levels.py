"""Experience is gained, and a level is reached."""

from odd_tracker.domain import limits
from odd_tracker.domain.campaign.facts import Rose
from odd_tracker.domain.campaign.prompts import AskLevel
from odd_tracker.domain.campaign.state import CampaignState, Member
from odd_tracker.domain.changes import SetSheet
from odd_tracker.domain.commands import Answer
from odd_tracker.domain.dice import Throw
from odd_tracker.domain.record import replace
from odd_tracker.domain.sheet import Sheet
from odd_tracker.domain.tables import Tables
from odd_tracker.rules.expedition.expedition import Expedition


def needed(sheet: Sheet, levels_on: int, tables: Tables) -> int | None:
    """The experience for that many levels above its own; None where the tables give none."""
    if sheet.character_class is None:
        return None
    rows, level = tables.classes[sheet.character_class], sheet.level + levels_on
    return rows[level - 1].experience if 1 <= level <= len(rows) else None


def with_levels_experience(member: Member, sheet: Sheet, tables: Tables) -> Member:
    """With no less than its level takes."""
    return replace(member, experience=max(member.experience, needed(sheet, 0, tables) or 0))


def gain(trip: Expedition, who: int, points: int) -> int:
    """Returns what it gained, which stops one point short of a second level."""
    sheet, member = trip.party.combatants[who].sheet, trip.member(who)
    had, beyond = member.experience, needed(sheet, 2, trip.tables)
    most = limits.EXPERIENCE if beyond is None else max(had, beyond - 1)
    total = min(max(0, had + points), most)
    rises = (need := needed(sheet, 1, trip.tables)) is not None and total >= need
    rising = rises and (points > 0 or member.rising)
    trip.set_member(who, replace(member, experience=total, rising=rising))
    return total - had


def ask_level(state: CampaignState, tables: Tables) -> AskLevel | None:
    for who, member in state.members.items():
        sheet = state.party.combatants[who].sheet
        if member.rising and sheet.character_class and not state.lost(who):
            old = tables.class_level(sheet.character_class, sheet.level).hit_dice
            new = tables.class_level(sheet.character_class, sheet.level + 1).hit_dice
            dice = Throw(max(0, new.dice - old.dice), plus=new.pips - old.pips)
            return AskLevel(who, sheet.character_class, sheet.level + 1, dice)
    return None


def answer_level(trip: Expedition, asked: AskLevel, answer: Answer) -> None:
    """It rolls the hit dice that the new level adds, for 1 hit point at least."""
    party, who = trip.party, asked.who
    trip.set_member(who, replace(trip.member(who), rising=False))
    if answer.choice == "pass":
        return
    one, roll = party.combatants[who], party.roll(asked.dice)
    gained = max(1, roll.natural + asked.dice.plus)
    max_hp = one.status.max_hp + gained
    party.change(SetSheet(who, replace(trip.tables.at_level(one.sheet, asked.level), hp=max_hp)))
    party.set_status(who, max_hp=max_hp, hp=one.status.hp and one.status.hp + gained)
    trip.record(Rose(who, asked.character_class, asked.level, asked.dice, roll, gained))
