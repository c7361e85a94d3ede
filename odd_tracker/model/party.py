"""The saved party: entered once, it joins any encounter and carries each fight's marks on."""

import os
from collections.abc import Callable, Iterable, Mapping
from random import Random

from odd_tracker.domain import limits
from odd_tracker.domain.changes import Enlist, SetSheet, SetStatus
from odd_tracker.domain.combatant import Combatant
from odd_tracker.domain.commands import Add, Command, Dismiss, Muster, Together
from odd_tracker.domain.dice import RolledDice
from odd_tracker.domain.journal import walk
from odd_tracker.domain.party import Carried, Ending, Member, Party, carry, ending_of, rested
from odd_tracker.domain.record import Refusal, replace
from odd_tracker.domain.recruit import Recruit
from odd_tracker.domain.sheet import Sheet
from odd_tracker.domain.state import State
from odd_tracker.domain.tables import Tables
from odd_tracker.domain.text import whole
from odd_tracker.model.encounter import Encounter
from odd_tracker.readers.rosters.columns import with_columns
from odd_tracker.rules.combat.numbers import roll_count, roll_hit_points
from odd_tracker.rules.ground.choice import ground_of
from odd_tracker.storage.party import party_store


class SavedParty:
    """Every change is saved at once. One that cannot be raises a Refusal, and changes nothing."""

    def __init__(self) -> None:
        self.store = party_store()
        self._dice = RolledDice(Random().random)

    @property
    def members(self) -> tuple[Member, ...]:
        return self.store.value.members

    # Keeping it

    def enlist(self, recruits: Iterable[Recruit]) -> None:
        """Adds each as a member of its own, and rolls any hit points that were not given."""
        new = [member for recruit in recruits for member in self._as_members(recruit)]

        def change(party: Party) -> Party:
            if len(party.members) + len(new) > limits.COMBATANTS:
                raise Refusal(f"The limit is {limits.COMBATANTS:,} combatants.")
            return replace(party, members=(*party.members, *new))

        self.store.update(change)

    def _as_members(self, recruit: Recruit) -> list[Member]:
        sheet, count, members = recruit.sheet, roll_count(self._dice, recruit), []
        if sheet.side != "party":
            sheet = replace(sheet, player=sheet.player or sheet.character_class is not None)
        for n in range(count):
            hp = recruit.hit_points[n] if n < len(recruit.hit_points) else sheet.hp
            hp = hp or roll_hit_points(self._dice, sheet)
            one = replace(sheet, name=f"{sheet.name} {n + 1}") if count > 1 else sheet
            members.append(Member(_saved(one, hp), recruit.behind, recruit.wounds, recruit.spent))
        return members

    def strangers(self, state: State) -> list[Combatant]:
        """Those alive on the party's side who stand for no member."""
        ids = {one.id for one in self.members}
        side = (one for one in state.in_order() if one.sheet.side == "party")
        return [one for one in side if one.status.fate != "slain" and one.sheet.member not in ids]

    def enlist_from(self, encounter: Encounter) -> None:
        """Makes members of an encounter's strangers. One with a member's name is that member."""
        state, party = encounter.state, self.store.reload()
        if not (strangers := self.strangers(state)):
            raise Refusal("Nobody on the party's side is missing from the saved party.")
        here = _members_in(state)
        namesakes = {one.sheet.name: one.id for one in party.members if one.id not in here}
        own = [one for one in state.in_order() if one.sheet.side == "party"]
        depths = ground_of(state).depths(own)
        new, links = [], []
        for one in strangers:
            status = one.status
            behind = 0 if state.progress.round else depths[one.id]
            sheet = _saved(one.sheet, status.max_hp)
            member = Member(sheet, behind, status.max_hp - status.hp, status.spent)
            if one.name in namesakes:
                member = replace(member, sheet=replace(sheet, member=namesakes.pop(one.name)))
            else:
                new.append(member)
            links.append(Muster(one.id, member.recruit))
        self.store.update(lambda party: replace(party, members=(*party.members, *new)))
        encounter.run(Together(tuple(links)))
        if state.progress.round and new:
            self._count_as_carried(encounter, new)

    def _count_as_carried(self, encounter: Encounter, members: list[Member]) -> None:
        """Those saved in mid-fight have its wounds and drained levels already."""
        endings = _endings(encounter)
        carried = {
            one.id: Carried(Ending(), replace(endings[one.id], experience=0, lost=None))
            for one in members
        }

        def change(party: Party) -> Party:
            ledger = {**party.applied.get(encounter.id, {}), **carried}
            return replace(party, applied={**party.applied, encounter.id: ledger})

        self.store.update(change)

    def edit(self, member_id: str, texts: Mapping[str, str], tables: Tables) -> None:
        """Takes roster columns, "wounds" and "spent" among them, and "experience"."""

        def change(member: Member) -> Member:
            recruit = with_columns(member.recruit, texts, tables)
            if recruit.sheet.hp is None:
                raise Refusal("A member of the party needs one number of hit points.", "hp")
            experience = texts.get("experience", str(member.experience)).replace(",", "")
            return replace(
                member,
                sheet=replace(recruit.sheet, side="party", faction=""),
                behind=recruit.behind,
                wounds=min(recruit.wounds, recruit.sheet.hp),
                spent=recruit.spent,
                experience=whole(experience or "0", "Experience", 0, limits.EXPERIENCE),
            )

        self._change([member_id], change)

    def remove(self, member_id: str) -> None:
        self.store.update(
            lambda party: replace(
                party,
                members=tuple(one for one in party.members if one.id != member_id),
                left=(*party.left, member_id),
            )
        )

    def rest(self) -> None:
        """Restores hit points and spells. The slain stay slain, and drained levels stay lost."""
        self._change(None, rested)

    def bring_back(self, member_id: str) -> None:
        self._change([member_id], lambda member: replace(member, lost=None))

    def _change(self, ids: list[str] | None, change: Callable[[Member], Member]) -> None:
        def changed(party: Party) -> Party:
            members = (
                change(one) if ids is None or one.id in ids else one for one in party.members
            )
            return replace(party, members=tuple(members))

        self.store.update(changed)

    # Into a fight

    def is_in(self, state: State) -> bool:
        return any(map(self.store.value.member, _members_in(state)))

    def absent(self, state: State) -> list[Member]:
        """The members who are able to come and are not there yet."""
        here = _members_in(state)
        return [one for one in self.members if not one.lost and one.id not in here]

    def join(self, state: State) -> Add:
        """The command that adds the absent."""
        party = self.store.reload()
        if self.store.problem:
            raise Refusal(self.store.problem)
        if not party.members:
            raise Refusal("No party has been saved yet.")
        if not (recruits := tuple(one.recruit for one in self.absent(state))):
            raise Refusal("Every member of the party who can come is here already.")
        return Add(recruits)

    def muster(self, encounter: Encounter) -> Together | None:
        """The command that brings a prepped encounter's party up to today, if it has the party."""
        party, state = self.store.reload(), encounter.state
        # Mustering a fight that was applied and then undone would count its own wounds twice.
        if state.progress.round or encounter.id in party.applied:
            return None
        here = _members_in(state)
        if not any(party.member(key) or key in party.left for key in here):
            return None
        commands: list[Command] = []
        gone = [one.id for key, one in here.items() if key in party.left]
        sent_away = {sheet.member for sheet in state.removed.values()}
        new, given = [], _as_given(encounter)
        for member in party.members:
            if member.id in here and member.lost:
                gone.append(here[member.id].id)
            elif member.id in here:
                # What the referee changed in this prep stands until the member itself changes.
                if not _is_like(given[who := here[member.id].id], member):
                    commands.append(Muster(who, member.recruit))
            elif not member.lost and member.id not in sent_away:
                new.append(member.recruit)
        if gone:
            commands.append(Dismiss(tuple(gone)))
        if new:
            commands.append(Add(tuple(new)))
        return Together(tuple(commands))

    # Out of one

    def is_applied(self, encounter: Encounter) -> bool:
        """Whether the party already has this fight's ending as it now stands."""
        party = self.store.value
        return encounter.id in party.applied and party == self._after(party, encounter)

    def apply(self, encounter: Encounter) -> None:
        """Carries the fight on to the party. Doing so again replaces what it carried before."""

        def change(party: Party) -> Party:
            if encounter.id not in party.applied:
                if not self.is_in(encounter.state):
                    raise Refusal(self.store.problem or "Nobody here is of the saved party.")
                if not encounter.state.progress.round:
                    raise Refusal("This fight has not begun.")
            return self._after(party, encounter)

        self.store.update(change)

    def _after(self, party: Party, encounter: Encounter) -> Party:
        return carry(party, encounter.id, _endings(encounter), encounter.tables)


