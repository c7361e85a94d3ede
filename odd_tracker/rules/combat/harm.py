"""Wounds, and what follows when a combatant leaves a melee or the fight."""

from odd_tracker.domain.changes import Unpair
from odd_tracker.domain.combatant import Fate, Status
from odd_tracker.domain.facts import Harm, SpellLost
from odd_tracker.rules.fight import Fight


def wound(fight: Fight, who: int, amount: int) -> Harm:
    """Deals damage, or heals where the amount is below zero."""
    one = fight.combatants[who]
    status = one.status
    hp = min(status.max_hp, max(0, status.hp - amount))
    fate: Fate | None = None
    if hp == 0 and status.fate not in ("slain", "down"):
        fate = "slain" if fight.state.options.zero_hp == "slain" else "down"
    elif amount < 0 and status.fate in ("slain", "down"):
        fate = "fighting"
    overkill = 0 if hp else status.overkill + max(0, amount - status.hp)
    hidden = _unseen(status, fate or status.fate)
    fight.set_status(who, hp=hp, overkill=overkill, fate=fate or status.fate, hidden=hidden)
    if fate == "fighting":
        fight.shaken = True
    elif fate:
        take_out(fight, who)
    elif amount > 0 and one.deeds.casting and fight.state.options.spell_loss:
        _interrupt(fight, who, wounded=True)
    return Harm(who, amount, status.hp, hp, status.max_hp, fate)


def seal_fate(fight: Fight, who: int, fate: Fate) -> None:
    status = fight.combatants[who].status
    hp = 0 if fate in ("slain", "down") else max(1, status.hp)
    fight.set_status(who, fate=fate, hp=hp, overkill=0, arrives=0, hidden=_unseen(status, fate))
    fight.shaken = True
    if fate != "fighting":
        take_out(fight, who)


def _unseen(status: Status, fate: Fate) -> bool:
    """A reserve that is lost before it arrives stays unknown to the players."""
    return status.hidden or (status.fate == "reserve" and fate not in ("reserve", "fighting"))


def take_out(fight: Fight, who: int) -> None:
    """Ends all that a combatant was in the middle of."""
    fight.shaken = True
    leave_melee(fight, who)
    if fight.combatants[who].deeds.casting:
        _interrupt(fight, who, wounded=False)


def leave_melee(fight: Fight, who: int) -> None:
    for foe in fight.combatants[who].foes:
        part(fight, who, foe)


def part(fight: Fight, one: int, other: int) -> None:
    fight.change(Unpair(one, other))
    for who in (one, other):
        left = fight.combatants[who]
        if not left.pairs and left.present and left.status.fought != fight.round:
            fight.set_status(who, fought=fight.round)


def _interrupt(fight: Fight, who: int, wounded: bool) -> None:
    casting = fight.combatants[who].deeds.casting
    # All spells still standing when step 8 starts go off.
    if casting is None or fight.state.progress.stage == "spells":
        return
    if casting.power.kind == "spell" or not wounded:
        fight.set_deeds(who, casting=None)
        fight.follow_with(SpellLost(who, casting.power, "wounded" if wounded else "disabled"))
