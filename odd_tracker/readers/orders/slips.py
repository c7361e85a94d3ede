"""Slips of one letter in the commonest words of an order: "atack teh ogre"."""

from copy import copy
from functools import lru_cache

from odd_tracker.readers.orders import vocabulary
from odd_tracker.readers.orders.draft import Draft

_SHORT = 4  # letters; one of these changed or lost too often makes another word


def mended(draft: Draft) -> tuple[Draft, str]:
    """The line with its slips put right, and a sentence that says which they were."""
    words, told, trial = list(draft.words), [], copy(draft)
    for index in range(draft.at, len(words)):
        word, trial.at = words[index], index
        if (meant := _meant(word.text)) and not draft.names.mention(trial):
            words[index] = word._replace(text=meant)
            told.append(f"“{word.text}” as “{meant}”")
    trial.words, trial.at = tuple(words), draft.at
    return trial, f"Read {', '.join(told)}." if told else ""


@lru_cache(maxsize=1024)
def _meant(word: str) -> str:
    if not word.isalpha() or word in vocabulary.known_words():
        return ""
    near = [own for own in vocabulary.words("often mistyped") if _is_a_slip(word, own)]
    return min(near, key=len) if len({own.removesuffix("s") for own in near}) == 1 else ""


def _is_a_slip(word: str, own: str) -> bool:
    if abs(len(word) - len(own)) > 1:
        return False
    at = next((n for n, (a, b) in enumerate(zip(word, own, strict=False)) if a != b), None)
    at = min(len(word), len(own)) if at is None else at
    said, meant = word[at:], own[at:]
    if said[1::-1] + said[2:] == meant:
        return True
    if not at:
        return False
    if len(own) <= _SHORT:
        return said[1:] == meant and said[:1] == word[at - 1]
    return meant in (said[1:], meant[:1] + said[1:], meant[:1] + said)
