"""The rules on the referee's sheet that only some fights need: supplies, deeds, areas, pursuit."""

from collections import Counter
from collections.abc import Iterator, Sequence

from odd_tracker.domain.combatant import Combatant
from odd_tracker.domain.deed import Deed, Ploy
from odd_tracker.domain.power import Power
from odd_tracker.domain.state import State
from odd_tracker.domain.tables import Tables
from odd_tracker.report import words
from odd_tracker.report.documents.document import Block, Heading, Items, Table, Text
from odd_tracker.report.documents.grids import Numbers, need
from odd_tracker.report.log.phrases import UNTOLD, LogLine

_BOXES_AT_MOST = 20
_WHEN = {
    "now": "at any time",
    "move": "in the move",
    "missiles": "step 5",
    "melee": "step 6",
    "spells": "step 8",
}


def reminders(state: State, known: Numbers) -> Iterator[Block]:
    """Of `state` as the reader may see it."""
    here = [one for one in state.in_order() if one.status.hp != UNTOLD]
    here = [one for one in here if one.in_play or one.status.fate == "down"]
    if supplies := list(_supplies(here, known)):
        yield Text(f"To tick off: {'; '.join(supplies)}")
    lines = (*_deeds(here, state, known), *_areas(here, state, known.tables), *_options(state))
    if lines:
        yield from (Heading("In this fight", minor=True), Items(tuple(map(LogLine, lines))))


def _supplies(here: Sequence[Combatant], known: Numbers) -> Iterator[str]:
    for one in here:
        counts = [(item.name, item.count) for item in one.sheet.items]
        counts += [*Counter(one.spells_left).items(), *known.uses_left(one.id).items()]
        if boxes := [f"{name}\xa0{_boxes(count)}" for name, count in counts if count]:
            yield f"{one.name} has {', '.join(boxes)}"


def _boxes(count: int) -> str:
    if count > _BOXES_AT_MOST:
        return f"{count:,}\xa0________"
    return "\xa0".join("□" * min(5, count - start) for start in range(0, count, 5))


def _deeds(here: Sequence[Combatant], state: State, known: Numbers) -> Iterator[str]:
    tables = known.tables
    holders: dict[str, list[Combatant]] = {}
    for one in here:
        for item in one.sheet.items:
            if item.count:
                key = tables.item_key(item.name)
                # A potion with no row of its own follows the row for any potion.
                listed = any(tables.item_key(deed.item) == key for deed in tables.deeds.values())
                other_potion = not listed and "potion" in item.name.lower()
                holders.setdefault("potion" if other_potion else key, []).append(one)
    for deed in tables.deeds.values():
        if deed.item and deed.power and (some := holders.get(tables.item_key(deed.item))):
            parts = [_throw(deed, some, state, known)] if deed.attack == "throw" else []
            parts += _comes_of(deed, deed.power)
            yield f"{deed.name} ({_WHEN[deed.when]}): {'; '.join(parts) or deed.words}."


def _throw(deed: Deed, throwers: Sequence[Combatant], state: State, known: Numbers) -> str:
    alike: dict[str, list[int]] = {}
    ranges = ""
    for one in throwers:
        throws = known.throws(one.id, deed)
        ranges = "/".join(words.distance(state, inches) for inches in throws)
        alike.setdefault("/".join(map(need, throws.values())), []).append(one.id)
    needs = (f"{rolls} for {words.names(state, who)}" for rolls, who in alike.items())
    return f"at {ranges} it needs {', '.join(needs)}, whatever the armor"


def _comes_of(deed: Deed, power: Power) -> Iterator[str]:
    if power.amount:
        does = "crossing it deals" if deed.does == "pour" else "heals" if power.heals else "deals"
        again = power.effect and power.effect.each_round
        more = f", and {again} more at the next round's end" if again else ""
        yield f"{does} {power.amount}{more}"
    if power.only:
        yield f"only against the {power.only}"
    if power.turns:
        yield f"lasts {power.turns} turns"
    elif deed.does == "pour" and power.rounds:
        yield f"burns for {words.counted(power.rounds, 'round')}"


def _areas(here: Sequence[Combatant], state: State, tables: Tables) -> Iterator[str]:
    spells = (tables.spell(name) for one in here for name in one.spells_left)
    traits = (tables.traits.get(trait.name) for one in here for trait in one.sheet.traits)
    powers = {one.power.name: one.power for one in (*spells, *traits) if one and one.power}
    for name, power in powers.items():
        if area := power.area:
            size = f"{area.size * 10:g}′"  # in feet at either scale
            reach = {
                "burst": f"all within {size} of its centre",
                "bolt": f"all in a line of {size} from its target on",
                "breath": f"all within {size} in front of the breather",
            }[area.shape]
            yield f"{name} takes {reach}, friends too, and {power.targets} at most."


def _options(state: State) -> Iterator[str]:
    options = state.options
    if options.second_rank:
        yield (
            "Second rank: behind a full front rank, one spear, pole arm or pike for each friend "
            "strikes at that friend's foe when the friend does, and cannot be struck back."
        )
    if options.charge:
        on_foot, mounted = (words.distance(state, inches) for inches in (3, 6))
        yield (
            f"Charge: a move that ends in melee may be {on_foot} longer, or {mounted} mounted, "
            "but not in two rounds running."
        )
    if options.zero_hp == "bleeding":
        yield (
            "Bleeding: at 0 hit points one of the party is down, loses 1 at each round's end "
            "until someone binds the wounds, and dies at −10."
        )


def pursuit(state: State, tables: Tables) -> Iterator[Block]:
    alike: dict[str, list[str]] = {}
    for ploy in tables.ploys.values():
        alike.setdefault(_keep_on(ploy), []).append(ploy.name)
    if alike:
        head = ("Pursuit", *(words.capital(", ".join(names)) for names in alike.values()))
        yield Table(head, (("They keep on with", *alike),))
        yield Text(
            "Three numbers are for the unintelligent, the semi-intelligent and the intelligent. "
            f"Pursuers give up beyond {words.distance(state, 9)}.",
            small=True,
        )


def _keep_on(ploy: Ploy) -> str:
    """Such as "1–2 on d6"."""
    highest = "/".join(map(str, ploy.keep_on if len(set(ploy.keep_on)) > 1 else ploy.keep_on[:1]))
    rolls = highest if highest == "1" else f"1–{highest}"
    return f"{rolls} on {str(ploy.dice).removeprefix('1')}"
