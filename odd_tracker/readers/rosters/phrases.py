"""The unlabelled words of a line: how many, who, of what class, armed how and standing where."""

import re
from dataclasses import replace

from odd_tracker.domain.bestiary import Monster
from odd_tracker.domain.fields import show_spells
from odd_tracker.domain.nouns import singular
from odd_tracker.domain.record import quoted
from odd_tracker.domain.tables import spelling
from odd_tracker.readers.rosters.draft import Draft
from odd_tracker.readers.rosters.gear import DICE, equip, find_gear
from odd_tracker.readers.rosters.keywords import KEYWORD, NUMBER_WORDS
from odd_tracker.readers.rosters.labels import SCORES
from odd_tracker.readers.rosters.values import LATER_CLASSES, RACES, take

_NUMBER = (
    rf"(?:a )?(?:dozen|pair(?: of)?)"
    rf"|(?:twenty|thirty|forty|fifty)[ -](?:{'|'.join(list(NUMBER_WORDS)[:9])})"
    rf"|{'|'.join(NUMBER_WORDS)}|{DICE}|[0-9]{{1,3}}-[0-9]{{1,3}}"
    r"|[0-9]{1,3}(?:,[0-9]{3}){1,3}|[0-9]{1,12}"
)
_COUNT_FIRST = re.compile(rf"\(?({_NUMBER})\)?(?: ?[x×])?(?: \([0-9]+\))? (?!level\b|head)", re.I)
_COUNT_LAST = re.compile(rf"(?:^| )[x×] ?({_NUMBER})(?![^\s,;:)])|[(\[][x×]?({_NUMBER})[)\]]", re.I)
_SHORT_CLASSES = {"t": "thief", "th": "thief", "thf": "thief", "pal": "paladin", "rgr": "ranger"}
_SHORT_CLASSES |= {"d": "dwarf", "e": "elf", "h": "halfling", "drd": "druid", "wiz": "wizard"}
_CLASS_NAMES = "|".join(
    ["fighting[- ]m[ae]n", "fighter", "ftr", "magic[- ]?user", "mage", "cleric"]
    + [name for name in LATER_CLASSES if name not in RACES and name != "wizard"]
)
_CLASS = re.compile(
    r"(?<![\w-])(?:(?P<short>f|fm|ftr|m-?u|m|c|cl|clr|t|th|thf|pal|rgr|drd|wiz|(?-i:[EDH]))"
    r"(?:(?:(?<=\w\w)|(?-i:(?<=[FC]))) )?(?P<a>[0-9]{1,3})"
    rf"|(?:(?P<b>[0-9]{{1,3}})(?:st|nd|rd|th)[ -](?:level|lvl) "
    r"|(?:level|lvl) ?(?P<c>[0-9]{1,3}) )?"
    rf"(?:(?P<race>dwarf|dwarven|elf|elven|hobbit|halfling|human) )?"
    rf"(?P<long>{_CLASS_NAMES}|(?<=, |.\()(?:dwarf|elf|hobbit|halfling)(?= [0-9]))s?"
    r"(?:,? (?:level |lvl )?(?P<d>[0-9]{1,3}))?)(?![\w-])",
    re.I,
)
_ONE_OF_TWO = r"(?:fighting[- ]man|fighter|ftr|fm?|magic[- ]?user|mage|m-?u|m) ?[0-9]{0,2}"
_TWO_CLASSES = re.compile(
    rf"(?<![\w/-])(?:(?:elf|elven) (?=[a-z]{{3}}))?{_ONE_OF_TWO} ?/ ?{_ONE_OF_TWO}"
    r"(?:(?<=[0-9])/[0-9]{1,2})?(?<! )(?![\w/-])",
    re.I,
)
_ARTICLES = {"a", "an", "the", "their", "his", "her", "its"}
# Where a name ends in a sentence.
_STOPS = re.compile(
    r"(?:is|are|was|were|has|have|and|or|but|in|on|at|by|to|of|for|from|with|who|which|that|here"
    r"|there|they|it|will|each|all|near|behind|under|inside|around|a|an|the|named|called|armed|led"
    r"|(?:sit|stand|lie|live|lurk|wait|hide|sleep|dwell|rest|play|attack|occup|contain|hold)"
    r"(?:s|y|ies)?|(?!.*ling$)[a-z]{3,}ing)$",
    re.I,
)
_MEASURES = re.compile(r"feet|foot|ft|gp|sp|cp|yards?|rounds?|turns?|gold|silver|inch(es)?", re.I)
_NAME_WORDS = 6
_SPELL_WORDS = 4
_HIRELING = re.compile(r"(?<=[ (])(?:the |a )?hireling(?![\w'-])", re.I)
_QUALITIES = re.compile(
    r"^(?:(?:(?:fe)?male|human|dwarf|elf|hobbit|halfling|lawful|neutral|chaotic|good|evil"
    r"|(?-i:[LNC][GNE]?)(?! ?[0-9]))\b[,;]? ?){1,6}",
    re.I,
)


