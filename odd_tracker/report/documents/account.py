"""A round told in a few paragraphs, for the short post. It is written within `words.prose`."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, groupby
from typing import NamedTuple

from odd_tracker.domain import facts
from odd_tracker.domain.combatant import Combatant, Fate
from odd_tracker.domain.record import replace
from odd_tracker.domain.sheet import Sheet
from odd_tracker.domain.state import State, Step
from odd_tracker.domain.text import with_article
from odd_tracker.report import words
from odd_tracker.report.documents.document import Block, Quote, Text
from odd_tracker.report.documents.standing import Section, conditions, sections
from odd_tracker.report.documents.told import OUTCOME, Told
from odd_tracker.report.log.combat import move_lines
from odd_tracker.report.log.headings import ROUND_END
from odd_tracker.report.log.phrases import UNTOLD, LogLine

# The referee's bookkeeping. What comes of it is told.
_LEFT_OUT = (
    facts.Ordered,
    facts.Passed,
    facts.Skipped,
    facts.Aimed,
    facts.Changed,
    facts.Edited,
    facts.Placed,
    facts.FirstBlowRuled,
    facts.Tried,
)
_NEW_PARAGRAPH = (*map(words.step_heading, (Step.MELEE, Step.SPELLS_GO_OFF)), ROUND_END, OUTCOME)
_MOST_NAMES = 12
_MOST_ROLLS = 24
_LEAD_INS = {
    "pass-through": "In mid-move, ",
    "split-move": "In mid-move, ",
    "second": "With a second shot, ",
}


class _Blow(NamedTuple):
    """Or a shot."""

    striker: Sheet
    target: Sheet
    fact: facts.Attacked


def story(told: Sequence[Told], after: State, dice: bool) -> Iterator[Block]:
    """A note of the referee's stands apart, in its place."""
    sentences: list[str] = []
    for (heading, noted), run in groupby(told, _passage):
        if sentences and (noted or heading in _NEW_PARAGRAPH):
            yield Text(" ".join(sentences))
            sentences = []
        some = [one for one in run if not isinstance(one.fact, _LEFT_OUT)]
        if noted:
            notes = [one.fact for one in some if isinstance(one.fact, facts.Noted)]
            yield from (Quote(note.text, note.secret) for note in notes)
        else:
            sentences += _sentences(some, after, dice)
    if sentences:
        yield Text(" ".join(sentences))


def _passage(one: Told) -> tuple[str, bool]:
    return one.heading, isinstance(one.fact, facts.Noted)


def _sentences(told: list[Told], state: State, dice: bool) -> list[str]:
    """Of one step. A striker's hits share a sentence, and all who hit nothing share the last."""
    parts: list[str | list[_Blow]] = []
    misses: list[_Blow] = []
    hitters: set[Sheet] = set()
    holds = _holds(told)
    for one in told:
        blow, fact = _blow(one), one.fact
        if isinstance(fact, facts.Attacked) and fact.attack.purpose == "grapple":
            if (tries := holds[fact.attack.target])[0].fact is fact:
                parts.append(_grabs(tries, state, dice))
        elif isinstance(fact, facts.Did) and fact.deed.does == "grapple" and holds:
            continue  # the holds tell it
        elif blow is None:
            parts += _other(one, told, state, dice)
        elif blow.fact.result == "miss":
            misses.append(blow)
        elif blow.fact.result != "wasted":
            hitters.add(blow.striker)
            if parts and isinstance(parts[-1], list) and parts[-1][0].striker == blow.striker:
                parts[-1].append(blow)
            else:
                parts.append([blow])
    if len(hitters) > _MOST_NAMES:
        parts = _by_kind(parts)
    found = [part if isinstance(part, str) else _hits(part, state, dice) for part in parts]
    if misses := [blow for blow in misses if dice or blow.striker not in hitters]:
        found.append(_misses(misses, hitters, state, dice))
    for place, part in enumerate(parts):
        if isinstance(part, list):
            fire = part[0].fact.attack.fire
            lead_in = _LEAD_INS.get(fire.kind, "") if fire else "In the melee, "
            found[place] = lead_in + found[place]
            break
    return _run_together(list(map(words.capital, found)), state)


def _run_together(sentences: list[str], state: State) -> list[str]:
    """Two plain sentences about the same one make one: "Hild picks up Mab and runs 60′"."""
    cast = {one.name for one in state.combatants.values()}
    found: list[str] = []
    last = ""
    for sentence in sentences:
        subject = ""
        if not re.search(r" and |[,:;“\"!?(]|\. ", sentence):
            beginnings = (sentence[: space.start()] for space in re.finditer(" ", sentence))
            subject = max(filter(cast.__contains__, beginnings), key=len, default="")
        if subject and subject == last:
            found[-1] = f"{found[-1].removesuffix('.')} and{sentence.removeprefix(subject)}"
            last = ""
        else:
            found.append(sentence)
            last = subject
    return found


