"""Hit dice and fighting capability, as the game writes them."""

import re
from typing import Annotated, Literal

from msgspec import Meta

from odd_tracker.domain import limits
from odd_tracker.domain.dice import Throw
from odd_tracker.domain.record import Record, Refusal
from odd_tracker.domain.text import plain, unreadable


class HitDice(Record, frozen=True):
    dice: Annotated[int, Meta(ge=1, le=limits.HIT_DICE)]
    pips: int = 0
    part: Annotated[int, Meta(ge=1)] = 1  # 2 is half a die

    def __str__(self) -> str:
        if self.part > 1:
            return f"1/{self.part}"
        return f"{self.dice}{self.pips:+}" if self.pips else str(self.dice)

    @property
    def throw(self) -> Throw:
        return Throw(self.dice, -(-6 // self.part), self.pips)

    @property
    def rank(self) -> tuple[float, int]:
        """Sorts the weakest first."""
        return (self.dice / self.part, self.pips)


def read_hit_dice(text: str) -> HitDice:
    words = plain(text).replace(" ", "").rstrip("*")
    if words in ("0.5", ".5", "0,5"):
        return HitDice(1, part=2)
    if found := re.fullmatch(r"1/([2-9]|10)", words):
        return HitDice(1, part=int(found[1]))
    found = re.fullmatch(r"([0-9]{1,9})(?:\.0+)?([+-][0-9]{1,2})?", words)
    if not found or not int(found[1]):
        raise unreadable(text, "Hit dice are written like 1, 1-1, 4+1 or 1/2")
    dice, pips = int(found[1]), int(found[2] or 0)
    if dice > limits.HIT_DICE:
        raise Refusal(f"The limit is {limits.HIT_DICE} hit dice, not {dice:,}.")
    if -pips > max(dice, 3):
        raise Refusal(f"Hit dice {words} look like a range. Give one number, or dice and pips.")
    return HitDice(dice, pips)


Rank = Literal["hero", "superhero", "wizard"]
MEN_IN: dict[Rank, int] = {"hero": 4, "superhero": 8, "wizard": 5}


class Capability(Record, frozen=True):
    """Attacks against normal men, and the heroic entry that serves in fantasy combat."""

    men: Annotated[int, Meta(ge=1, le=limits.HIT_DICE)]
    bonus: int = 0
    rank: Rank | None = None
    rank_bonus: int = 0

    def __str__(self) -> str:
        if self.rank is None:
            return self.series
        if (self.men, self.bonus) == (MEN_IN[self.rank], self.rank_bonus):
            return self.heroic
        return f"{self.series} or {self.heroic}"

    @property
    def series(self) -> str:
        return ("Man" if self.men == 1 else f"{self.men} Men") + _signed(self.bonus)

    @property
    def heroic(self) -> str:
        return self.rank.title() + _signed(self.rank_bonus) if self.rank else ""


def _signed(bonus: int) -> str:
    return f"{bonus:+}" if bonus else ""


def read_capability(text: str) -> Capability:
    """Reads "Man + 1", "Hero" or "3 Men or Hero - 1"."""
    series: tuple[int, int] | None = None
    heroic: tuple[Rank, int] | None = None
    for entry in plain(text).split(" or "):
        found = re.fullmatch(r"([1-9][0-9]?)?([a-z]+)([+-][0-9]{1,2})?", entry.replace(" ", ""))
        rank = next((rank for rank in MEN_IN if found and rank == found[2] and not found[1]), None)
        if found and rank:
            heroic = (rank, int(found[3] or 0))
        elif found and found[2] in ("man", "men"):
            series = (int(found[1] or 1), int(found[3] or 0))
        else:
            raise unreadable(text, "Fighting capability is written like Man+1, 3 Men or Hero-1")
    if heroic is None:
        return Capability(*series or (1, 0))
    return Capability(*series or (MEN_IN[heroic[0]], heroic[1]), *heroic)
