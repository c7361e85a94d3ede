"""One fight of a forecast: played on by the same rules as any other, and counted."""

from odd_tracker.domain.commands import PlayOn
from odd_tracker.domain.dice import Dice
from odd_tracker.domain.enmity import camp
from odd_tracker.domain.facts import SpellBegun, Worked
from odd_tracker.domain.forecast import Tally, unrolled
from odd_tracker.domain.sheet import SIDES
from odd_tracker.domain.state import State
from odd_tracker.domain.tables import Tables
from odd_tracker.rules.combat.losses import count_losses, is_a_foe
from odd_tracker.rules.combat.numbers import roll_hit_points
from odd_tracker.rules.fight import Fight
from odd_tracker.rules.flow.answers import play_on


def play_a_fight(state: State, tables: Tables, dice: Dice) -> Fight:
    fight = Fight(state, tables, dice)
    for one in unrolled(state):
        hp = roll_hit_points(fight, one.sheet)
        fight.set_status(one.id, hp=hp, max_hp=hp)
    play_on(fight, PlayOn())
    return fight


def count(fight: Fight, tally: Tally) -> None:
    state = fight.state
    lost = count_losses(state)
    fallen = lost.slain + lost.down
    dead = [fight.combatants[who] for who in fallen]
    sides = [one.sheet.side for one in dead if one.sheet.side == "party" or is_a_foe(state, one)]
    tally.outcomes[state.progress.outcome or "undecided"] += 1
    # Foes who get away leave the party the field, which is a win like any other.
    if state.progress.how and (state.progress.how, state.progress.outcome) != ("escape", "party"):
        tally.endings[state.progress.how] += 1
    if state.factions:
        tally.holding.update({camp(one) for one in state.combatants.values() if one.able})
    tally.lengths[fight.round] += 1
    for side in SIDES:
        tally.losses[side, sides.count(side)] += 1
    tally.slain.update(fallen)
    tally.out.update(lost.fled + lost.captured + lost.helpless)
    facts = [entry.fact for entry in fight.entries]
    tally.powers.update(
        {
            (fact.who, fact.power.name)
            for fact in facts
            if type(fact) is SpellBegun or type(fact) is Worked
        }
    )
