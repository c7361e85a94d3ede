"""What one typed line of combatants would add, shown before Enter."""

import re

from odd_tracker.model.preview import Preview
from odd_tracker.report.words import capital

Line = tuple[str, str]  # its text and its tone


def problems_of_line(preview: Preview) -> list[str]:
    return [re.sub("^Line 1[,:] ", "", problem) for problem in preview.problems]


def guessed(preview: Preview) -> str:
    """Every guess as a sentence; empty if there is none."""
    rows = range(len(preview.recruits))
    return " ".join(f"{capital(text)}." for row in rows for text in preview.guesses(row).values())


def foreseen(preview: Preview) -> list[Line]:
    """What one typed line would add, what was guessed of it, and what is wrong with it."""
    lines = [(f"✗ {problem}", "bad") for problem in problems_of_line(preview)]
    for row in range(len(preview.recruits)):
        lines.append((preview.summary(row), "text"))
        lines += [(f"    {text}", "text") for text in preview.more(row)]
        lines += [(f"    ? {guess}", "warning") for guess in preview.guesses(row).values()]
    return lines + [(f"? {remark}", "warning") for remark in preview.remarks]
