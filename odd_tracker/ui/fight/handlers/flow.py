"""Answering the prompt, and moving through the round."""

from typing import Unpack

from PySide6.QtWidgets import QAbstractButton

from odd_tracker.domain import commands
from odd_tracker.domain.attack import Attack
from odd_tracker.domain.combatant import BANDS
from odd_tracker.domain.commands import Answer, Cast, Command, Finish, TakeAim, Together
from odd_tracker.domain.enmity import are_comrades
from odd_tracker.domain.power import Casting
from odd_tracker.domain.prompts import AskAttack, AskPower, FightOver
from odd_tracker.domain.record import Refusal, replace
from odd_tracker.model import typed
from odd_tracker.report import words
from odd_tracker.rules import engine
from odd_tracker.rules.setters import AimFields
from odd_tracker.ui.fight.frame import Frame
from odd_tracker.ui.fight.handlers.choosing import pick_targets
from odd_tracker.ui.prompts import actor, has_default
from odd_tracker.ui.widgets.choice import Choice


def accept(frame: Frame) -> None:
    """Enter presses the button that has the focus, or else answers the prompt."""
    focus, asked, visit = frame.focusWidget(), frame.desk.prompt, frame.desk.state.visit
    if isinstance(focus, QAbstractButton) and not focus.property("accepts"):
        focus.click()
    elif isinstance(asked, FightOver) and visit and visit.turn and not frame.now.box.text():
        frame.desk.explore(frame.desk.campaigns.required(frame.desk.encounter))
    elif frame.now.box.text() or frame.now.card.buttons[0][0] == "accept":
        frame.now.accept()
    elif has_default(asked, frame.desk.state):
        frame.commands[frame.now.card.buttons[0][0]].trigger()


def answer(frame: Frame, choice: commands.Choice) -> None:
    frame.desk.run(Answer(choice=choice, who=frame.desk.caller))


def answer_with_dice(frame: Frame, choice: commands.Choice) -> None:
    """Dice that stand typed in the box go with the answer."""
    desk, text = frame.desk, frame.now.box.text()
    given = typed.box_command(text, desk.prompt, desk.state, desk.selected) if text else Answer()
    if not isinstance(given, Answer) or given.choice:
        raise Refusal("Type only the roll, or clear the box with Esc to have it rolled.")
    desk.run(Answer(given.dice, choice))
    frame.now.box.clear()


def finish(frame: Frame, command: Finish) -> None:
    """Dice that stand typed in the box are taken first."""
    desk, step = frame.desk, frame.desk.state.progress
    if frame.now.box.text():
        frame.now.accept()
        now = desk.state.progress
        over = now.round != step.round or (command.scope == "step" and now.step != step.step)
        if frame.now.box.text() or over or not now.under_way:
            return
    if not isinstance(desk.prompt, FightOver):  # one press too many leaves the last card alone
        desk.run(command)


def _attack(frame: Frame) -> AskAttack:
    asked = frame.desk.prompt
    if not isinstance(asked, AskAttack):
        raise Refusal("No blow or shot is being asked for now.")
    return asked


def _aim(frame: Frame, who: int, **choices: Unpack[AimFields]) -> Command:
    return TakeAim(who, replace(frame.desk.state.combatants[who].deeds.aim, **choices))


def target(frame: Frame) -> None:
    desk, asked = frame.desk, frame.desk.prompt
    state, run = desk.state, desk.run
    if isinstance(asked, AskPower):
        power, user = asked.casting.power, state.combatants[asked.who]
        pick_targets(
            frame,
            power,
            asked.casting.targets,
            lambda one: are_comrades(user, one) == (power.aim == "foes"),
            lambda who: run(Cast(asked.who, Casting(power, who))),
        )
        return
    attack = _attack(frame).attack
    others = engine.open_attacks(state, desk.encounter.tables, attack.striker)
    others = [other for other in others if other.target != attack.target]
    if not others:
        raise Refusal(
            f"{words.name(state, attack.striker)} has no other target. Overrule gives any."
        )

    def choice(other: Attack) -> Choice[int]:
        foe, inches = state.combatants[other.target], other.fire and other.fire.inches
        hint = words.dotted(
            f"{foe.status.hp} hp",
            words.distance(state, inches) if inches else "",
            words.needs(other.need, other.dice.highest),
        )
        return Choice(foe.name, foe.id, hint)

    frame.picker.pick(
        f"{words.name(state, attack.striker)}'s target",
        list(map(choice, others)),
        lambda who: run(_aim(frame, attack.striker, target=who)),
    )


def other_way(frame: Frame) -> None:
    asked = _attack(frame)
    if asked.other_way is None:
        raise Refusal("Only a fantastic player character against a fantastic foe has that choice.")
    fantastic = asked.other_way.kind == "fantastic"
    frame.desk.run(_aim(frame, asked.attack.striker, fantastic=fantastic))


def parry(frame: Frame) -> None:
    striker = frame.desk.state.combatants[_attack(frame).attack.striker]
    frame.desk.run(_aim(frame, striker.id, parried=not striker.deeds.aim.parried))


def range_band(frame: Frame) -> None:
    """With figures on the table: of the shooter's group, or between shots of the selected."""
    desk, asked = frame.desk, frame.desk.prompt
    state, fire = desk.state, asked.attack.fire if isinstance(asked, AskAttack) else None
    if state.setup.way != "miniatures":
        raise Refusal("The range is asked only of shots with miniatures. Overrule changes it here.")
    if fire:
        group = state.sheet(actor(asked)).group
        waiting = [state.combatants[cue.who] for cue in state.queue]
        shooters = [
            one.id
            for one in waiting
            if one.sheet.group == group and one.deeds.done != state.progress.step
        ]
    else:
        # Those who cannot hit at their present range are never asked for a shot.
        shooters = [one.id for one in desk.chosen if one.able and one.missiles]
        if not shooters:
            raise Refusal("Select the shooters whose range it is.")
    frame.picker.pick(
        f"The range for {words.names(state, shooters)}",
        [Choice(band.title(), band) for band in BANDS if not fire or band != fire.band],
        lambda band: desk.run(Together(tuple(_aim(frame, who, band=band) for who in shooters))),
    )
