"""Version 1's party, and its fights, in a campaign's terms. Its file is never written."""

from collections import Counter

from odd_tracker.domain.campaign.facts import FightCarried
from odd_tracker.domain.campaign.result import FightResult, Toll
from odd_tracker.domain.campaign.state import CampaignState, Member
from odd_tracker.domain.changes import Enlist, SetSheet, SetStatus
from odd_tracker.domain.combatant import Combatant, Fate, Status
from odd_tracker.domain.journal import walk
from odd_tracker.domain.options import HouseCell, Options
from odd_tracker.domain.party import Party
from odd_tracker.domain.power import Effect
from odd_tracker.domain.record import replace
from odd_tracker.domain.state import Setup, State
from odd_tracker.domain.visit import Taken, Visit
from odd_tracker.model.encounter import Encounter

FIRST_ID = "party"
FIRST_NAME = "The party"


def first_campaign(party: Party, options: Options, house: tuple[HouseCell, ...]) -> CampaignState:
    combatants, members = {}, {}
    for who, old in enumerate(party.members, 1):
        sheet = replace(old.sheet, kind=old.sheet.name, group=who)
        hp = 0 if old.lost == "slain" else old.hp
        fate: Fate = "slain" if old.lost == "slain" else "fighting" if hp else "down"
        stone = (Effect("Petrification", "petrified"),) if old.lost == "petrified" else ()
        status = Status("party", hp, sheet.hp or 1, fate=fate, effects=stone, spent=old.spent)
        combatants[who] = Combatant(who, sheet, status)
        members[who] = Member(
            old.behind,
            old.experience,
            missing="captured" if old.lost == "captured" else None,
            restored=old.rests,
            nights=old.rests,
        )
    return CampaignState(State(options, Setup(FIRST_NAME), house, combatants), members)


def as_they_came(encounter: Encounter, campaign: str, state: CampaignState) -> Visit:
    """For an encounter that holds members and has kept no copies: each as it joined or was
    last mustered. The referee's own changes have facts, and those do not."""
    from odd_tracker.rules.expedition.results import taken
    from odd_tracker.rules.referee.visits import members_in

    given = dict(encounter.start.combatants)
    for entry, after in walk(encounter.start, encounter.entries()):
        for change in entry.changes:
            if not isinstance(change, Enlist | SetSheet | SetStatus):
                continue
            as_given = isinstance(change, Enlist) or not (entry.fact or entry.round)
            if as_given and change.who in after.combatants:
                given[change.who] = after.combatants[change.who]
    members = state.by_member_id()
    party = (
        replace(taken(given[one.id], state.members[members[key].id].behind), effects=())
        for key, one in members_in(encounter.state).items()
        if key in members
    )
    return Visit(campaign, state.name, party=tuple(party))


def already_applied(party: Party, fight: str, visit: Visit) -> FightCarried | None:
    """What version 1 had carried of that fight, so that it is not counted again."""
    if not (ledger := party.applied.get(fight)):
        return None
    tolls, rests = {}, {}
    for given in visit.party:
        if carried := ledger.get(key := given.sheet.member):
            end = carried.ending
            tolls[key] = Toll(
                end.wounds - given.wounds,
                _spent(end.spent, given),
                {name: -count for name, count in end.items.items()},
                lost=end.lost,
                drained=end.drained,
                drained_hp=end.drained_hp,
                experience=end.experience,
            )
            rests[key] = (carried.rests, carried.rests)
    return FightCarried(fight, "", FightResult("undecided", tolls=tolls), rests=rests)


def _spent(spent: tuple[str, ...], given: Taken) -> dict[str, int]:
    return dict(Counter(spent) - Counter(given.spent))