def _holds(told: list[Told]) -> dict[int, list[_Blow]]:
    """The tries for a hold on each victim."""
    found: dict[int, list[_Blow]] = {}
    for one in told:
        if isinstance(fact := one.fact, facts.Attacked) and fact.attack.purpose == "grapple":
            striker, target = fact.attack.striker, fact.attack.target
            blow = _Blow(one.sheets[striker], one.sheets[target], fact)
            found.setdefault(target, []).append(blow)
    return found


def _grabs(tries: list[_Blow], state: State, dice: bool) -> str:
    """Such as "6 goblins grab at Aldous, and Goblins 1 and 3 get a hold"."""
    everyone = list(dict.fromkeys(one.striker for one in tries))
    holders = list(dict.fromkeys(one.striker for one in tries if one.fact.result == "hit"))
    who, victim = _names(state, everyone), tries[0].target.name
    if holders == everyone:
        text = f"{who} {words.conjugated(everyone, 'take hold of')} {victim}"
    else:
        text = f"{who} {words.conjugated(everyone, 'grab at')} {victim}"
        if holders:
            text += f", and {_names(state, holders)} {words.conjugated(holders, 'get a hold')}"
        else:
            text += " in vain"
    return f"{text}{_rolls(tries, dice)}."


def _by_kind(parts: list[str | list[_Blow]]) -> list[str | list[_Blow]]:
    """In a great fight all of a kind share a sentence, in the place of their first hit."""
    kinds: dict[object, list[_Blow]] = {}
    folded: list[str | list[_Blow]] = []
    for part in parts:
        if isinstance(part, str):
            folded.append(part)
        elif (kind := _kind(part[0].striker)) in kinds:
            kinds[kind] += part
        else:
            folded.append(kinds.setdefault(kind, part))
    return folded


def _blow(one: Told) -> _Blow | None:
    """Only plain attacks are folded. The attack of a deed keeps the log's own words."""
    fact = one.fact
    if not isinstance(fact, facts.Attacked) or fact.attack.purpose != "wound" or fact.attack.deed:
        return None
    return _Blow(one.sheets[fact.attack.striker], one.sheets[fact.attack.target], fact)


def _other(one: Told, step: list[Told], state: State, dice: bool) -> list[str]:
    match fact := one.fact:
        case facts.Moved():
            then = replace(state, combatants={}, removed=one.sheets)
            return [line.text for line in move_lines(fact, then, most=2)]
        case facts.Initiative(winner=None):
            return []
        case facts.Initiative(winner=side) if side:
            text = words.side_does(side, "wins", "win") + " the initiative"
            if dice:
                party, foes = fact.party.natural, fact.foes.natural
                totals = sorted((party + fact.modifiers[0], foes + fact.modifiers[1]))
                text += f" ({totals[1]} to {totals[0]})"
            for chose in (later.fact for later in step if isinstance(later.fact, facts.Chose)):
                ways = ("waits", "wait") if chose.waits else ("moves first", "move first")
                return [f"{text} and {ways[side == 'foes']}."]
            return [f"{text}."]
        case facts.Chose() if any(isinstance(other.fact, facts.Initiative) for other in step):
            return []
    return [_line(line, dice) for line in one.lines]


def _line(line: LogLine, dice: bool) -> str:
    asides = [part for part in line.detail.split(" · ") if dice and "rolled" in part.lower()]
    if line.secret:
        asides.append("private")
    if not asides:
        return line.text
    aside = "; ".join(asides).replace(" (typed)", "")
    if aside.partition(":")[0] not in line.text:  # a name keeps its capital
        aside = aside[0].lower() + aside[1:]
    return f"{line.text.removesuffix('.')} ({aside})."


def _names(state: State, sheets: Iterable[Sheet]) -> str:
    """Such as "Gak and Goblins 1 and 3". Sheets, for one may have looked otherwise at the time."""
    cast = dict(enumerate(dict.fromkeys(sheets), 1))
    return words.names(replace(state, combatants={}, removed=cast), cast, _MOST_NAMES)


def _kind(sheet: Sheet) -> object:
    return sheet.kind if sheet.is_numbered else sheet


def _hits(blows: list[_Blow], state: State, dice: bool) -> str:
    """Such as "Aldous slays Goblins 1 and 2 and hits Gak twice for 7"."""
    if any(blow.striker != blows[0].striker for blow in blows):
        return _hits_of_many(blows, state, dice)
    by_target = [list(run) for _, run in groupby(blows, lambda blow: blow.target)]
    clauses = []
    for verb, alike in groupby(by_target, lambda run: _verb(run[-1].fact)):
        runs = list(alike)
        if verb in ("hits", "shoots"):
            whom = words.joined([_wounded(run, dice) for run in runs])
        else:
            rolls = _rolls([blow for run in runs for blow in run], dice)
            whom = _names(state, [run[0].target for run in runs]) + rolls
        clauses.append(f"{verb} {whom}")
    return f"{blows[0].striker.name} {words.joined(clauses)}."


