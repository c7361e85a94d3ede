"""Where a blast or a breath is laid: on the most enemies, and if it can be on no friend."""

from collections.abc import Sequence
from typing import NamedTuple

from odd_tracker.domain.combatant import Combatant
from odd_tracker.domain.enmity import are_enemies
from odd_tracker.domain.power import Power
from odd_tracker.rules.combat.wards import power_ward
from odd_tracker.rules.fight import Fight, ids
from odd_tracker.rules.ground.protocol import Spot
from odd_tracker.rules.magic.targets import can_take

_PLACES_TRIED = 8


class Aiming(NamedTuple):
    targets: tuple[int, ...] = ()
    span: tuple[Spot, Spot] | None = None
    keeps: bool = False  # every aim would catch a friend


def aim_area(fight: Fight, user: Combatant, power: Power, named: Sequence[Combatant]) -> Aiming:
    """At those named, whoever stands with them; or else wherever it does most good."""
    assert power.area
    state, ground, breath = fight.state, fight.ground, power.area.shape == "breath"
    pool = named or [
        foe
        for foe in fight.in_sight(user)
        if can_take(fight, power, foe) and power_ward(fight, power, foe, by_referee=False)[1]
    ]
    wanted = set(ids(pool))
    if power.range and not breath:
        pool = [foe for foe in pool if ground.distance(user, foe) <= power.range]
    aims = ground.spread(user, pool, _PLACES_TRIED)
    if breath:
        aims = ground.nearest_first(user, pool)[:1] + aims
    best, best_worth = Aiming(), (False, 0, 0)
    for at in aims:
        for blast in ground.blasts(state, user, power.area, at):
            caught = [one for one in blast.caught if can_take(fight, power, one)]
            friends = sum(not (one.id in wanted or are_enemies(state, user, one)) for one in caught)
            targets = ids(caught[: power.targets])
            worth = (breath or not friends, len(wanted.intersection(targets)), -friends)
            if worth[1] and worth > best_worth:
                best, best_worth = Aiming(targets, blast.span, not (worth[0] or named)), worth
    return best
