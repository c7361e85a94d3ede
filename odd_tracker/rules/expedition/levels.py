"""Experience is gained, and a level is reached."""

from odd_tracker.domain import limits
from odd_tracker.domain.campaign.facts import Rose
from odd_tracker.domain.campaign.prompts import AskLevel
from odd_tracker.domain.campaign.state import CampaignState, Member
from odd_tracker.domain.changes import SetSheet
from odd_tracker.domain.character import hit_die_adjustment
from odd_tracker.domain.commands import Answer
from odd_tracker.domain.dice import Throw
from odd_tracker.domain.record import replace
from odd_tracker.domain.sheet import CharacterClass, Sheet
from odd_tracker.domain.tables import Tables
from odd_tracker.rules.expedition.expedition import Expedition


def needed(sheet: Sheet, calling: CharacterClass | None, above: int, tables: Tables) -> int | None:
    """The experience for so many levels above its own in that class, if the tables give it."""
    if calling is None:
        return None
    rows, level = tables.classes[calling], sheet.levels[calling] + above
    return rows[level - 1].experience if 1 <= level <= len(rows) else None


def with_levels_experience(member: Member, sheet: Sheet, tables: Tables) -> Member:
    """With no less than its levels take."""
    for calling in sheet.levels:
        least = needed(sheet, calling, 0, tables) or 0
        member = _with(member, sheet, calling, max(member.experience_as(sheet, calling), least))
    return member


def _with(member: Member, sheet: Sheet, calling: CharacterClass | None, points: int) -> Member:
    if calling == sheet.character_class:
        return replace(member, experience=points)
    return replace(member, other_experience=points)


def gain(trip: Expedition, who: int, points: int) -> int:
    """Returns what it gained, which stops one point short of a second level."""
    sheet, member = trip.party.combatants[who].sheet, trip.member(who)
    calling = member.earning(sheet)
    had, beyond = member.experience_as(sheet, calling), needed(sheet, calling, 2, trip.tables)
    most = limits.EXPERIENCE if beyond is None else max(had, beyond - 1)
    total = min(max(0, had + points), most)
    rises = (need := needed(sheet, calling, 1, trip.tables)) is not None and total >= need
    rising = rises and (points > 0 or member.rising)
    trip.set_member(who, replace(_with(member, sheet, calling, total), rising=rising))
    return total - had


def ask_level(state: CampaignState, tables: Tables) -> AskLevel | None:
    """The dice are those by which its new hit dice exceed the old."""
    for who, member in state.members.items():
        sheet = state.party.combatants[who].sheet
        if member.rising and (calling := member.earning(sheet)) and not state.lost(who):
            level = sheet.levels[calling] + 1
            old = tables.with_levels(sheet, {}).hit_dice
            new = tables.with_levels(sheet, {calling: level}).hit_dice
            dice = Throw(max(0, new.dice - old.dice), plus=new.pips - old.pips)
            return AskLevel(who, calling, level, dice)
    return None


def answer_level(trip: Expedition, asked: AskLevel, answer: Answer) -> None:
    party, who, dice = trip.party, asked.who, asked.dice
    trip.set_member(who, replace(trip.member(who), rising=False))
    if answer.choice == "pass":
        return
    one, roll = party.combatants[who], party.roll(dice)
    rolled = max(dice.count, roll.natural + dice.count * hit_die_adjustment(one.sheet))
    # An elf whose lesser class rises may gain no hit dice at all.
    gained = max(1, rolled + dice.plus) if dice.count or dice.plus else 0
    max_hp = one.status.max_hp + gained
    sheet = trip.tables.with_levels(one.sheet, {asked.character_class: asked.level})
    party.change(SetSheet(who, replace(sheet, hp=max_hp)))
    party.set_status(who, max_hp=max_hp, hp=one.status.hp + gained if one.status.hp else 0)
    trip.record(Rose(who, asked.character_class, asked.level, dice, roll, gained))
