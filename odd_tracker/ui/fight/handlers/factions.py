"""Stances, feuds and factions, and the checks that the referee calls for."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Literal

from odd_tracker.domain.combatant import Combatant
from odd_tracker.domain.commands import AdoptStance, CallCheck, Edit, SetFeud, SetStance
from odd_tracker.domain.enmity import Camp, are_enemies, camp, stance_of
from odd_tracker.domain.faction import STANCES
from odd_tracker.domain.prompts import AskReaction
from odd_tracker.domain.record import Refusal
from odd_tracker.domain.text import whole
from odd_tracker.report import words
from odd_tracker.report.cards.factions import faction_standing, faction_title
from odd_tracker.ui.fight.frame import Frame
from odd_tracker.ui.fight.handlers import flow
from odd_tracker.ui.fight.handlers.choosing import (
    Ids,
    with_actors,
)
from odd_tracker.ui.widgets.choice import Choice

_STANCE_HINTS = {
    "hostile": "they fight the party",
    "neutral": "they ignore the party unless attacked",
    "friendly": "they fight the party's enemies",
}
_MODIFIERS = (0, 1, 2, 3, 4, 5, -1, -2, -3, -4, -5, -6)


def pick_band(
    frame: Frame, title: str, among: Iterable[Combatant], then: Callable[[Ids], object]
) -> None:
    """Each faction as a whole, and then the groups. One band alone needs no asking."""
    state, there = frame.desk.state, list(among)
    if not there:
        raise Refusal("There is nobody to choose.")
    groups: dict[tuple[Camp, int], list[Combatant]] = {}
    for one in there:
        groups.setdefault((camp(one), one.sheet.group), []).append(one)
    if len(groups) == 1:
        then(tuple(one.id for one in there))
        return
    bands: dict[Camp, list[int]] = {}
    for one in there:
        bands.setdefault(camp(one), []).append(one.id)
    choices = [
        Choice(faction_title(name), tuple(who), f"all of them · {faction_standing(state, name)}")
        for name, who in bands.items()
    ]
    for members in groups.values():
        who = tuple(one.id for one in members)
        if len(who) < len(bands[camp(members[0])]):
            choices.append(Choice(words.group_name([one.sheet for one in members]), who))
    frame.picker.pick(title, choices, then)


def _foes(frame: Frame) -> list[Combatant]:
    return [one for one in frame.desk.state.in_order() if one.side == "foes" and one.in_play]


def _with_band(frame: Frame, question: str, then: Callable[[Ids], object]) -> None:
    """The selected. Where none of them is the referee's, it asks."""
    if any(one.side == "foes" for one in frame.desk.chosen):
        with_actors(frame, question, then)
    else:
        pick_band(frame, question, _foes(frame), then)


def stance(frame: Frame) -> None:
    def which(who: Ids) -> None:
        state = frame.desk.state
        now = {stance_of(state, state.combatants[one]) for one in who}
        choices = [
            Choice(one.title(), SetStance(who, one), _STANCE_HINTS[one])
            for one in STANCES
            if now != {one}
        ]
        frame.picker.pick(
            f"{words.names(state, who, 3)}: toward the party", choices, frame.desk.run
        )

    _with_band(frame, "Whose stance changes?", which)


def feud(frame: Frame) -> None:
    def with_whom(who: Ids) -> None:
        state = frame.desk.state

        def settle(others: Ids) -> None:
            enemies = are_enemies(state, state.combatants[who[0]], state.combatants[others[0]])
            frame.desk.run(SetFeud(who, others, not enemies))

        others = [one for one in _foes(frame) if one.id not in who]
        if not others:
            raise Refusal("A feud takes two bands of your own figures.")
        title = f"{words.names(state, who, 3)}: begin or end a feud with whom?"
        pick_band(frame, title, others, settle)

    _with_band(frame, "Who begins or ends a feud?", with_whom)


def faction(frame: Frame) -> None:
    def which(who: Ids) -> None:
        state = frame.desk.state
        own = {state.combatants[one].sheet.faction for one in who}
        names = dict.fromkeys([*(one.sheet.faction for one in _foes(frame)), ""])
        frame.picker.pick(
            f"{words.names(state, who, 3)}: into which faction?",
            [
                Choice(words.capital(name) or "No faction", name, faction_standing(state, name))
                for name in names
                if own != {name}
            ],
            lambda name: frame.desk.run(Edit(who, {"faction": name})),
            hint="Pick one, or type the name of a new one.",
            made=lambda text: Choice(text.strip(), text, "a new faction"),
        )

    _with_band(frame, "Who joins another faction?", which)


def adopt(frame: Frame) -> None:
    if isinstance(frame.desk.prompt, AskReaction):
        flow.answer_with_dice(frame, "adopt")
    else:
        frame.desk.run(AdoptStance())


def check_morale(frame: Frame) -> None:
    with_actors(frame, "Who checks morale?", partial(_call, frame, "morale"))


def check_reaction(frame: Frame) -> None:
    _with_band(frame, "Whose reaction?", partial(_call, frame, "reaction"))


def _call(frame: Frame, check: Literal["morale", "reaction"], who: Ids) -> None:
    desk = frame.desk
    desk.encounter.preview(CallCheck(check, who))  # those who never check are refused at once

    def take(text: str) -> None:
        desk.run(CallCheck(check, who, whole(text, "The modifier", -12, 12)))

    frame.picker.pick_number(
        f"{check.title()} of {words.names(desk.state, who, 3)}: what modifier?",
        [Choice(words.signed(n) if n else "None", str(n)) for n in _MODIFIERS],
        take,
        "Enter for none. It is added to the roll.",
    )
