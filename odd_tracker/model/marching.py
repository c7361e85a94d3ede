"""Changes to the marching order, which leave no rank empty."""

from odd_tracker.domain.campaign.commands import AllOf, March
from odd_tracker.domain.campaign.state import CampaignState
from odd_tracker.domain.record import Refusal


def moved_to(state: CampaignState, who: tuple[int, ...], rank: int, new: bool = False) -> AllOf:
    """With `new`, they make a rank of their own in front of that one."""
    places = {one.id: float(state.members[one.id].rank) for one in state.marching()}
    if absent := [one for one in who if one not in places]:
        raise Refusal(f"{state.party.sheet(absent[0]).name} is not marching with the party.")
    places |= dict.fromkeys(who, rank - 0.5 if new else rank)
    ranks = {place: number for number, place in enumerate(sorted(set(places.values())), 1)}
    moves: dict[int, list[int]] = {}
    for one in dict.fromkeys((*who, *places)):
        if ranks[places[one]] != state.members[one].rank:
            moves.setdefault(ranks[places[one]], []).append(one)
    return AllOf(tuple(March(tuple(moved), number) for number, moved in moves.items()))


def moved_by(state: CampaignState, who: tuple[int, ...], by: int) -> AllOf:
    """A step forward (-1) or back (1): out of a shared rank, or else into the next."""
    own = state.members[who[0]].rank
    others = {state.members[one.id].rank for one in state.marching() if one.id not in who}
    if own in others:
        return moved_to(state, who, own + (by > 0), new=True)
    beyond = [rank for rank in others if (rank - own) * by > 0]
    return moved_to(state, who, min(beyond, key=lambda rank: abs(rank - own), default=own))
