"""Steps 3 and 4: movers go to their halfway points, draw fire there, and go on."""

from odd_tracker.domain.changes import SetPair
from odd_tracker.domain.combatant import Combatant, Move, Order, Pair
from odd_tracker.domain.commands import Answer
from odd_tracker.domain.enmity import PARTY, Camp, are_comrades, are_enemies, camp, camps
from odd_tracker.domain.facts import Moved, Wounded
from odd_tracker.domain.prompts import AskMoves
from odd_tracker.rules.combat.factions import provoke
from odd_tracker.rules.combat.harm import leave_melee, wound
from odd_tracker.rules.combat.wards import lessened, power_ward
from odd_tracker.rules.fight import Fight
from odd_tracker.rules.flow.hindrances import note_hindrances
from odd_tracker.rules.flow.planning import flames_crossed, moves_by_order
from odd_tracker.rules.ground.protocol import Approach
from odd_tracker.rules.ground.room import MOST_ON_ONE


def answer_moves(fight: Fight, asked: AskMoves, answer: Answer) -> None:
    if answer.choice == "pass":
        return
    measured, moving = fight.ground.measured, fight.moving
    ordered = [one for one in fight.combatants.values() if one.status.order and moves_by_order(one)]
    for move in asked.moves:
        if move.kind != "turn":
            leave_melee(fight, move.who)
        fight.set_deeds(move.who, moved=move.kind != "turn", move=move)
        one = fight.combatants[move.who]
        if move.end != move.start:
            fight.place(move.who, move.halfway, one.status.lean)
        if move.manner == "charge":
            fight.set_status(move.who, charged=fight.round)
        if not measured and one.status.order != Order("close") and not one.fleeing:
            # With figures on the table a move is done once made; only a general advance goes on.
            named = one.status.order.targets if one.status.order else ()
            foe = next((who for who in move.foes if who in named), one.status.foe)
            fight.set_status(move.who, order=None, foe=foe)
    if asked.moves:
        fight.record(Moved(asked.moves, measured))
    note_hindrances(fight, [one for one in ordered if camp(one) == moving], dict(asked.hindered))


def finish_moves(fight: Fight) -> None:
    """A mover who fell at the halfway point stays there, and starts no melee."""
    approaches: dict[Camp, Approach] = {}
    movers = {one.id: one.deeds.move for one in fight.combatants.values() if one.deeds.move}
    # Those who only turn to a new foe have no need to know how the enemy stands.
    turning = fight.ground.measured and all(move.end == move.start for move in movers.values())
    for who, move in movers.items():
        one = fight.combatants[who]
        fight.set_deeds(who, move=None)
        if fight.state.flames and one.able:
            _cross_flames(fight, one, move)
        if (one := fight.combatants[who]).able:
            if (own := camp(one)) not in approaches:
                approaches[own] = fight.ground.approach(() if turning else fight.enemies(one))
            _arrive(fight, one, move, approaches[own])
    fight.record()


def _cross_flames(fight: Fight, one: Combatant, move: Move) -> None:
    """Several flasks in one place burn as one."""
    for flames in {flames.position: flames for flames in flames_crossed(fight, one, move)}.values():
        power = flames.power
        share = power_ward(fight, power, one, by_referee=False)[1]
        if power.amount and share and fight.combatants[one.id].present:
            roll = fight.roll(power.amount)
            damage = lessened(roll.natural + power.amount.plus, share)
            harm = wound(fight, one.id, damage, power.element)
            fight.record(Wounded((harm,), power.amount, roll, cause="flames", name=power.name))


def _arrive(fight: Fight, mover: Combatant, move: Move, approach: Approach) -> None:
    foes = [foe for foe in fight.on_field(move.foes) if not are_comrades(mover, foe)]
    if (end := fight.ground.arrival(mover, move, foes)) is not None:
        if fight.state.factions and not all(are_enemies(fight.state, mover, o) for o in foes):
            approach = fight.ground.approach([*fight.enemies(mover), *foes])
        fight.place(mover.id, end, approach.lean(mover, move.start, end))
    for foe in foes[: max(0, MOST_ON_ONE - len(mover.pairs))]:
        if not mover.pair_with(foe.id):
            if fight.state.factions:
                provoke(fight, mover.id, foe.id)
            fight.change(SetPair(Pair(mover.id, foe.id)))


def first_faction(fight: Fight) -> str:
    return next((own for own in _factions(fight)), "")


def next_faction(fight: Fight) -> str | None:
    """The foes' factions move one after another, in table order."""
    progress = fight.state.progress
    if progress.moving == "party" or not fight.state.factions:
        return None
    order = _factions(fight)
    rest = order[order.index(progress.faction) + 1 :] if progress.faction in order else order
    return rest[0] if rest else None


def _factions(fight: Fight) -> list[Camp]:
    return [own for own in camps(fight.state) if own != PARTY] if fight.state.factions else []