def _hits_of_many(blows: list[_Blow], state: State, dice: bool) -> str:
    """Such as "30 orcs bring down 9 men and hit 12 men and Aldous"."""
    felled = dict.fromkeys(blow.target for blow in blows if blow.fact.harm and blow.fact.harm.fate)
    hit = [blow.target for blow in blows if blow.target not in felled]
    clauses = [
        f"{verb} {_names(state, whom)}"
        for verb, whom in (("bring down", felled), ("hit", hit))
        if whom
    ]
    strikers = _names(state, [blow.striker for blow in blows])
    return f"{strikers} {words.joined(clauses)}{_rolls(blows, dice)}."


def _verb(fact: facts.Attacked) -> str:
    fire = fact.attack.fire
    shot = fire is not None and not fire.thrown
    weapon = f"throws {with_article(fact.attack.weapon)} and " if fire and fire.thrown else ""
    if fact.harm and fact.harm.fate:
        return (
            "shoots down" if shot else weapon + ("slays" if fact.harm.fate == "slain" else "fells")
        )
    if fact.result == "hit":
        return "shoots" if shot else weapon + "hits"
    return "drives back" if fact.result == "driven" else "breaks the weapon of"


def _wounded(blows: list[_Blow], dice: bool) -> str:
    damage = sum(blow.fact.harm.amount for blow in blows if blow.fact.harm)
    times = {1: "", 2: " twice"}.get(len(blows), f" {len(blows)} times")
    harm = f"for {damage}" if damage else "to no effect"
    return f"{blows[0].target.name}{times} {harm}{_rolls(blows, dice)}"


def _rolls(blows: Sequence[_Blow], dice: bool) -> str:
    """Such as " (rolled 9 and 11, needing 7)"."""
    rolls = [(blow.fact.roll.natural, blow.fact.attack.need) for blow in blows if blow.fact.roll]
    if not dice or not rolls:
        return ""
    parts = []
    for need, run in groupby(rolls[:_MOST_ROLLS], lambda roll: roll[1]):
        needing = "" if need is None or need == UNTOLD else f", needing {max(need, 1)}"
        parts.append(words.joined([str(natural) for natural, _ in run]) + needing)
    more = f"; {len(rolls) - _MOST_ROLLS} more" if len(rolls) > _MOST_ROLLS else ""
    return f" (rolled {'; '.join(parts)}{more})"


def _misses(blows: list[_Blow], hitters: set[Sheet], state: State, dice: bool) -> str:
    kinds: dict[object, list[_Blow]] = {}
    for blow in blows:
        kinds.setdefault(_kind(blow.striker), []).append(blow)
    who = _names(state, [blow.striker for blow in blows])
    if dice and len(kinds) <= _MOST_NAMES:
        who = words.joined(
            [
                _names(state, [blow.striker for blow in some]) + _rolls(some, dice)
                for some in kinds.values()
            ]
        )
    noun = "shot" if blows[0].fact.attack.fire else "blow"
    other = any(blow.striker in hitters for blow in blows)
    if len(blows) == 1:
        return f"{'Another' if other else 'A'} {noun} from {who} goes wide."
    return f"{'Other ' if other else ''}{noun}s from {who} go wide."


def how_they_stand(state: State, before: State, players: bool) -> Iterator[Block]:
    """Who is left, and who has dropped out since `before`: the party, and then all others."""
    (party, *others), unusual = sections(state), conditions(state)
    for paragraph in ([party], others):
        sentences = []
        for section in paragraph:
            left = [part for group in section.groups for part in _left(group, state, unusual)]
            if (out := list(_out(section, state, before, unusual))) or left:
                standing = words.joined(left) or "nobody is left"
                sentences += [f"{section.long_title(players)}: {standing}.", *out]
        if sentences:
            yield Text(" ".join(sentences))


def _left(group: Sequence[Combatant], state: State, unusual: Mapping[int, str]) -> Iterator[str]:
    alike: dict[str, list[Sheet]] = {}
    for one in group:
        if one.present:
            hp, full = one.status.hp, one.status.max_hp
            health = f"{hp} of {full} hp" if hp < full else ""
            if health and len(group) > _MOST_NAMES:
                health = "hurt"
            elif hp == full != UNTOLD:
                health = "unhurt" if len(group) > 1 else f"{hp} hp"
            how = ", ".join(filter(None, (health, unusual[one.id])))
            alike.setdefault(how, []).append(one.sheet)
    for how, who in alike.items():
        yield _names(state, who) + (f" ({how})" if how else "")


def _out(
    section: Section, state: State, before: State, unusual: Mapping[int, str]
) -> Iterator[str]:
    gone: dict[Fate, dict[str, list[Sheet]]] = {}
    for one in chain.from_iterable(section.groups):
        was, fate = before.combatants.get(one.id), one.status.fate
        # Those who are down stay in every post, for someone may yet help them.
        if not one.in_play and (was is None or was.status.fate != fate or fate == "down"):
            more = unusual[one.id].partition(", ")[2]  # after the fate itself
            gone.setdefault(fate, {}).setdefault(more, []).append(one.sheet)
    for fate, alike in gone.items():
        parts = [_names(state, who) + (f" ({more})" if more else "") for more, who in alike.items()]
        yield f"{words.capital(words.FATES[fate])}: {words.joined(parts)}."
