"""The words of a line that say where, when and how many, and are no part of a name."""

import re

NUMBER_WORDS = {
    word: number
    for number, word in enumerate(
        re.findall(
            r"\w+",
            "one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
            "fifteen sixteen seventeen eighteen nineteen twenty",
        ),
        1,
    )
} | {"thirty": 30, "forty": 40, "fifty": 50, "sixty": 60, "dozen": 12, "pair": 2}
KEYWORDS = (
    "party",
    "foes",
    "reserve",
    "hidden",
    "arrives",
    "behind",
    "faction",
    "enemies",
    "neutral",
    "friendly",
    "hostile",
    "asleep",
    "items",
)
KEYWORD = re.compile(
    r"(?<![\w-])(?:(?P<side>party|pc|ally|foes?|enemy)"
    r"|(?:arrives? (?:in |on )?(?:round )?|(?:in |on )?round |r)(?P<arrives>[0-9]{1,4})"
    r"|(?:in )?(?P<reserve>reserves?|res)|(?P<hidden>hidden)"
    r"|(?:behind |@)(?P<position>[0-9]{1,4}(?:\.[0-9])?)\"?|(?P<player>npc)"
    r"|(?:level|lvl) ?(?P<level>[0-9]{1,3})"
    r"|(?P<morale>(?:light|heavy|armored) foot|fearless))(?![\w-])",
    re.I,
)
