"""The card of a side's move."""

from collections.abc import Sequence

from odd_tracker.domain import prompts as p
from odd_tracker.domain.combatant import Hindrance, Move
from odd_tracker.domain.facts import Moved
from odd_tracker.domain.state import State
from odd_tracker.domain.tables import Tables
from odd_tracker.report import words
from odd_tracker.report.cards.card import WHY, Card, Figure, Span, reminders, side_span
from odd_tracker.report.log.combat import move_lines
from odd_tracker.report.words import names, verb

_ROOM_FOR_MOVES = 190  # characters in the card's two lines


def _moves_in_short(moves: Sequence[Move], state: State) -> list[str]:
    """The log will have who takes whom."""
    closers = [move.who for move in moves if move.foes]
    others = [move.who for move in moves if not move.foes]
    foes = names(state, sorted({foe for move in moves for foe in move.foes}), 4)
    told = []
    if closers:
        told.append(f"{names(state, closers, 4)} {verb(closers, 'closes', 'close')} on {foes}.")
    if others:
        told.append(f"{names(state, others, 4)} {verb(others, 'moves', 'move')}, short of melee.")
    return told


def moves_card(asked: p.AskMoves, state: State, tables: Tables) -> Card:
    measured = state.setup.way == "guided"
    told = [line.text for line in move_lines(Moved(asked.moves, measured), state)]
    if len(" ".join(told)) > _ROOM_FOR_MOVES:
        told = _moves_in_short(asked.moves, state)
    if asked.may_step_up:
        who = words.capital(names(state, asked.may_step_up, 3))
        told.append(f"{who} may step up into the gap: Close does it.")
    if idle := [who for who in asked.idle if who not in asked.may_step_up]:
        holds = verb(idle, "holds", "hold")
        how = "select a row and give an order" if measured else "say who closes and who moves"
        told.append(f"{words.capital(names(state, idle, 5))} {holds}: {how}.")
    buttons = [
        ("accept", "Move" if asked.moves else "Nobody moves"),
        ("close", "Close"),
        ("orders", "Orders") if measured else ("move", "Moved"),
        *([("pass", "All hold")] if asked.moves else []),
        WHY,
    ]
    closing = sum(bool(move.foes) for move in asked.moves)
    figure = (
        Figure("Moving", str(len(asked.moves)), f"{closing} into melee")
        if asked.moves
        else Figure()
    )
    headline: list[Span] = [
        side_span(asked.side),
        (" moves" if asked.side == "party" else " move", None),
    ]
    if asked.faction:
        headline = [(asked.faction, asked.side), (" to move", None)]
    meeting = [who for move in asked.moves for who in (move.who, *move.foes)]
    traits = reminders(state, tables, [(who, "always") for who in meeting])
    reminder = " ".join(filter(None, [*_warnings(asked, state), traits]))
    return Card(headline, " ".join(told), buttons, figure, reminder=reminder)


def _warnings(asked: p.AskMoves, state: State) -> list[str]:
    alike: dict[Hindrance, list[int]] = {}
    for who, why in asked.hindered:
        alike.setdefault(why, []).append(who)
    told = [f"{names(state, who, 3)}: {words.HINDRANCES[why]}." for why, who in alike.items()]
    if asked.through_flames:
        told.append(f"{names(state, asked.through_flames, 3)} will cross the flames.")
    return told
