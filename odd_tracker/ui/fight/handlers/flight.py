"""Those who break and run along the line, and the ploys of those who are chased."""

from functools import partial

from odd_tracker.domain.commands import Evade, Rout
from odd_tracker.domain.deed import MINDS, Mind, Ploy
from odd_tracker.domain.facts import MoraleChecked
from odd_tracker.domain.prompts import AskChase, AskMorale
from odd_tracker.domain.record import Refusal
from odd_tracker.report import words
from odd_tracker.ui.desk import Desk
from odd_tracker.ui.fight.frame import Frame
from odd_tracker.ui.fight.handlers import flow, mouse_dice
from odd_tracker.ui.fight.handlers.choosing import Ids
from odd_tracker.ui.widgets.choice import Choice, More


def rout(frame: Frame) -> None:
    desk = frame.desk
    if isinstance(desk.prompt, AskMorale):
        flow.answer_with_dice(frame, "run")
        return
    fled = tuple(one.id for one in desk.chosen if one.status.fate == "fled")
    who = fled or _just_broken(desk)
    if not who and desk.state.progress.outcome:
        who = desk.encounter.just_fled()
    who = who or tuple(one.id for one in desk.chosen if one.present and not one.sheet.player)
    if not who:
        raise Refusal("Nobody has just broken. Select the foes or hirelings who are to run.")
    desk.run(Rout(who))


def _just_broken(desk: Desk) -> Ids:
    """Those who fled at a morale check of this round or the last, and are still gone."""
    state = desk.state
    for entry in reversed(desk.encounter.entries()):
        if entry.round < state.progress.round - 1:
            break
        if isinstance(entry.fact, MoraleChecked) and entry.fact.result == "fled":
            broken = [state.combatants.get(who) for who in entry.fact.check.who]
            if gone := tuple(one.id for one in broken if one and one.status.fate == "fled"):
                return gone
    return ()


def _chance(tried: Ploy, mind: Mind | None) -> str:
    """Of shaking them off, where it is known."""
    keep_on = {tried.keep_on[MINDS.index(mind)]} if mind else set(tried.keep_on)
    if len(keep_on) > 1:
        return "by the pursuers' mind"
    return f"they keep on with {keep_on.pop()} or less on {tried.dice}"


def ploy(frame: Frame) -> None:
    desk, asked = frame.desk, frame.desk.prompt
    ploys = desk.encounter.tables.ploys
    if not ploys:
        raise Refusal("The tables have no ploys.")
    desk.encounter.preview(Evade(next(iter(ploys))))  # refused at once if nobody runs
    known = asked.mind if isinstance(asked, AskChase) else None

    def with_dice(name: str, mind: Mind | None) -> None:
        mouse_dice.real_or_rolled(
            frame,
            "The pursuers' roll",
            ploys[name].dice,
            lambda typed: desk.run(Evade(name, mind, typed)),
        )

    def with_mind(name: str) -> None:
        if len(set(ploys[name].keep_on)) == 1:
            with_dice(name, None)
            return
        minds = sorted(MINDS, key=lambda mind: mind != known)
        choices = [Choice(mind.capitalize(), mind, _chance(ploys[name], mind)) for mind in minds]
        frame.picker.pick("The pursuers are", choices, partial(with_dice, name))

    def attempt(name: str) -> None:
        state = desk.state
        runners = {one.side for one in state.combatants.values() if one.present and one.fleeing}
        if set(state.setup.typed) - runners:
            with_dice(name, None)
        else:
            desk.run(Evade(name))

    frame.picker.pick(
        f"How do they shake off {f'{known} pursuers' if known else 'the pursuers'}?",
        [
            Choice(words.capital(one.words), name, _chance(one, known))
            for name, one in ploys.items()
        ],
        attempt,
        more=More("Change the pursuers' mind, or give real dice", with_mind),
    )
