"""The numbers that the players know a kind by, which tell nothing of those still unseen."""

from collections.abc import Iterable

from odd_tracker.domain.changes import SetSheet
from odd_tracker.domain.combatant import Combatant
from odd_tracker.domain.record import replace
from odd_tracker.domain.sheet import UNMET, Sheet
from odd_tracker.rules.fight import Fight


def is_unseen(one: Combatant) -> bool:
    return one.status.hidden or one.status.fate == "reserve"


def introduce(fight: Fight, changed: Iterable[int]) -> None:
    """Numbers those of their kinds who have come into sight, in the order of their coming."""
    kinds: dict[str, list[Combatant]] = {fight.state.sheet(who).kind: [] for who in changed}
    for one in fight.combatants.values():
        if one.sheet.kind in kinds:
            kinds[one.sheet.kind].append(one)
    for kind, some in kinds.items():
        if fight.round:
            gone = [sheet for sheet in fight.state.removed.values() if sheet.kind == kind]
            met = [s for s in (*gone, *(one.sheet for one in some)) if s.public_number != UNMET]
            highest = max((_known_as(sheet) or 1 for sheet in met), default=0)
            new = [one for one in some if one.sheet.public_number == UNMET]
        elif any(map(is_unseen, some)):
            highest, new = 0, some
        else:
            for one in some:
                _give(fight, one, one.sheet.number)
            continue
        seen = sorted((one for one in new if not is_unseen(one)), key=lambda one: one.sheet.number)
        for number, one in enumerate(seen, highest + 1):
            _give(fight, one, number if highest or len(seen) > 1 else 0)
        for one in filter(is_unseen, new):
            _give(fight, one, UNMET)


def _known_as(sheet: Sheet) -> int:
    return sheet.number if sheet.public_number is None else sheet.public_number


def _give(fight: Fight, one: Combatant, number: int) -> None:
    public = None if number == one.sheet.number else number
    if public != one.sheet.public_number:
        fight.change(SetSheet(one.id, replace(one.sheet, public_number=public)))
