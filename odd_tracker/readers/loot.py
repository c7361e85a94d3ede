"""Reads a haul, such as "400 gp, 2,000 sp, a gem worth 100 gp and a silver dagger"."""

import re

from odd_tracker.domain import limits
from odd_tracker.domain.campaign.commands import TakeLoot
from odd_tracker.domain.record import Refusal, quoted

_NUMBER = r"[0-9]{1,3}(?:,[0-9]{3})+|[0-9]+"
_COIN = r"gp|sp|cp|(?:gold|silver|copper)(?: pieces?| coins?|(?= *(?:$|[,;)]|and\b)))"
_SUM = re.compile(rf"({_NUMBER}) ?({_COIN})\b", re.IGNORECASE)
_PARTS = re.compile(r",(?![0-9]{3}(?![0-9]))|;| and ")
_UNCOUNTED = re.compile(r"[0-9] ?(pp|ep|platinum|electrum)\b", re.IGNORECASE)
_RECKONED = re.compile(r"[0-9][d.x×*/–-]$|[0-9] ?[x×*+] ?$|(?:^|\s)[-−]$|[0-9] $", re.IGNORECASE)
_LONGEST = 15  # characters of a number


def read_loot(text: str) -> TakeLoot:
    """A bare number is gold. A sum that could be misread is refused."""
    text = " ".join(text.split())
    if not text:
        raise Refusal("Say what is taken, such as 400 gp, a gem worth 100 gp.")
    if len(text) > limits.DEED_CHARACTERS:
        raise Refusal(f"That is told in {limits.DEED_CHARACTERS:,} characters at most.")
    if re.fullmatch(_NUMBER, text):
        text += " gp"
    coins, things, loose = dict.fromkeys("gsc", 0), [], False
    for part in filter(None, map(str.strip, _PARTS.split(text))):
        if _UNCOUNTED.search(part):
            raise Refusal(f"Give {quoted(part)} in gp, sp or cp.")
        for found in _SUM.finditer(part):
            each = re.search(r"\b(each|apiece)\b", part, re.IGNORECASE)
            if each or _RECKONED.search(part[: found.start()]) or len(found[1]) > _LONGEST:
                raise Refusal(f"Give the whole worth of {quoted(part)} as one number.")
            coins[found[2][0].lower()] += int(found[1].replace(",", ""))
        if _SUM.fullmatch(part):
            loose = True
        else:
            things.append(part)
    if things and loose:  # or the whole sum would read as the things' worth
        things.insert(0, "coins")
    return TakeLoot(", ".join(things), coins["g"], coins["s"], coins["c"])
