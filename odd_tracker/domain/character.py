"""What follows from a character's ability scores, loyalty and armor."""

from collections.abc import Hashable, Iterable

from odd_tracker.domain.sheet import CharacterClass, Sheet

UNSHAKABLE = 19  # the loyalty at which a hireling never checks morale


def missile_adjustment(sheet: Sheet) -> int:
    score = sheet.abilities.dexterity
    return 0 if score is None or 9 <= score <= 12 else 1 if score > 12 else -1


def hit_die_adjustment(sheet: Sheet) -> int:
    score = sheet.abilities.constitution
    return 0 if score is None or 7 <= score <= 14 else 1 if score >= 15 else -1


def hit_points_rolled(sheet: Sheet, faces: Iterable[int], pips: int = 0) -> int:
    """What those hit dice give it, with its constitution. No die gives less than 1, nor do all."""
    each = hit_die_adjustment(sheet)
    return max(1, sum(max(1, face + each) for face in faces) + pips)


def experience_percent(sheet: Sheet, earning: CharacterClass | None = None) -> int:
    """What the prime requisite adds to experience, in its first class unless another is given."""
    scores = sheet.abilities
    score = {
        "fighting-man": scores.strength,
        "magic-user": scores.intelligence,
        "cleric": scores.wisdom,
        None: None,
    }[earning or sheet.character_class]
    if score is None:
        return 0
    return next(
        (gain for least, gain in ((15, 10), (13, 5), (9, 0), (7, -10)) if score >= least), -20
    )


def loyalty_adjustment(sheet: Sheet) -> int:
    """On its morale dice."""
    if (score := sheet.loyalty) is None:
        return 0
    return next((gain for least, gain in ((15, 2), (13, 1), (9, 0), (7, -1)) if score >= least), -2)


def never_checks(sheet: Sheet) -> bool:
    return sheet.morale.never or (sheet.loyalty or 0) >= UNSHAKABLE


def move_in_armor(ac: int) -> int:
    """In inches: leather or none, chain, or plate, each with a shield or without."""
    return 12 if ac >= 6 else 9 if ac >= 4 else 6


def training(sheet: Sheet) -> Hashable:
    """Equal for two whose classes, scores and standing modifiers make them hit alike."""
    return sheet.character_class, sheet.level, sheet.magic_level, sheet.abilities, sheet.bonuses
