"""The order line's verbs and other words, from resources/orders/.

A row gives a meaning its phrases. "move/run in/up" stands for four. Articles may come between a
phrase's words, and a verb's first word may be in any of its forms.
"""

import csv
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from itertools import product

from odd_tracker.assets import resource

Phrase = tuple[str, ...]
# By each form of the first word: the words that follow it, the longest first.
Phrases = Mapping[str, list[Phrase]]

_PAST = {
    "draw": "drew",
    "drink": "drank",
    "fling": "flung",
    "run": "ran",
    "shoot": "shot",
    "strike": "struck",
    "swing": "swung",
    "take": "took",
    "throw": "threw",
}


def present_forms(verb: str) -> set[str]:
    stem = verb.removesuffix("e")
    endings = (f"{verb}s", f"{verb}es", f"{verb}ing", f"{stem}ing", f"{verb}{verb[-1]}ing")
    return {verb, *endings, verb.removesuffix("y") + "ies"}


def past_forms(verb: str) -> set[str]:
    return {_PAST.get(verb) or verb.removesuffix("e") + "ed", f"{verb}{verb[-1]}ed"}


@lru_cache(maxsize=1024)
def verb_phrases(phrases: tuple[Phrase, ...]) -> Phrases:
    return _by_first_word(
        (form, *rest) for verb, *rest in phrases for form in present_forms(verb) | past_forms(verb)
    )


def _by_first_word(phrases: Iterable[Phrase]) -> Phrases:
    found: dict[str, list[Phrase]] = {}
    for phrase in sorted(set(phrases), key=lambda phrase: (-len(phrase), phrase)):
        found.setdefault(phrase[0], []).append(phrase[1:])
    return found


@cache
def listed(file: str) -> dict[str, tuple[Phrase, ...]]:
    """The phrases of each meaning in "verbs" or "words", the usual one first."""
    lines = resource("orders", f"{file}.csv").read_text("utf-8").splitlines()
    return {
        row["meaning"]: tuple(
            phrase
            for written in row["phrases"].split(";")
            for phrase in product(*(word.split("/") for word in written.split()))
        )
        for row in csv.DictReader(lines)
    }


@cache
def verbs(meaning: str) -> Phrases:
    return verb_phrases(listed("verbs").get(meaning, ()))


@cache
def words(meaning: str) -> Phrases:
    return _by_first_word(listed("words")[meaning])


@cache
def small_words() -> frozenset[str]:
    """Those that are never a part of a name by themselves, as "I" is none of "Ilse"."""
    meanings = ("article", "self", "oneself", "him", "be", "joint", "at", "condition", "small")
    return frozenset(word for meaning in meanings for word in words(meaning)) | {"we", "will"}


@cache
def known_words() -> frozenset[str]:
    phrases = (one for file in ("verbs", "words") for row in listed(file).values() for one in row)
    past = (form for row in listed("verbs").values() for one in row for form in past_forms(one[0]))
    return verb_words().union(past, *phrases)


@cache
def verb_words() -> frozenset[str]:
    """Those that are never short for a name, as "go" is not for "Goblin"."""
    rows = (phrases for meaning, phrases in listed("verbs").items() if meaning != "stunt")
    first = {phrase[0] for phrases in rows for phrase in phrases}
    return frozenset(form for verb in first for form in present_forms(verb))