def _blank(text: str, found: re.Match[str]) -> str:
    return text[: found.start()] + " " * len(found[0]) + text[found.end() :]


def _count(draft: Draft, text: str) -> None:
    words = [word for word in re.split("[ -]", text.lower()) if word in NUMBER_WORDS]
    take(draft, "count", str(sum(NUMBER_WORDS[word] for word in words)) if words else text)


def take_count(draft: Draft, head: str) -> str:
    """The head of a line without its count, which may stand first or last."""
    found = _COUNT_FIRST.match(head)
    if found and not draft.bestiary.find(head) and head[found.end() :].strip():
        _count(draft, found[1])
        return head[found.end() :]
    found = _COUNT_LAST.search(head)
    if found and not _is_counted(draft, head[: found.start()]):
        _count(draft, found[1] or found[2])
        return head[: found.start()] + head[found.end() :]
    return head


def _is_counted(draft: Draft, text: str) -> bool:
    """The count after "longbow" is of arrows, and that after a caster's "sleep" of spells."""
    words = text.split()[-_SPELL_WORDS:]
    spell = any(draft.tables.spell(" ".join(words[at:])) for at in range(len(words)))
    return (spell and has_class(text)) or bool(find_gear(text[-20:], draft.tables).missiles)


def _take_hireling(draft: Draft, text: str) -> str:
    """Blanks the word out of "Wat hireling F1". At the start of a line it is a name."""
    if not (found := _HIRELING.search(text)):
        return text
    draft.texts["player"] = "no"
    draft.texts.setdefault("side", "party")
    return _blank(text, found)


def has_class(text: str) -> bool:
    return bool(_CLASS.search(text))


def is_description(text: str) -> bool:
    """Whether the text says what someone is and not who, as in "male human cleric 3"."""
    rest = _QUALITIES.sub("", text, count=1)
    if not re.search(r"\w", rest):
        return text.lower().strip(" ,;") not in RACES
    return bool(_CLASS.match(rest) or SCORES.match(rest))


def take_class(draft: Draft, text: str, levelled: bool = False) -> str:
    """Takes a class, by preference one with a level, and blanks it out of the text."""
    two = _TWO_CLASSES.search(text)
    if two and "class" not in draft.texts and (not levelled or re.search("[0-9]", two[0])):
        take(draft, "class", two[0])
        return _blank(text, two)
    classes = list(_CLASS.finditer(text))
    choices = [one for one in classes if re.search("[0-9]", one[0])] + classes * (not levelled)
    if not choices or "class" in draft.texts:
        return text
    found = choices[0]
    name = (found["short"] or found["long"]).lower()
    level = found["a"] or found["b"] or found["c"] or found["d"] or ""
    take(draft, "class", f"{found['race'] or ''} {_SHORT_CLASSES.get(name, name)} {level}")
    return _blank(text, found)


def take_words(draft: Draft, text: str) -> None:
    """Takes what can be understood of some loose words. The rest go into the notes."""
    worn = []
    for clause in re.split(r"[;|\n]|\. ", text):
        said = " ".join(re.sub(r"\( *\)", "", clause).split()).strip(" ,:.-")
        if not re.search(r"\w", said):
            continue
        # "They will parley with a party that has no swords" gives neither a side nor a weapon.
        if len(unknown_words(draft, clause)) > _NAME_WORDS:
            draft.notes.append(said)
            continue
        worn.append(clause)
        if unread := [w for phrase in clause.split(",") for w in _take_phrase(draft, phrase)]:
            draft.notes.append(said)
            if not all(word.lower() in ("lawful", "neutral", "chaotic") for word in unread):
                draft.guess("notes", f"{quoted(' '.join(unread))} is kept only as a note")
    # Armor and shield count together, wherever each stands.
    equip(draft, replace(find_gear(", ".join(worn), draft.tables), weapons=[], missiles=[]))


def unknown_words(draft: Draft, text: str) -> list[str]:
    """The words of a text that are no keyword, class, gear or trait."""
    gear = find_gear(_CLASS.sub(" ", KEYWORD.sub(" ", text)), draft.tables)
    return [word for word in gear.unread if word.lower() not in draft.tables.trait_names]


def is_gear(draft: Draft, text: str) -> bool:
    return not find_gear(text, draft.tables).unread


