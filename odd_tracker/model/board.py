"""The board of an encounter: what the rules know, handed to the diagram."""

from __future__ import annotations

from functools import cache, partial
from math import inf
from typing import TYPE_CHECKING

from odd_tracker.domain.combatant import Combatant, Pair
from odd_tracker.domain.difference import touched
from odd_tracker.domain.enmity import Camp, camp, enemies_of
from odd_tracker.domain.record import replace
from odd_tracker.domain.state import State
from odd_tracker.domain.tables import Tables
from odd_tracker.report.board.diagram import Diagram, Known, Since, Zone
from odd_tracker.report.log.phrases import UNTOLD
from odd_tracker.rules import engine
from odd_tracker.rules.combat.first_blow import first_blow
from odd_tracker.rules.fight import Fight
from odd_tracker.rules.ground.choice import ranges
from odd_tracker.rules.ground.ranks import lean_of
from odd_tracker.rules.ground.room import A_RANK, Room

if TYPE_CHECKING:
    from odd_tracker.report.players import Screen


def diagram(
    state: State, tables: Tables, screen: Screen | None = None, last: Diagram | None = None
) -> Diagram:
    """With a screen, as the players may see it. The `last` diagram lends what has not changed."""
    fight = Fight(state, tables)
    shown, view = (screen.state(state), screen.view(state)) if screen else (state, None)
    second_rank, areas = engine.second_rank(state, tables), _areas(state, tables, screen)
    since = None
    if last and second_rank == last.known.second_rank and areas == last.known.areas:
        since = _since(last, state, shown)
    gaps = (
        since.diagram.known.ranges if since and not since.moved else cache(partial(ranges, shown))
    )

    def strikes_first(pair: Pair) -> int:
        """The helpless strike no blow, whatever their weapon."""
        able = [who for who in (pair.attacker, pair.defender) if state.combatants[who].able]
        return able[0] if len(able) == 1 else first_blow(fight, pair).first.who

    def health(who: int) -> str:
        one = shown.combatants[who]
        if one.status.hp == UNTOLD or not one.present:
            return view.health_word(who) if view else ""
        return str(one.status.hp)

    @cache
    def has_no_room(own: Camp) -> bool:
        room, member = Room(shown, own), next(o for o in shown.in_order() if camp(o) == own)
        engaged = [foe.id for foe in enemies_of(shown, member) if foe.pairs]
        return room.is_full(own) or (bool(engaged) and not any(map(room.is_open, engaged)))

    def waits(one: Combatant) -> bool:
        order = one.status.order
        eager = order.kind == "close" if order else not one.sheet.player
        ready = eager and one.able and not one.pairs
        return ready and gaps().get(one.id, inf) <= A_RANK and has_no_room(camp(one))

    rising = {} if screen else engine.rising(state)
    known = Known(state, strikes_first, second_rank, areas, gaps, lean_of, health, waits, rising)
    return Diagram(shown, known, since)


def _areas(state: State, tables: Tables, screen: Screen | None) -> list[Zone]:
    found = []
    for who, power, low, high, keeps in engine.areas(state, tables):
        caster = state.combatants[who]
        casting = caster.deeds.casting or caster.status.casting
        if screen and casting:
            view = screen.view(state)
            if not (view.knows(who) and all(map(view.sees, (*casting.at, *casting.targets)))):
                continue
        when = "step 8" if caster.deeds.casting else "declared"
        if keeps:
            when = "would catch a friend"
        found.append(Zone(f"{power.name}, {when}", low, high))
    return found


def _since(last: Diagram, state: State, shown: State) -> Since | None:
    """What the players do not see can still decide a first blow, so both states are compared."""
    changed, moved = set[int](), set[int]()
    for before, after in ((last.known.state, state), (last.state, shown)):
        # Of the fight's progress, only the round and surprise bear on the board.
        if before.progress.surprised != after.progress.surprised:
            return None
        if (found := touched(replace(before, progress=after.progress), after)) is None:
            return None
        then, now = before.combatants, after.combatants
        changed.update(found)
        moved.update(who for who in found if _outline(then[who]) != _outline(now[who]))
        if len(rounds := {before.progress.round, after.progress.round}) > 1:
            moved.update(who for who, one in now.items() if _opens_in(one, {0, *rounds}))
    if last.known.second_rank and moved:
        return None  # one behind a melee is drawn with it
    return Since(last, changed & shown.combatants.keys(), moved)


def _opens_in(one: Combatant, rounds: set[int]) -> bool:
    """A melee's first round has its own rules for the first blow."""
    return any(pair.round in rounds for pair in one.pairs)


def _outline(one: Combatant) -> object:
    return one.pairs, one.deeds.casting, replace(one.status, hp=1)
