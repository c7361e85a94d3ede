"""When a fight is over, and what it was worth."""

from odd_tracker.domain import limits
from odd_tracker.domain.combatant import Combatant
from odd_tracker.domain.commands import Award, EndFight, Resume
from odd_tracker.domain.facts import Awarded, Ended, Resumed
from odd_tracker.domain.hit_dice import HitDice
from odd_tracker.domain.power import ROUNDS_IN_A_TURN
from odd_tracker.domain.prompts import Losses
from odd_tracker.domain.record import Refusal
from odd_tracker.domain.sheet import Side
from odd_tracker.domain.state import Outcome, State
from odd_tracker.rules.fight import Fight, ids
from odd_tracker.rules.flow.casting import keep_unfinished_spells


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
    standing: set[Side] = set()
    for one in fight.combatants.values():
        if one.status.side not in standing and _will_fight(one, fight.round):
            standing.add(one.status.side)
            if len(standing) == 2:
                return None
    return standing.pop() if standing else "draw"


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


def experience(hit_dice: HitDice) -> int:
    return 50 if hit_dice.rank < (1, 0) else 100 * (hit_dice.dice + (hit_dice.pips > 0))


def reckon(state: State) -> Losses:
    everyone = state.in_order()
    slain, down, fled, captured = (
        [one for one in everyone if one.status.fate == fate]
        for fate in ("slain", "down", "fled", "captured")
    )
    helpless = [
        one for one in everyone if one.present and (not one.able or one.side != one.sheet.side)
    ]

    def worth(lost: list[Combatant]) -> int:
        return sum(experience(one.sheet.hit_dice) for one in lost if one.sheet.side == "foes")

    sharers = [
        one
        for one in everyone
        if one.sheet.player and one.sheet.side == "party"
        if one.status.fate not in ("slain", "reserve")
    ]
    return Losses(
        ids(slain),
        ids(down),
        ids(fled),
        ids(captured),
        ids(helpless),
        worth(slain + down + captured + helpless),
        worth(fled),
        ids(sharers),
    )


def award(fight: Fight, command: Award) -> None:
    """Takes the place of any earlier award in this fight."""
    sharers = fight.named(command.who)
    if not 0 <= command.total <= limits.EXPERIENCE:
        raise Refusal(f"Experience must be from 0 to {limits.EXPERIENCE:,}.")
    each = command.total // len(sharers)
    for one in list(fight.combatants.values()):
        share = each if one.id in command.who else 0
        if one.status.experience != share:
            fight.set_status(one.id, experience=share)
    fight.record(Awarded(ids(sharers), command.total, each))
