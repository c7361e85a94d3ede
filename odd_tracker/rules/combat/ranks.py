"""The second rank, which strikes over the shoulders of a full front rank."""

from odd_tracker.domain.combatant import Combatant
from odd_tracker.domain.enmity import PARTY, camps
from odd_tracker.rules.fight import Fight
from odd_tracker.rules.ground.room import A_RANK, Room

_LONG_WEAPONS = ("spear", "pole arm", "halberd", "pike")


def second_rank(fight: Fight) -> dict[int, int]:
    """Each who may, with the friend behind whom it stands."""
    state = fight.state
    if not state.options.second_rank or state.options.frontage == "open":
        return {}
    found, room = {}, Room(state, PARTY)
    for own, band in camps(state).items():
        front = [one for one in band if one.pairs] if room.is_full(own) else []
        # One who has begun to strike keeps its place.
        for one in sorted(band, key=lambda one: not one.deeds.behind):
            if front and _can_reach_past(fight, one):
                near = [other for other in front if fight.ground.distance(one, other) <= A_RANK]
                if near:
                    friend = min(near, key=lambda other: other.id != one.deeds.behind)
                    found[one.id] = friend.id
                    front.remove(friend)
    return found


def _can_reach_past(fight: Fight, one: Combatant) -> bool:
    order = one.status.order
    if one.pairs or one.deeds.late or (order and order.kind in ("stand-by", "withdraw")):
        return False
    return has_a_long_weapon(fight, one) and fight.attacks(one)


def has_a_long_weapon(fight: Fight, one: Combatant) -> bool:
    return fight.tables.weapons[one.weapon.name].row in _LONG_WEAPONS
