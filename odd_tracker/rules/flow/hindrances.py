"""Orders that cannot be carried out say why: once, and again only if the cause changes."""

from collections.abc import Iterable, Mapping

from odd_tracker.domain.combatant import Combatant, Hindrance
from odd_tracker.domain.facts import Hindered
from odd_tracker.rules.fight import Fight


def note_hindrances(
    fight: Fight, ordered: Iterable[Combatant], found: Mapping[int, Hindrance]
) -> None:
    told: dict[Hindrance, list[int]] = {}
    for one in ordered:
        if (why := found.get(one.id)) != one.status.hindered:
            fight.set_status(one.id, hindered=why)
            if why:
                told.setdefault(why, []).append(one.id)
    for why, who in told.items():
        fight.record(Hindered(tuple(who), why))
