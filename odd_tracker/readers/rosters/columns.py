"""A recruit as a roster's columns: its sheet's fields, and how many join, where and when."""

import re
from collections.abc import Mapping

from odd_tracker.domain import limits
from odd_tracker.domain.dice import read_throw
from odd_tracker.domain.fields import FIELDS, read_spells, read_stance, show_spells, with_fields
from odd_tracker.domain.record import Refusal, replace
from odd_tracker.domain.recruit import Recruit
from odd_tracker.domain.tables import Tables
from odd_tracker.domain.text import decimal, listed, plain, whole, yes_or_no
from odd_tracker.readers.rosters.enemies import read_enemies, show_enemies

_OWN = {
    "count": "Count",
    "position": "Position",
    "arrives": "Arrives",
    "hidden": "Hidden",
    "wounds": "Wounds",
    "spent": "Spent spells",
    "stance": "Stance",
    "enemies": "Enemies",
    "asleep": "Asleep",
}
TITLES = {"name": "Name", "side": "Side", "count": "Count"}
TITLES |= {key: field.title for key, field in FIELDS.items()} | _OWN


def show_columns(recruit: Recruit) -> dict[str, str]:
    texts = {key: field.show(recruit.sheet) for key, field in FIELDS.items()}
    if recruit.hit_points:
        texts["hp"] = ", ".join(map(str, recruit.hit_points))
    arrives = recruit.arrives
    texts |= {
        "count": str(recruit.count_dice or recruit.count),
        "position": f"{recruit.behind:g}",
        "arrives": "" if arrives is None else str(arrives or "reserve"),
        "hidden": "yes" if recruit.hidden else "",
        "wounds": str(recruit.wounds or ""),
        "spent": show_spells(recruit.spent),
        "stance": recruit.stance or "",
        "enemies": show_enemies(recruit.enemies),
        "asleep": "yes" if recruit.asleep else "",
    }
    return {key: texts[key] for key in TITLES}


def with_columns(recruit: Recruit, texts: Mapping[str, str], tables: Tables) -> Recruit:
    """The recruit with those columns read in. A refusal carries the column at fault."""
    fields = {key: text for key, text in texts.items() if key in FIELDS and key != "hp"}
    recruit = replace(recruit, sheet=with_fields(recruit.sheet, fields, tables))
    for key in (*_OWN, "hp"):
        if key in texts:
            try:
                recruit = _with_column(recruit, key, texts[key].strip(), tables)
            except Refusal as refusal:
                raise Refusal(str(refusal), key) from None
    if len(recruit.hit_points) > recruit.count and not recruit.count_dice:
        given = len(recruit.hit_points)
        raise Refusal(f"There are hit points for {given}, but the count is {recruit.count}.", "hp")
    return recruit


def _with_column(recruit: Recruit, key: str, text: str, tables: Tables) -> Recruit:
    match key:
        case "count":
            return _with_count(recruit, plain(text) or "1")
        case "position":
            behind = decimal(text or "0", "The position", -limits.INCHES, limits.INCHES)
            return replace(recruit, behind=behind)
        case "arrives" if plain(text) in ("reserve", "in reserve", "later"):
            return replace(recruit, arrives=0)
        case "arrives":
            number = plain(text).removeprefix("round")
            arrives = whole(number, "The round of arrival", 0, 9_999) if text else None
            return replace(recruit, arrives=arrives)
        case "hidden":
            return replace(recruit, hidden=yes_or_no(text or "no", "Hidden"))
        case "wounds":
            return replace(recruit, wounds=whole(text or "0", "Wounds", 0, limits.HIT_POINTS))
        case "spent":
            return replace(recruit, spent=read_spells(text, tables))
        case "stance":
            return replace(recruit, stance=read_stance(text) if text else None)
        case "enemies":
            return replace(recruit, enemies=read_enemies(text))
        case "asleep":
            return replace(recruit, asleep=yes_or_no(text or "no", "Asleep"))
    points = [whole(item, "Hit points", 1, limits.HIT_POINTS) for item in listed(text)]
    sheet = replace(recruit.sheet, hp=points[0] if len(points) == 1 else None)
    return replace(recruit, sheet=sheet, hit_points=tuple(points) if len(points) > 1 else ())


def _with_count(recruit: Recruit, text: str) -> Recruit:
    if re.match(r"[0-9]{0,3} ?d ?[0-9]|[0-9]{1,3} ?- ?[0-9]", text):
        dice = read_throw(text)
        if dice.count + dice.plus < 1:
            raise Refusal(f"A count of {dice} could come to nobody.")
        most, recruit = dice.highest, replace(recruit, count_dice=dice)
    elif re.fullmatch("[0-9]{1,3}(,[0-9]{3}){1,3}|[1-9][0-9]{3,12}", text):
        most = int(text.replace(",", "")) or 1
        recruit = replace(recruit, count_dice=None)
    else:
        most = whole(text, "The count", 1, limits.COMBATANTS)
        recruit = replace(recruit, count_dice=None)
    if most > limits.COMBATANTS:
        raise Refusal(f"The limit is {limits.COMBATANTS:,} combatants, not {most:,}.")
    return replace(recruit, count=1 if recruit.count_dice else most)


def without_band(recruit: Recruit) -> Recruit:
    """As the party's side and the bestiary have it, for only a fight's foes are in factions."""
    return replace(recruit, sheet=replace(recruit.sheet, faction=""), stance=None, enemies=())
