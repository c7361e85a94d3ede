"""The flow of a round: its stages in order, and how the empty ones pass by themselves."""

from collections.abc import Callable
from typing import NamedTuple

from odd_tracker.domain.changes import ClearDeeds, SetThreats
from odd_tracker.domain.commands import Back, Skip
from odd_tracker.domain.facts import Skipped
from odd_tracker.domain.prompts import (
    AskAttack,
    AskPower,
    AskReaction,
    AskSaves,
    AskStep,
    FightOver,
    Prompt,
)
from odd_tracker.domain.record import Refusal
from odd_tracker.domain.state import Stage, State, Step
from odd_tracker.rules.combat import morale
from odd_tracker.rules.expedition.experience import count_losses
from odd_tracker.rules.fight import Fight
from odd_tracker.rules.flow import blows, breath, casting, opening, round_end, volleys
from odd_tracker.rules.flow.attacks import waste_shot
from odd_tracker.rules.flow.ending import end, judge
from odd_tracker.rules.flow.movement import ask_moves, finish_moves
from odd_tracker.rules.magic.powers import ask_saves


class _Phase(NamedTuple):
    step: Step
    stage: Stage
    ask: Callable[[Fight, int], Prompt | None]
    open: Callable[[Fight], None] | None = None
    close: Callable[[Fight], None] | None = None


_PHASES = (
    _Phase(Step.PREP, "prep", opening.ask_start),
    _Phase(Step.PREP, "surprise", opening.ask_surprise),
    _Phase(Step.PREP, "distance", opening.ask_distance),
    _Phase(Step.PREP, "reaction", lambda *_: AskReaction()),
    _Phase(Step.INITIATIVE, "initiative", opening.ask_initiative, opening.open_round),
    _Phase(Step.INITIATIVE, "choice", opening.ask_choice),
    _Phase(Step.SPELLS_BEGIN, "declare", casting.ask_spells),
    _Phase(Step.FIRST_MOVE, "move", ask_moves),
    _Phase(Step.FIRST_MOVE, "volley", volleys.ask_shot, volleys.aim_volley, finish_moves),
    _Phase(Step.SECOND_MOVE, "move", ask_moves),
    _Phase(Step.SECOND_MOVE, "volley", volleys.ask_shot, volleys.aim_volley, finish_moves),
    _Phase(Step.MISSILES, "volley", volleys.ask_shot, volleys.aim_volley),
    _Phase(Step.MELEE, "breath", breath.ask_breath, breath.line_up_breath, breath.end_breath),
    _Phase(Step.MELEE, "blows", blows.ask_blow, blows.order_blows),
    _Phase(Step.SECOND_SHOTS, "volley", volleys.ask_shot, volleys.aim_volley),
    _Phase(Step.SPELLS_GO_OFF, "spells", casting.ask_spell, casting.line_up_spells),
    _Phase(Step.SPELLS_GO_OFF, "regeneration", round_end.ask_regeneration),
    _Phase(Step.SPELLS_GO_OFF, "expiry", round_end.ask_expiry),
    _Phase(Step.SPELLS_GO_OFF, "morale", morale.ask_morale),
    _Phase(Step.SPELLS_GO_OFF, "arrivals", round_end.ask_arrivals),
)
_PLACES = {(phase.step, phase.stage): index for index, phase in enumerate(_PHASES)}
_FIRST_OF = {phase.step: index for index, phase in reversed(list(enumerate(_PHASES)))}


def _place(fight: Fight) -> int:
    progress = fight.state.progress
    return _PLACES.get((progress.step, progress.stage)) or _FIRST_OF[progress.step]


def ask(fight: Fight, who: int = 0) -> Prompt | None:
    """What the present stage still asks, if anything."""
    progress = fight.state.progress
    if fight.state.threats and (saves := ask_saves(fight)):
        return saves
    if progress.outcome:
        awarded = any(one.status.experience for one in fight.combatants.values())
        return FightOver(progress.outcome, count_losses(fight.state), awarded)
    phase = _PHASES[_place(fight)]
    if not fight.attended or fight.way != "steps":
        return phase.ask(fight, who)
    if Step.SPELLS_BEGIN <= phase.step < Step.SPELLS_GO_OFF:
        return AskStep(phase.step)
    return phase.ask(fight, who) or (AskStep(phase.step) if phase.stage == "spells" else None)