def _take_phrase(draft: Draft, text: str) -> list[str]:
    if not unknown_words(draft, _HIRELING.sub("", f" {text}")):
        text = _take_hireling(draft, f" {text}")
    if not re.search(r"\b(?:the|a|an|to|for|from|if|no|not)\b", text, re.I):
        text = KEYWORD.sub(lambda found: _keyword(draft, found), text)
    if "count" not in draft.texts and (found := re.match(r"[\s:(]*[x×] ?([0-9]+)\b", text)):
        _count(draft, found[1])
        text = _blank(text, found)
    gear = find_gear(text, draft.tables)
    equip(draft, replace(gear, armor=None, shield=False))
    dice = re.search(rf"(?<![\w-]){DICE}(?! ?[a-z]p\b|\w)", gear.rest)
    if dice and "damage" not in draft.texts:
        take(draft, "damage", dice[0])
        draft.guess("damage", f"{quoted(dice[0])} read as its damage")
        gear.rest = _blank(gear.rest, dice)
    parts = re.split(r"[:()\[\].]|  ", gear.rest)
    rest = " ".join(part for part in parts if not _take_powers(draft, part.split()))
    return replace(gear, rest=rest).unread


def _keyword(draft: Draft, found: re.Match[str]) -> str:
    key = found.lastgroup or ""
    value = {"reserve": "reserve", "hidden": "yes", "player": "no"}.get(key, found[key])
    draft.texts["arrives" if key == "reserve" else key] = value
    if value.lower() == "pc":
        draft.texts["player"] = "yes"
    return " " * len(found[0])


def _take_powers(draft: Draft, words: list[str]) -> bool:
    """Only a phrase of nothing but traits and spells gives them: "no poison" is no poison."""
    tables, traits, spells, at = draft.tables, [], [], 0
    caster = re.search("magic-user|cleric", draft.texts.get("class", ""))
    if caster and words[1:] and words[0].lower() in ("spell", "spells"):
        at = 1
    while at < len(words):
        for end in range(min(at + _SPELL_WORDS, len(words)), at, -1):
            name = " ".join(words[at:end])
            if caster and tables.spell(name):
                if times := re.match(r"[x×] ?([0-9]{1,2})(?!\S)", " ".join(words[end : end + 2])):
                    name, end = f"{name} x{times[1]}", end + len(times[0].split())
                spells.append(name)
                break
            if spelling(name) in tables.trait_names:
                end += end < len(words) and words[end].isdecimal()
                traits.append(" ".join(words[at:end]))
                break
        else:
            return False
        at = end
    draft.traits += [RACES.get(trait.lower(), trait) for trait in traits]
    if spells:
        draft.texts["spells"] = ", ".join(filter(None, [draft.texts.get("spells"), *spells]))
    return True


def _name(draft: Draft, name: str) -> None:
    name = re.sub(r"^(?:[Aa]n?|[Tt]he(?:ir)?|[Hh]is|[Hh]er) (?=[a-z])", "", name.strip(" ,;:.|-"))
    found = draft.bestiary.find(name)
    if found and spelling(found.name) in (spelling(name), spelling(singular(name))):
        name = found.name
    elif name.isupper() and len(name) > 3:
        name = name.capitalize()
    draft.texts["name"] = name[:1].upper() + name[1:]


def take_title(draft: Draft, head: str) -> None:
    """Reads a head that punctuation sets apart, so that all of it is the name."""
    head = take_count(draft, head)
    apart = r"(?=[,(\[])|(?= - )| (?=(?:armed )?with (?![0-9]+ heads))"
    # "Ape, White" is one name, as an index gives it.
    indexed = re.fullmatch(r"[^,(]+, ([A-Z][a-z]+)", head)
    whole = draft.bestiary.find(head) or (indexed and unknown_words(draft, indexed[1]))
    name, *more = [head] if whole else re.split(apart, head, maxsplit=1)
    rest = take_class(draft, "".join(more))
    name = take_class(draft, name, levelled=True).strip() or draft.texts.get("class", "")
    _name(draft, name)
    take_words(draft, rest)


