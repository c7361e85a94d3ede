"""Small readers for typed text, shared by the editor and the importers."""

import re
from collections.abc import Iterable

from odd_tracker.domain.record import Refusal, quoted

_PLAIN = str.maketrans(
    dict.fromkeys("‐‑‒–—−", "-")
    | dict.fromkeys("“”″", '"')
    | dict.fromkeys("‘’′", "'")
    | {"½": "1/2", "¼": "1/4", "⅓": "1/3", "⁄": "/", "_": " "}
)
_RIGHT_TO_LEFT = "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]"
_BACKWARD_RUN = re.compile(f"{_RIGHT_TO_LEFT}+(?:[ '-]{_RIGHT_TO_LEFT}+)*")


def left_to_right(text: str) -> str:
    """For display: a Hebrew or Arabic name is fenced in, so that it turns nothing else round."""
    return _BACKWARD_RUN.sub(lambda run: f"\u200e{run[0]}\u200e", text)


def plain(text: str) -> str:
    """Lower case, with single spaces and ASCII dashes, quotes and fractions."""
    return " ".join(text.translate(_PLAIN).lower().split())


def listed(text: str) -> list[str]:
    return [item.strip() for item in re.split("[,;]", text) if item.strip()]


def with_article(noun: str) -> str:
    return f"{'an' if noun[:1].lower() in 'aeiou' else 'a'} {noun}"


def whole(text: str, what: str, low: int, high: int) -> int:
    found = re.fullmatch(r"([+-]?) ?([0-9]{1,9})(?:[.,]0{1,2})?", plain(text))
    if not found or not low <= (number := int(found[1] + found[2])) <= high:
        raise unreadable(text, f"{what} must be a whole number from {low} to {high:,}")
    return number


def decimal(text: str, what: str, low: float, high: float) -> float:
    found = re.fullmatch(r'([+-]?[0-9]{1,9}(?:[.,][0-9]{1,2})?) ?(?:"|in|inches)?', plain(text))
    if not found or not low <= (number := float(found[1].replace(",", "."))) <= high:
        raise unreadable(text, f"{what} must be a number from {low:,g} to {high:,g}")
    return number


def yes_or_no(text: str, what: str) -> bool:
    word = plain(text)
    if word in ("yes", "y", "true", "on", "1", "x"):
        return True
    if word in ("no", "n", "false", "off", "0"):
        return False
    raise unreadable(text, f"{what} must be yes or no")


def unreadable(text: str, rule: str) -> Refusal:
    return Refusal(f"{rule}, not {quoted(text) if text.strip() else 'blank'}.")


def unknown(text: str, what: str, known: Iterable[str]) -> Refusal:
    from difflib import get_close_matches

    names = list(known)
    near = get_close_matches(plain(text)[:40], names, 1)
    hint = f"Did you mean {near[0]}?" if near else f"Try {', '.join(names[:5])}."
    return Refusal(f"Unknown {what} {quoted(text)}. {hint}")
