"""Clears the orders, holds and burdens that name one who is gone."""

from odd_tracker.domain.combatant import Combatant
from odd_tracker.domain.record import replace
from odd_tracker.rules.combat.holds import is_held, let_go
from odd_tracker.rules.fight import Fight


def tidy(fight: Fight) -> None:
    fight.untidy = False
    everyone = fight.combatants

    def any_left(who: tuple[int, ...]) -> bool:
        return any(key in everyone and everyone[key].present for key in who)

    for one in list(everyone.values()):
        status = one.status
        if (order := status.order) and order.targets and not any_left(order.targets):
            left = None if order.kind in ("close", "shoot") else replace(order, targets=())
            fight.set_status(one.id, order=left, hindered=None)
        if status.subduing and not any_left(status.subduing):
            fight.set_status(one.id, subduing=())
        if status.holding and not (
            status.holding in everyone and is_held(everyone[status.holding])
        ):
            let_go(fight, one.id)
        if status.carrying and not _is_a_burden(everyone.get(status.carrying)):
            fight.set_status(one.id, carrying=0)


def _is_a_burden(one: Combatant | None) -> bool:
    return one is not None and not one.able and one.status.fate in ("fighting", "down", "slain")
