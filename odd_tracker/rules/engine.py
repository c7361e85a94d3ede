"""The two doors into the rules: what is asked now, and what a command does."""

from odd_tracker.domain import commands as c
from odd_tracker.domain.attack import Attack, FirstBlow
from odd_tracker.domain.combatant import Combatant
from odd_tracker.domain.deed import Deed
from odd_tracker.domain.dice import Dice
from odd_tracker.domain.enmity import are_comrades, are_enemies
from odd_tracker.domain.journal import Action
from odd_tracker.domain.power import Power
from odd_tracker.domain.prompts import Outlook, Prompt
from odd_tracker.domain.state import State
from odd_tracker.domain.tables import Castable, Tables
from odd_tracker.lazy import on_first_call
from odd_tracker.rules.combat import ranks
from odd_tracker.rules.combat.first_blow import first_blow
from odd_tracker.rules.combat.melee import blows_left
from odd_tracker.rules.deeds import reach
from odd_tracker.rules.fight import Fight
from odd_tracker.rules.flow.blows import must_wait
from odd_tracker.rules.flow.outlook import Lookout
from odd_tracker.rules.flow.round import ask, settle
from odd_tracker.rules.flow.round_end import may_rise, rises_after
from odd_tracker.rules.flow.tidying import tidy
from odd_tracker.rules.ground.choice import ground_of
from odd_tracker.rules.magic import spells
from odd_tracker.rules.magic.monsters import breaths
from odd_tracker.rules.magic.targets import can_take
from odd_tracker.rules.tactics.spells import aim, proposed

with on_first_call():
    from odd_tracker.rules.referee import orders
    from odd_tracker.rules.referee.commands import carry_out


def prompt(state: State, tables: Tables, who: int = 0) -> Prompt:
    """With `who`, that one's blow or shot, if it has one and no foe must strike before it."""
    fight = Fight(state, tables)
    asked = settle(fight)
    return (ask(fight, who) if who in state.combatants else None) or asked


def decide(state: State, command: c.Command, tables: Tables, dice: Dice) -> Action:
    """The entries of one action, up to the next prompt; or a Refusal that says why not."""
    fight = Fight(state, tables, dice)
    carry_out(fight, command)
    settle(fight)
    # A volley's shots are in the air, and keep the orders that sent them.
    if fight.untidy and (fight.state.progress.stage != "volley" or fight.state.progress.outcome):
        tidy(fight)
        settle(fight)
    fight.record()
    return tuple(fight.entries)


def outlook(state: State, tables: Tables, lookout: Lookout | None = None) -> Outlook:
    """A lookout that has seen the state before this one is far quicker."""
    return (lookout or Lookout()).outlook(state, tables)


def open_attacks(state: State, tables: Tables, who: int) -> list[Attack]:
    """That one's next attack, at each target that it could choose."""
    return orders.open_attacks(Fight(state, tables), state.combatants[who])


def waits_for(state: State, tables: Tables, who: int) -> int:
    """The foe who must strike before that one may; 0 for none."""
    fight = Fight(state, tables)
    if state.progress.stage != "blows" or not blows_left(fight, state.combatants[who]):
        return 0
    return must_wait(fight, who)


def first_blow_between(state: State, tables: Tables, one: int, other: int) -> FirstBlow | None:
    """As it stands in their melee, if they are in one."""
    pair = state.combatants[one].pair_with(other)
    return first_blow(Fight(state, tables), pair) if pair else None


def proposed_targets(state: State, tables: Tables, who: int, power: Power) -> tuple[int, ...]:
    return proposed(Fight(state, tables), state.combatants[who], power)


def castable(state: State, tables: Tables, who: int, items: bool = False) -> list[Castable]:
    """Its own spells and powers or, with `items`, the wands and scrolls that it might have."""
    return (spells.from_items if items else spells.castable)(state.combatants[who], tables)


