"""Declaring a deed: a named one from the list, or a free one in any words."""

from functools import partial
from typing import NamedTuple

from odd_tracker.domain.combatant import Combatant
from odd_tracker.domain.commands import Do
from odd_tracker.domain.deed import Deed, When
from odd_tracker.domain.tables import Tables
from odd_tracker.domain.text import plain
from odd_tracker.report import words
from odd_tracker.rules import engine
from odd_tracker.ui.fight.frame import Frame
from odd_tracker.ui.fight.handlers.choosing import Ids, pick_combatants, with_actors
from odd_tracker.ui.fight.handlers.factions import pick_band
from odd_tracker.ui.widgets.choice import Choice, More

_STEPS: dict[When, str] = {
    "now": "at once",
    "move": "in the move",
    "missiles": "with the missiles",
    "melee": "in the melee",
    "spells": "with the spells",
}


class Offer(NamedTuple):
    deed: Deed | None  # None takes the declared one back
    given: bool = False  # to a friend, where the doer would take it itself


def deed(frame: Frame) -> None:
    with_actors(frame, "Who does something?", partial(_offer, frame))


def _offer(frame: Frame, who: Ids) -> None:
    state, tables = frame.desk.state, frame.desk.encounter.tables
    choices = named_deeds([state.combatants[one] for one in who], tables)
    if any(state.attempt_of(one) for one in who):
        choices.insert(0, Choice("No deed after all", Offer(None)))
    frame.picker.pick(
        f"{words.names(state, who, 3)} {words.verb(who, 'does', 'do')} what?",
        choices,
        partial(_picked, frame, who),
        hint="Pick one, or type anything at all, such as “cuts the rope”.",
        more=More("Choose its step, or make it quick or secret", partial(_adjust, frame, who)),
        made=lambda text: Choice(text.strip(), Offer(Deed(text.strip())), "a free deed"),
    )


def named_deeds(doers: list[Combatant], tables: Tables) -> list[Choice[Offer]]:
    """Those that they have the item for come first, and those whose item they lack last."""
    counts: dict[str, int] = {}
    deeds = list(tables.deeds.values())
    for item in (item for one in doers for item in one.sheet.items):
        key = tables.item_key(item.name)
        counts[key] = counts.get(key, 0) + item.count
        if "potion" in key and all(tables.item_key(one.item) != key for one in deeds):
            deeds.append(tables.potion(item.name))
    have, need_none, lack = [], [], []
    for one in deeds:
        count = counts.get(tables.item_key(one.item)) if one.item else None
        hint = words.dotted("" if count is None else f"{count} left", _STEPS[one.when])
        own = [Choice(words.capital(one.words), Offer(one), hint, also=_names(one, tables))]
        if one.aim == "self" and one.words_at:
            own.append(Choice(f"{words.capital(one.words_at)}…", Offer(one, True), hint))
        if count:
            have += own
        elif one.item:
            lack += own
        else:
            need_none += own
    return have + need_none + lack


def _names(named: Deed, tables: Tables) -> tuple[str, ...]:
    """With "throws oil" for "throw oil", since free deeds are typed that way."""
    key = plain(named.name)
    if tables.deeds.get(key) != named:
        return ()
    phrases = [key, *(phrase for phrase, of in tables.deed_phrases.items() if plain(of) == key)]
    split = [phrase.partition(" ") for phrase in phrases]
    return (*phrases, *(f"{verb}s{space}{rest}" for verb, space, rest in split))


def _adjust(frame: Frame, who: Ids, offer: Offer) -> None:
    from odd_tracker.ui.fight.dialogs.deed_dialog import DeedDialog

    if offer.deed is None:
        _picked(frame, who, offer)
        return
    then = partial(_picked, frame, who)
    DeedDialog(frame, offer.deed, _STEPS, lambda made: then(offer._replace(deed=made))).open()


def _picked(frame: Frame, who: Ids, offer: Offer) -> None:
    state, chosen = frame.desk.state, offer.deed

    def declare(targets: Ids = ()) -> None:
        frame.desk.run(Do(who, chosen, targets))

    if chosen is None or chosen.aim == "nobody" or (chosen.aim == "self" and not offer.given):
        declare()
        return
    among = engine.recipients(state, frame.desk.encounter.tables, who, chosen)
    title = f"{words.names(state, who, 3)}: {chosen.words_at or chosen.words} whom?"
    if len(among) == 1 or (not among and not offer.given):
        declare(tuple(one.id for one in among))  # with nobody, the rules say what is lacking
    elif chosen.does == "parley":
        pick_band(frame, title, among, declare)
    else:
        pick_combatants(frame, title, among, declare)
