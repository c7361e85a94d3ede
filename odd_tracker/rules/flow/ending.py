"""When a fight is over."""

from odd_tracker.domain.combatant import Combatant
from odd_tracker.domain.commands import EndFight, Resume
from odd_tracker.domain.enmity import Camp, are_enemies, camp
from odd_tracker.domain.facts import Ended, Resumed
from odd_tracker.domain.power import ROUNDS_IN_A_TURN
from odd_tracker.domain.record import Refusal
from odd_tracker.domain.state import Outcome
from odd_tracker.rules.fight import Fight
from odd_tracker.rules.magic.spells import keep_unfinished_spells


def _will_fight(one: Combatant, round_: int) -> bool:
    """Able, due to arrive, or due to recover within a turn."""
    if one.status.fate != "fighting":
        return one.status.fate == "reserve" and one.status.arrives > 0
    return not one.status.effects or all(
        effect.until is not None and effect.until <= round_ + ROUNDS_IN_A_TURN
        for effect in one.status.effects
        if effect.disables
    )


def _outcome(fight: Fight) -> Outcome | None:
    standing: dict[Camp, Combatant] = {}
    for one in fight.combatants.values():
        if camp(one) not in standing and _will_fight(one, fight.round):
            if any(are_enemies(fight.state, one, other) for other in standing.values()):
                return None
            standing[camp(one)] = one
    return next((one.side for one in standing.values()), "draw")


def judge(fight: Fight) -> bool:
    """Ends the fight when a side is gone, and resumes it when that side is back. True if so."""
    progress = fight.state.progress
    if not progress.round or progress.called or (outcome := _outcome(fight)) == progress.outcome:
        return False
    if outcome:
        end(fight, outcome)
    else:
        fight.set_progress(outcome=None)
        fight.record(Resumed())
    return True


def end(fight: Fight, outcome: Outcome, called: bool = False) -> None:
    keep_unfinished_spells(fight)
    fight.set_progress(outcome=outcome, called=called)
    fight.record(Ended(outcome, called))


def end_fight(fight: Fight, _command: EndFight) -> None:
    if not fight.state.progress.under_way:
        raise Refusal("No fight is under way.")
    end(fight, "undecided", called=True)


def resume(fight: Fight, _command: Resume) -> None:
    if fight.state.progress.outcome is None:
        raise Refusal("The fight has not ended.")
    if _outcome(fight):
        raise Refusal("One side has nobody left. Add or heal someone, and the fight goes on.")
    fight.set_progress(outcome=None, called=False)
    fight.record(Resumed())
