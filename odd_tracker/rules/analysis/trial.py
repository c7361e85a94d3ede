"""One fight of a forecast: played on by the same rules as any other, and counted."""

from odd_tracker.domain.commands import PlayOn
from odd_tracker.domain.dice import Dice
from odd_tracker.domain.facts import SpellBegun, Worked
from odd_tracker.domain.forecast import Tally, unrolled
from odd_tracker.domain.sheet import SIDES
from odd_tracker.domain.state import State
from odd_tracker.domain.tables import Tables
from odd_tracker.rules.expedition.experience import count_losses
from odd_tracker.rules.expedition.numbers import roll_hit_points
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
    lost = count_losses(fight.state)
    fallen = lost.slain + lost.down
    sides = [fight.combatants[who].sheet.side for who in fallen]
    tally.outcomes[fight.state.progress.outcome or "undecided"] += 1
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
