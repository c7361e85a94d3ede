"""Steps 3 and 4: movers go to their halfway points, draw fire there, and go on."""

from odd_tracker.domain.changes import SetPair
from odd_tracker.domain.combatant import Move, Order, Pair
from odd_tracker.domain.commands import Answer
from odd_tracker.domain.facts import Moved
from odd_tracker.domain.prompts import AskMoves
from odd_tracker.rules.combat.harm import leave_melee
from odd_tracker.rules.fight import Fight
from odd_tracker.rules.ground.line import MOST_ON_ONE


def answer_moves(fight: Fight, asked: AskMoves, answer: Answer) -> None:
    if answer.choice == "pass" or not asked.moves:
        return
    for move in asked.moves:
        if move.kind != "turn":
            leave_melee(fight, move.who)
        fight.set_deeds(move.who, moved=move.kind != "turn", move=move)
        if move.end != move.start:
            fight.set_status(move.who, position=move.halfway)
        if not fight.measured and fight.combatants[move.who].status.order != Order("close"):
            # With figures on the table a move is done once made; only a general advance goes on.
            fight.set_status(move.who, order=None)
    fight.record(Moved(asked.moves, fight.measured))


def finish_moves(fight: Fight) -> None:
    """A mover who fell at the halfway point stays there, and starts no melee."""
    for one in [one for one in fight.combatants.values() if one.deeds.move]:
        move = one.deeds.move
        fight.set_deeds(one.id, move=None)
        if move and one.able:
            _arrive(fight, move)
    fight.record()


def _arrive(fight: Fight, move: Move) -> None:
    mover = fight.combatants[move.who]
    foes = [
        foe
        for who in move.foes
        if (foe := fight.combatants.get(who)) and foe.present and foe.side != mover.side
    ]
    if not fight.measured and foes:
        # Keeps the line true enough for a return to the guided way.
        fight.set_status(mover.id, position=foes[0].status.position)
    elif move.end != move.start and mover.status.position == move.halfway:
        fight.set_status(mover.id, position=move.end)
    for foe in foes[: max(0, MOST_ON_ONE - len(mover.pairs))]:
        if not mover.pair_with(foe.id):
            fight.change(SetPair(Pair(mover.id, foe.id)))