def _saved(sheet: Sheet, hp: int) -> Sheet:
    member = os.urandom(8).hex()
    return replace(sheet.unlabelled(), side="party", hp=hp, member=member, faction="")


def _members_in(state: State) -> dict[str, Combatant]:
    """By member id. Where a member was copied, the original stands for it."""
    newest_first = sorted(state.combatants.values(), key=lambda one: -one.id)
    return {one.sheet.member: one for one in newest_first if one.sheet.member}


def _as_given(encounter: Encounter) -> dict[int, Combatant]:
    """Each combatant as it joined or was last mustered. The referee's own changes have facts."""
    given = dict(encounter.start.combatants)
    for entry, state in walk(encounter.start, encounter.entries()):
        for change in entry.changes:
            if not isinstance(change, Enlist | SetSheet | SetStatus):
                continue
            if (isinstance(change, Enlist) or not entry.fact) and change.who in state.combatants:
                given[change.who] = state.combatants[change.who]
    return given


def _is_like(one: Combatant, member: Member) -> bool:
    sheet = one.sheet.unlabelled()
    return (sheet, one.status.hp, one.status.spent) == (member.sheet, member.hp, member.spent)


def _endings(encounter: Encounter) -> dict[str, Ending]:
    ends = _members_in(encounter.state)
    starts: dict[int, Combatant] = {}
    for n in range(encounter.cursor + 1):
        state = encounter.state_at(n)
        if not state.progress.round:
            starts = {}
        for one in ends.values():
            if one.id in state.combatants:
                starts.setdefault(one.id, state.combatants[one.id])
        if state.progress.round and len(starts) == len(ends):
            break
    return {key: ending_of(starts[one.id], one) for key, one in ends.items()}
