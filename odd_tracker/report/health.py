"""How much the players are told of hit points."""

from typing import Literal, NamedTuple

from odd_tracker.domain.combatant import Status

Telling = Literal["numbers", "words", "nothing"]


class Health(NamedTuple):
    party: Telling = "numbers"
    foes: Telling = "nothing"  # and anyone else whose numbers are not the players' own


USUAL_HEALTH = Health()


def health_word(status: Status) -> str:
    if status.hp >= status.max_hp:
        return "unhurt"
    return "near death" if status.hp <= max(1, status.max_hp / 4) else "hurt"