def take_shorthand(draft: Draft, head: str, figures: bool) -> None:
    """Reads "8 gob spear" or "Aldous F4 plate sword", where the name ends at a known word."""
    head = take_count(draft, re.sub(r"^an? (?=\w)", "", " ".join(head.split()), flags=re.I))
    words = head.split()
    starts = (" ".join(words[:n]) for n in range(min(len(words), _NAME_WORDS), 0, -1))
    known = next(filter(draft.bestiary.find, starts), "")
    head = known + take_class(draft, head[len(known) :], levelled=figures)
    hired = bool(_HIRELING.search(head))
    head = _take_hireling(draft, head)
    rest = find_gear(KEYWORD.sub(lambda found: " " * len(found[0]), head), draft.tables).rest
    rest = known + rest[len(known) :]
    run = re.search(r"[^\s,;:(]+(?: (?!with\b|and\b|in\b|armed\b)[^\s,;:(]+)*", rest)
    start, end = run.span() if run else (0, 0)
    while (last := head[start:end].rpartition(" "))[0] and end - start > len(known):
        race = last[2].lower() in RACES and "class" not in draft.texts
        if race or not (
            spelling(last[2]) in draft.tables.trait_names or re.fullmatch(DICE, last[2])
        ):
            break
        end = start + len(last[0])
    own = figures or "class" in draft.texts
    if not run or (head[:start].strip() and not draft.bestiary.search(head[start:end])):
        # Bill and Lance are names as well as weapons.
        first = re.match(r"[A-Z][a-z]+", head)
        start, end = (0, end if run else first.end()) if first else (start, end)
    name = head[start:end]
    if name:
        _name(draft, name)
    elif "class" in draft.texts:
        _stock_character(draft)
    if hired and not own and not draft.match():
        draft.monster = draft.bestiary.find("hireling")
    elif name and not own:
        _complete(draft, name)
    take_words(draft, f"{head[:start]}  {head[end:]}")


def _stock_character(draft: Draft) -> None:
    level = int(draft.texts.get("level", "1")[:4])
    stock = [
        one
        for one in draft.bestiary.monsters
        if one.sheet.character_class == draft.texts["class"] and not one.own
    ]
    draft.texts["name"] = draft.texts["class"].capitalize()
    if stock:
        draft.monster = min(stock, key=lambda one: abs(one.sheet.level - level))
        draft.texts["spells"] = show_spells(draft.monster.sheet.spells)


def _complete(draft: Draft, name: str) -> None:
    if draft.match():
        if not draft.bestiary.find(name):
            draft.guess("name", "the number is read as part of the name; a count goes first")
        return
    words = name.split()
    if len(words) > 4 or any(_STOPS.match(word) and word != "the" for word in words):
        return
    begun = re.fullmatch(r"(?=.*[^\W\d])[\w' -]{2,}", name)
    if begun and not is_gear(draft, name) and (found := draft.bestiary.search(name)):
        draft.monster, draft.texts["name"] = found[0], found[0].name
        draft.guess("name", f"{quoted(name)} read as {found[0].name}")
    elif kin := _kin(draft, words):
        draft.monster = kin
        draft.guess("name", f"has the figures of the bestiary's {kin.name}")


def _kin(draft: Draft, words: list[str]) -> Monster | None:
    """The entry that some of those words name, the longest and then the last."""
    for size in range(min(len(words), 4), 0, -1):
        for at in range(len(words) - size, -1, -1):
            if found := draft.bestiary.find(" ".join(words[at : at + size])):
                return found
    return None


def is_sentence(draft: Draft, head: str) -> bool:
    words = re.split(r"[,(]| (?:armed )?with ", head[-400:])[0].split()
    gear = find_gear(" ".join(words), draft.tables)
    armed = gear.weapons or gear.missiles or gear.ac is not None
    joining = ("the", "of", "at", "a", *(("in", "and", "or") if armed else ()))
    stops = [word for word in words[1:] if word.islower() and _STOPS.match(word)]
    # The last word of "bog thing" or "giant lemming" is no verb.
    if stops and stops[-1] == words[-1] and words[-1].endswith("ing"):
        stops.pop()
    return len(unknown_words(draft, " ".join(words))) > _NAME_WORDS or bool(
        set(stops) - set(joining)
    )


def subject(draft: Draft, sentences: str) -> str:
    """The likeliest "4 orcs" of the sentences that lead up to a stat line."""
    words = re.findall(r"[\w'+-]+|[,.:]", sentences[-400:])
    best, best_score, taken = " ".join(words[-2:]), 0, 0
    for at, word in enumerate(words):
        counted = bool(re.fullmatch(_NUMBER, word, re.I))
        before = counted or word.lower() in _ARTICLES
        proper = word.istitle() and at > 0 and words[at - 1].islower()
        if at < taken or not (before or proper or draft.bestiary.find(word)):
            continue
        start = end = at + before + (counted and words[at + 1 : at + 2] == ["of"])
        while end < min(len(words), start + 4) and words[end] not in ",.:":
            ends = _STOPS.match(words[end]) and not (words[end].endswith("ing") and end == start)
            if ends or re.fullmatch(_NUMBER, words[end], re.I):
                break
            end += 1
            if counted and singular(words[end - 1]) != words[end - 1]:
                break
        name = words[start:end]
        if not name or _MEASURES.fullmatch(name[0]) or is_gear(draft, " ".join(name)):
            continue
        taken = end
        score = 1 + counted + 2 * bool(_kin(draft, name)) + 3 * (end == len(words))
        if score >= best_score:
            best, best_score = " ".join([word] * counted + name), score
    return best
