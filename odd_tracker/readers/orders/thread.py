"""A forum's thread or a chat as it is copied, headers and all, as a line for each post."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

_WHEN = (
    r"(?:today|yesterday|mon|tue|wed|thu|fri|sat|sun|jan|feb|mar|apr|may|jun|jul|aug|sep|oct"
    r"|nov|dec|[0-9]{1,4}[/.:-][0-9])[\w ,/.:-]{0,40}"
)
_HEADER = re.compile(
    rf"(?:post(?:ed)? )?by:? (?P<a>.{{1,40}}?) (?:»|on|at) {_WHEN}"
    rf"|(?P<b>[^:]{{1,40}}?) [—–-] (?=.*[0-9]:[0-9]){_WHEN}"
    r"|(?P<c>[^:]{1,40}?) (?:wrote|said):",
    re.IGNORECASE,
)
_FURNITURE = re.compile(r"re: .*|top|quote|reply|like|#[0-9]+|(?:posts|joined): .*", re.IGNORECASE)
_QUOTED = re.compile(r"\[quote\b[^\[\]]{0,200}\][^\[]{0,5000}\[/quote\]|^>.*", re.I | re.M)
_ASIDE = re.compile(r"\W*ooc\b", re.IGNORECASE)


class Posted(NamedTuple):
    line: str
    author: str = ""


def posts_in(text: str, names: Sequence[str], posters: Mapping[str, str] = {}) -> list[Posted]:
    """Text with no headers keeps its lines.

    `names` are those of the players' characters, and `posters` tells whom an author played last.
    """
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    if not any(_HEADER.fullmatch(line[:200]) for line in lines):
        return list(map(Posted, lines))
    lines = [line.strip() for line in _QUOTED.sub("", text).splitlines() if line.strip()]
    headers = [_HEADER.fullmatch(line[:200]) for line in lines]
    posts: list[tuple[str, list[str]]] = [("", [])]
    for line, header in zip(lines, headers, strict=True):
        if header:
            posts.append((header["a"] or header["b"] or header["c"], []))
        elif not _FURNITURE.fullmatch(line):
            posts[-1][1].append(line)
    return [
        Posted(line, author)
        for author, body in posts
        for line in _lines_of(author, body, names, posters.get(author, ""))
    ]


def _lines_of(author: str, body: list[str], names: Sequence[str], last: str) -> Iterator[str]:
    """A post is its author's character's, or else that of the one whom it speaks of first."""
    said = [line for line in body if not _ASIDE.match(line)]
    if not author or all(_first_named(line.partition(":")[0], names, True) for line in said):
        yield from body
        return
    words = " ".join(said)
    own = [name for name in names if any(_is_in(word, author) for word in name.split())]
    narrated = re.sub(r'"[^"]*"|“[^”]*”', "", words)
    in_first_person = re.search(r"\bI\b", narrated)
    openers = {_first_named(line.partition(" ")[0], names) for line in said}
    if len(openers) > 1 and all(openers) and not (own or in_first_person):
        yield from body  # one player runs several characters
        return
    opener = "" if in_first_person else _first_named(narrated.strip().partition(" ")[0], names)
    who = own[0] if len(own) == 1 else opener or (last if last in names else "")
    who = who or ("" if in_first_person else _first_named(narrated, names))
    yield f"{who or author}: {words}"
    yield from (f"{who or author}: {line}" for line in body if _ASIDE.match(line))


def _is_in(word: str, author: str) -> bool:
    return len(word) > 2 and bool(re.search(rf"(?<![a-z]){re.escape(word)}", author, re.IGNORECASE))


def _first_named(text: str, names: Sequence[str], only: bool = False) -> str:
    """With `only`, the text is that name and nothing else."""
    words = re.findall(r"\w+", text.casefold())
    known = {word: name for name in names for word in name.casefold().split()}
    if only and not (words and known.keys() >= set(words)):
        return ""
    return next((known[word] for word in words if word in known), "")
