"""Steps 3 and 4: movers go to their halfway points, draw fire there, and go on."""

from odd_tracker.domain.changes import SetPair
from odd_tracker.domain.combatant import Combatant, Move, Order, Pair
from odd_tracker.domain.commands import Answer
from odd_tracker.domain.enmity import are_comrades
from odd_tracker.domain.facts import Moved
from odd_tracker.domain.prompts import AskMoves
from odd_tracker.domain.state import table_order
from odd_tracker.rules.combat.harm import leave_melee
from odd_tracker.rules.fight import Fight, ids
from odd_tracker.rules.ground.room import MOST_ON_ONE
from odd_tracker.rules.tactics.closing import Closing
from odd_tracker.rules.tactics.moves import StandingOrders


def ask_moves(fight: Fight, _who: int = 0) -> AskMoves | None:
    side = fight.state.progress.moving
    free = [
        one
        for one in fight.combatants.values()
        if one.status.side == side
        and (not one.pairs or one.status.order)
        and fight.acts(one)
        and not (one.deeds.late or one.deeds.moved)
    ]
    if not free:
        return None
    closing = Closing(fight, free[0])
    unbidden = StandingOrders(fight, free[0], closing)
    moves = {}
    for one in sorted(free, key=unbidden.precedence):
        move = _ordered(fight, one, closing, unbidden) if one.status.order else unbidden.move(one)
        # A pass-through shot gave up its move, but not the foe beside it.
        if move and (move.kind == "turn" or not one.deeds.shots):
            moves[one.id] = move
    free.sort(key=table_order)
    idle = [
        one
        for one in free
        if not (one.id in moves or one.pairs or one.deeds.shots)
        and (fight.belongs_to_player(one) or not fight.ground.measured)
    ]
    if not moves and not idle:
        return None
    return AskMoves(side, tuple([moves[one.id] for one in free if one.id in moves]), ids(idle))


def _ordered(
    fight: Fight, one: Combatant, closing: Closing, unbidden: StandingOrders
) -> Move | None:
    order, here = one.status.order, one.status.position
    if order is None or order.kind == "hold" or order.kind == "shoot":
        return None
    if order.kind == "close":
        return closing.close_on(one, order.targets) if order.targets else closing.close(one)
    if not fight.ground.measured:
        return Move(one.id, order.kind, here, here)
    to = unbidden.destination(one, order) if order.to is None else order.to
    end = here if to is None else closing.approach.reach(one, to)
    return Move(one.id, order.kind, here, end) if end != here else None


def answer_moves(fight: Fight, asked: AskMoves, answer: Answer) -> None:
    if answer.choice == "pass" or not asked.moves:
        return
    for move in asked.moves:
        if move.kind != "turn":
            leave_melee(fight, move.who)
        fight.set_deeds(move.who, moved=move.kind != "turn", move=move)
        if move.end != move.start:
            fight.set_status(move.who, position=move.halfway)
        if not fight.ground.measured and fight.combatants[move.who].status.order != Order("close"):
            # With figures on the table a move is done once made; only a general advance goes on.
            fight.set_status(move.who, order=None)
    fight.record(Moved(asked.moves, fight.ground.measured))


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
        if (foe := fight.combatants.get(who)) and foe.present and not are_comrades(mover, foe)
    ]
    if (end := fight.ground.arrival(mover, move, foes)) is not None:
        fight.set_status(mover.id, position=end)
    for foe in foes[: max(0, MOST_ON_ONE - len(mover.pairs))]:
        if not mover.pair_with(foe.id):
            fight.change(SetPair(Pair(mover.id, foe.id)))
