"""A fight takes copies of a campaign's party."""

from odd_tracker.domain.changes import SetVisit
from odd_tracker.domain.combatant import Combatant
from odd_tracker.domain.commands import Add, Dismiss, Muster, Rehearse, TakeParty
from odd_tracker.domain.facts import Changed
from odd_tracker.domain.record import Refusal, replace
from odd_tracker.domain.recruit import Recruit
from odd_tracker.domain.state import State
from odd_tracker.domain.visit import Taken
from odd_tracker.rules.fight import Fight
from odd_tracker.rules.magic.effects import take_side
from odd_tracker.rules.referee.roster import add, dismiss, muster


def members_in(state: State) -> dict[str, Combatant]:
    """By member id. Where a member was copied, the original stands for it."""
    newest_first = sorted(state.combatants.values(), key=lambda one: -one.id)
    return {one.sheet.member: one for one in newest_first if one.sheet.member}


def take_party(fight: Fight, command: TakeParty) -> None:
    """What the referee has changed in the prep stands until the member itself changes."""
    visit, earlier = command.visit, command.earlier or fight.state.visit
    given = {one.sheet.member: one for one in earlier.party} if earlier else {}
    here = members_in(fight.state)
    if gone := tuple(here[key].id for key in command.gone if key in here):
        dismiss(fight, Dismiss(gone))
    front = fight.ground.starting_place(fight.state, "party")
    changed = [
        one
        for one in visit.party
        if (key := one.sheet.member) not in command.gone and given.get(key) != one
    ]
    if new := [one for one in changed if one.sheet.member not in here]:
        add(fight, Add(tuple(map(_recruit, new))))
    now = members_in(fight.state)
    for taken in changed:
        key, old = taken.sheet.member, given.get(taken.sheet.member)
        who = now[key].id
        if key in here:
            muster(fight, Muster(who, _recruit(taken)))
            if old and old.behind != taken.behind:
                fight.place(who, fight.ground.behind(front, "party", taken.behind))
        own = [e for e in now[key].status.effects if e not in (old.effects if old else ())]
        names = {effect.name for effect in own}
        effects = (*own, *(effect for effect in taken.effects if effect.name not in names))
        if effects != now[key].status.effects:
            fight.set_status(who, effects=effects)
            take_side(fight, who)
    if visit != fight.state.visit:
        fight.change(SetVisit(visit))
    fight.record()


def _recruit(taken: Taken) -> Recruit:
    return Recruit(taken.sheet, behind=taken.behind, wounds=taken.wounds, spent=taken.spent)


def rehearse(fight: Fight, command: Rehearse) -> None:
    visit = fight.state.visit
    if visit is None:
        raise Refusal("This fight belongs to no campaign, so nothing of it is carried on.")
    if visit.rehearsal != command.rehearsal:
        fight.change(SetVisit(replace(visit, rehearsal=command.rehearsal)))
        fight.record(Changed("rehearsal", *(("off", "on") if command.rehearsal else ("on", "off"))))
