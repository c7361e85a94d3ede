"""The conditions, as the referee picks among them."""

from odd_tracker.domain.power import Condition

CONDITIONS: dict[Condition, str] = {
    "asleep": "asleep",
    "dozing": "asleep, until a blow wakes it",
    "held": "held",
    "paralyzed": "paralyzed",
    "petrified": "petrified",
    "charmed": "charmed",
    "pinned": "pinned down",
    "stunned": "stunned",
}