def opponents(state: State, who: int) -> list[Combatant]:
    """Whom it could be ordered against: the able first, and of those the nearest."""
    one = state.combatants[who]
    others = [foe for foe in state.in_order() if foe.present and not are_comrades(one, foe)]
    return sorted(ground_of(state).nearest_first(one, others), key=lambda foe: not foe.able)


def recipients(state: State, tables: Tables, who: tuple[int, ...], deed: Deed) -> list[Combatant]:
    """Whom those doers could do the deed to, the likeliest first."""
    return reach.recipients(Fight(state, tables), deed, [state.combatants[one] for one in who])


def second_rank(state: State, tables: Tables) -> dict[int, int]:
    """Each who would strike from the second rank as things stand, with the friend before it."""
    return ranks.second_rank(Fight(state, tables))


def uses_left(state: State, tables: Tables, who: int) -> dict[str, int]:
    """Of each breath that has a limit."""
    found = breaths(Fight(state, tables), state.combatants[who])
    return {trait.power.name: left for trait, left in found if trait.power and left is not None}


def friends_in_area(state: State, tables: Tables, who: int) -> tuple[int, ...]:
    """Whom its spell would catch of its own side, were it to go off now."""
    one = state.combatants[who]
    casting = one.status.casting or one.deeds.casting
    if not (casting and casting.power.area and casting.power.aim == "foes"):
        return ()
    caught = aim(Fight(state, tables), one, casting).targets
    return tuple(other for other in caught if are_comrades(one, state.combatants[other]))


def screened(state: State, tables: Tables, who: int, foes: tuple[int, ...]) -> bool:
    """Whether a nearer enemy stands between that one and each of those."""
    fight, one = Fight(state, tables), state.combatants[who]
    approach, there = fight.ground.approach(fight.in_sight(one)), fight.on_field(foes)
    apart = (not one.pair_with(foe.id) and approach.is_screened(one, foe) for foe in there)
    return bool(there) and all(apart)


def untouched_by(state: State, tables: Tables, power: Power, targets: tuple[int, ...]) -> bool:
    """Whether it can work on none of those."""
    fight = Fight(state, tables)
    return not any(can_take(fight, power, state.combatants[who]) for who in targets)


def walk_before_deed(state: State, tables: Tables, who: int) -> tuple[float, int, bool] | None:
    """How far it must go as things stand, toward whom, and whether that is toward the enemy."""
    fight, one, attempt = Fight(state, tables), state.combatants[who], state.attempt_of(who)
    if not (attempt and attempt.targets and fight.ground.measured):
        return None
    target = fight.ground.nearest_first(one, [state.combatants[w] for w in attempt.targets])[0]
    inches = reach.walk_needed(fight, attempt.deed, one, target)
    foes = [other for other in fight.in_sight(one) if are_enemies(state, one, other)]
    gaps = [min((fight.ground.distance(o, foe) for foe in foes), default=0) for o in (target, one)]
    return (inches, target.id, gaps[0] < gaps[1]) if inches > 0 else None


def rising(state: State) -> dict[int, int]:
    """The slain who still regenerate, each with the round at whose end it will rise."""
    slain = filter(may_rise, state.combatants.values())
    return {one.id: rises_after(one, state.progress) for one in slain}


def areas(state: State, tables: Tables) -> list[tuple[int, Power, float, float, bool]]:
    """Who is casting what over which stretch of the line, were it to go off now.

    The last of each says that the spell would be kept, since every aim catches a friend.
    """
    fight, found = Fight(state, tables), []
    for one in state.combatants.values() if fight.ground.measured else ():
        casting = one.deeds.casting or one.status.casting
        if not (casting and one.able and casting.power.aim == "foes"):
            continue
        if casting.power.area or casting.power.targets > 1 or casting.at or casting.targets:
            aimed = aim(fight, one, casting)
            places = [state.combatants[who].status.position for who in aimed.targets]
            if places:
                low, high = aimed.span or (min(places), max(places))
                found.append((one.id, casting.power, low, high, aimed.keeps))
    return found
