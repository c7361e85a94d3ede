"""The log's words for reactions, stances, feuds, flight and pursuit."""

from odd_tracker.domain import facts
from odd_tracker.domain.state import State
from odd_tracker.report import words
from odd_tracker.report.log.deeds import items_left
from odd_tracker.report.log.phrases import UNTOLD, LogLine, detail, rolled
from odd_tracker.report.words import names, they


def reaction_line(fact: facts.Reaction, state: State) -> LogLine:
    whose = f"reaction of {words.band(state, fact.who, 4).name}" if fact.who else "foes' reaction"
    return LogLine(
        f"The {whose} is {fact.result}.",
        detail(
            rolled(fact.roll) + (f" with {words.signed(fact.modifier)}" if fact.modifier else ""),
            f"suggests a {fact.suggests} stance" if fact.suggests else "",
        ),
        secret=True,
    )


def stance_line(fact: facts.TookStance, state: State) -> LogLine:
    why = {
        "ruling": "",
        "reaction": "as the reaction roll suggested",
        "attacked": "on being attacked",
        "attacks": "by attacking",
    }[fact.why]
    if not fact.who:
        return LogLine(f"The faction {fact.faction} is now {fact.stance}.", detail(why))
    band = words.band(state, fact.who, faction=fact.faction)
    unsaid = len(fact.who) == 1 and fact.faction not in ("", band.name)
    return LogLine(
        f"{words.capital(band.name)} {band.verb('is', 'are')} now {fact.stance}.",
        detail(f"faction: {fact.faction}" if unsaid else "", why),
    )


def feud_line(fact: facts.Feuded, state: State) -> LogLine:
    band, other = words.band(state, fact.who, 4), words.band(state, fact.others, 4)
    does = ("turns against", "turn against")
    if not fact.enemies:
        does = ("makes peace with", "make peace with")
    text = f"{words.capital(band.name)} {band.verb(*does)} {other.name}."
    return LogLine(text, "On being attacked" if fact.provoked else "")


def evaded_line(fact: facts.Evaded, state: State) -> LogLine:
    result = "The pursuers give up" if fact.shaken_off else "The pursuers keep on"
    dice = ""
    if fact.keep_on != UNTOLD:
        who = f"{fact.mind} pursuers" if len(set(fact.ploy.keep_on)) > 1 else "pursuers"
        dice = f"{fact.ploy.dice} {rolled(fact.roll)}; "
        dice += f"{who} keep on with {words.at_most(fact.keep_on)}"
    return LogLine(
        f"{they(state, fact.who, fact.ploy.words, 4)}. {result}.",
        detail(dice, items_left(fact.ploy.item, fact.left)),
    )


def escaped_line(fact: facts.Escaped, state: State) -> LogLine:
    why = {
        "outran": "Too far ahead to be followed",
        "ploy": "",
        "outlasted": "The pursuers tire of the chase",
        "ruling": "",
    }[fact.why]
    carrying = f", carrying {names(state, fact.carried)}" if fact.carried else ""
    return LogLine(f"{they(state, fact.who, 'get away')}{carrying}.", why, fact.why == "ruling")