def settle(fight: Fight) -> Prompt:
    """Passes over all that needs no decision, up to the next prompt."""
    while True:
        asked = ask(fight)
        if fight.shaken and not _simultaneous(fight, asked):
            fight.shaken = False
            if judge(fight):
                continue
        if asked is None:
            advance(fight)
        elif type(asked) is AskAttack and not fight.combatants[asked.attack.target].present:
            waste_shot(fight, asked.attack)
        else:
            return asked


def _simultaneous(fight: Fight, asked: Prompt | None) -> bool:
    """A volley, the spells of step 8 and a hit's saving throw finish before a fight can end."""
    return type(asked) is AskSaves or (
        type(asked) in (AskAttack, AskPower) and fight.state.progress.stage in ("volley", "spells")
    )


def advance(fight: Fight) -> None:
    _go(fight, _place(fight) + 1)


def begin(fight: Fight) -> None:
    _go(fight, _FIRST_OF[Step.INITIATIVE])


def _go(fight: Fight, place: int) -> None:
    if close := _PHASES[_place(fight)].close:
        close(fight)
    if place == len(_PHASES) or (not fight.round and _PHASES[place].step):
        if fight.last_round is not None and fight.round >= fight.last_round:
            end(fight, "undecided", called=True)
            return
        place = _FIRST_OF[Step.INITIATIVE]
        fight.record()
        fight.shaken = True
        fight.change(ClearDeeds())
        fight.set_progress(round=fight.round + 1, initiative=None, winner=None, first=None)
    phase = _PHASES[place]
    fight.set_progress(step=phase.step, stage=phase.stage)
    if phase.open:
        phase.open(fight)
    if not phase.open or phase.step == Step.INITIATIVE:
        fight.set_queue(())


def next_step(fight: Fight) -> None:
    """The round's end is not skipped with step 8, but one prompt at a time."""
    step = fight.state.progress.step
    if step == Step.MELEE and fight.state.progress.stage == "breath":
        advance(fight)  # the pairs have had their first round, even if no blow is struck
    _go(fight, _place(fight) + 1 if step == Step.SPELLS_GO_OFF else _FIRST_OF[Step(step + 1)])


def skip(fight: Fight, _command: Skip) -> None:
    progress = fight.state.progress
    if progress.outcome or progress.stage == "prep":
        raise Refusal("No fight is under way.")
    if fight.state.threats:
        fight.change(SetThreats(()))
    if progress.stage == "spells":
        for queued in fight.state.queue:
            fight.set_deeds(queued.who, casting=None)
    fight.record(Skipped())
    next_step(fight)


def back(fight: Fight, _command: Back) -> None:
    progress = fight.state.progress
    if fight.way != "steps" or not progress.under_way:
        raise Refusal("Back belongs to a fight run by steps only. Undo takes back anything.")
    place = _FIRST_OF[Step(progress.step - 1)]
    if progress.stage == "choice":
        place = _FIRST_OF[Step.INITIATIVE]
    elif progress.stage == "initiative" or _place(fight) > _FIRST_OF[Step.SPELLS_GO_OFF]:
        raise Refusal("That round has ended. Undo returns to it.")
    if _PHASES[place].step == Step.INITIATIVE:
        if progress.caught:
            raise Refusal("A round of surprise has no initiative.")
        fight.set_progress(initiative=None, winner=None, first=None)
    _go(fight, place)


def replan(fight: Fight, before: State) -> None:
    """Brings the stage under way up to date with what the referee has just changed."""
    fight.shaken, fight.reached = True, 0
    phase = _PHASES[_place(fight)]
    if phase.stage == "volley":
        volleys.reaim_volley(fight, before)
    elif phase.stage == "blows":
        blows.reorder_blows(fight)
    elif phase.open and phase.step != Step.INITIATIVE:
        phase.open(fight)
