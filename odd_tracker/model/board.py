"""The board of an encounter: what the rules know, handed to the diagram."""

from odd_tracker.domain.combatant import Combatant, Pair
from odd_tracker.domain.state import State
from odd_tracker.domain.tables import Tables
from odd_tracker.report.board.diagram import Diagram, Known, Zone
from odd_tracker.report.log.phrases import UNTOLD
from odd_tracker.report.players import Screen
from odd_tracker.rules.combat.first_blow import first_blow
from odd_tracker.rules.fight import Fight
from odd_tracker.rules.ground.choice import ranges


def diagram(state: State, tables: Tables, screen: Screen | None = None) -> Diagram:
    """With a screen, as the players may see it."""
    fight = Fight(state, tables)
    shown = screen.state(state) if screen else state
    view = screen.view(state) if screen else None
    in_words = view.health_words() if view else {}

    def strikes_first(pair: Pair) -> int:
        """The helpless strike no blow, whatever their weapon."""
        able = [who for who in (pair.attacker, pair.defender) if state.combatants[who].able]
        return able[0] if len(able) == 1 else first_blow(fight, pair).first.who

    def health(one: Combatant) -> str:
        return in_words.get(one.id, "") if one.status.hp == UNTOLD else str(one.status.hp)

    areas: list[Zone] = []
    return Diagram(shown, Known(strikes_first, {}, areas, ranges(shown), health))
