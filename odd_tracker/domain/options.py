"""The rule options, and the referee's corrections to the tables."""

from typing import Annotated, Any, Literal, NamedTuple

from msgspec import Meta

from odd_tracker.domain import limits
from odd_tracker.domain.record import Record, Refusal, replace
from odd_tracker.domain.text import decimal, plain, unknown, unreadable, whole


class Options(Record, frozen=True, omit_defaults=False, cache_hash=True, rename="kebab"):
    """Stored whole, so that a changed default never alters a saved fight."""

    attack: Literal["chainmail", "d20"] = "chainmail"
    scale: Literal["dungeon", "wilderness"] = "dungeon"
    melee_range: Annotated[float, Meta(ge=0, le=100)] = 3
    frontage: Annotated[int, Meta(ge=1)] | Literal["open"] = "open"
    multiple_attacks: bool = True
    fantastic_strike: Literal["dice", "hit", "kill"] = "dice"
    damage: Literal["d6", "listed"] = "d6"
    spell_loss: bool = True
    fire_into_melee: bool = False
    morale: bool = True
    zero_hp: Literal["slain", "down", "bleeding"] = "slain"
    extra_blows: bool = False
    parry: bool = False
    second_rank: bool = False
    charge: bool = False
    hydra: Literal["monstrous", "heads"] = "monstrous"
    experience: Literal["scaled", "flat"] = "scaled"


class Option(NamedTuple):
    title: str
    values: tuple[str, ...]  # for an option that takes any number, the usual ones
    explanation: str


_ON, _OFF = ("on", "off"), ("off", "on")
OPTIONS = {
    "attack": Option(
        "Attack rolls", ("chainmail", "d20"), "2d6 by weapon against armor, or the d20 matrices."
    ),
    "scale": Option("Scale", ("dungeon", "wilderness"), "An inch is 10 feet, or 10 yards."),
    "melee-range": Option(
        "Melee range", ("3", "1", "0"), "Inches within which a closer is in melee; 0 is contact."
    ),
    "frontage": Option(
        "Frontage",
        ("open", "1", "2", "3"),
        "How many of a side can be in melee: 1 in a doorway, 3 in a corridor.",
    ),
    "multiple-attacks": Option(
        "Multiple attacks", _ON, "Off: nobody makes more than one attack a round."
    ),
    "fantastic-strike": Option(
        "Fantastic strike",
        ("dice", "hit", "kill"),
        "A success deals a d6 for each man, deals one d6, or slays outright.",
    ),
    "damage": Option(
        "Damage", ("d6", "listed"), "Every hit deals 1d6, or a combatant's own listed damage."
    ),
    "spell-loss": Option("Spell loss", _ON, "A caster wounded before step 8 loses the spell."),
    "fire-into-melee": Option("Fire into melee", _OFF, "Shots are offered at those in melee."),
    "morale": Option("Morale", _ON, "Groups check at the round's end when losses call for it."),
    "zero-hp": Option(
        "At 0 hit points",
        ("slain", "down", "bleeding"),
        "Down can be healed. Bleeding: the party's fallen lose 1 a round, and die at −10.",
    ),
    "extra-blows": Option(
        "Extra blows", _OFF, "A much lighter weapon gains one or two attacks (2d6 only)."
    ),
    "parry": Option("Parry", _OFF, "Give up an attack to put a foe's blow at -2 (2d6 only)."),
    "second-rank": Option(
        "Second rank", _OFF, "Behind a full front rank, spears, pole arms and pikes strike too."
    ),
    "charge": Option("Charge", _OFF, "A move into melee may be 3 inches longer, or 6 mounted."),
    "hydra": Option(
        "Hydra", ("monstrous", "heads"), "It fights like any monster, or once for each head."
    ),
    "experience": Option(
        "Experience",
        ("scaled", "flat"),
        "On going home in a campaign, weaker monsters and their gold earn less, or all the same.",
    ),
}


def show_option(options: Options, name: str) -> str:
    value = getattr(options, name.replace("-", "_"))
    if isinstance(value, bool):
        return "on" if value else "off"
    return value if isinstance(value, str) else f"{value:g}"


def with_option(options: Options, name: str, text: str) -> Options:
    name, word = plain(name).replace(" ", "-"), plain(text)
    if name not in OPTIONS:
        raise unknown(name, "rule", OPTIONS)
    values = OPTIONS[name].values
    value: Any  # of the type that the option named takes
    try:
        if name == "melee-range":
            value = decimal(text, name, 0, 100)
        elif name == "frontage" and word != "open":
            value = whole(text, "frontage, unless open,", 1, limits.COMBATANTS)
        elif word not in values:
            raise unreadable(text, f"{name} must be {' or '.join(values)}")
        else:
            value = word == "on" if word in _ON else word
    except Refusal as refusal:
        raise Refusal(str(refusal), name) from None
    return replace(options, **{name.replace("-", "_"): value})


class HouseCell(Record, frozen=True):
    """One corrected cell of a table. The cells of a row that the table lacks add that row."""

    table: str  # the file's name without .csv
    row: tuple[str, ...]  # the values of the table's key columns
    column: str
    value: str
