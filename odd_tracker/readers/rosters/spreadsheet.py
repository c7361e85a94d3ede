"""Rosters as rows under a header: CSV, TSV, pasted cells and tables drawn with bars."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from odd_tracker.domain.fields import CHARACTER_FIELDS
from odd_tracker.domain.record import Refusal, quoted
from odd_tracker.domain.recruit import Guess, Recruit
from odd_tracker.domain.tables import spelling
from odd_tracker.readers.rosters.columns import TITLES, show_columns
from odd_tracker.readers.rosters.draft import Roster
from odd_tracker.readers.rosters.values import take_all

_ALSO = {
    "name": "monster creature combatant character npc monstername charactername creaturename",
    "side": "team",
    "count": "qty quantity number no num amount howmany n",
    "player": "pc isplayer",
    "class": "characterclass classlevel",
    "level": "lvl lv lev",
    "hd": "hitdie",
    "hp": "hits maxhp hpmax hitpoint health",
    "ac": "armourclass armor armour dac descendingac",
    "aac": "aac ascendingac ascendingarmorclass",
    "move": "mv movement speed moverate movementrate moveininches movein",
    "weapon": "melee meleeweapon arms",
    "missile": "ranged rangedweapon missileweapon",
    "attacks": "attacks attack atk att at noofattacks",
    "gear": "gear equipment",
    "damage": "dmg dam damageattack",
    "morale": "ml mor trooptype",
    "traits": "trait",
    "special": "special specials abilities specialabilities powers specialattacks",
    "race": "race",
    "cha": "chr",
    "modifiers": "modifier mods bonuses",
    "items": "item",
    "enemies": "enemyfactions",
    "asleep": "sleeping",
    "position": "pos behind",
    "arrives": "arrival arrivesround",
    "notes": "note comment comments remarks description",
    "magic armor": "magicarmour",
}
_HEADERS = {name: key for key, names in _ALSO.items() for name in names.split()}
_HEADERS |= {spelling(name): key for key, title in TITLES.items() for name in (key, title)}
_ESSENTIAL = ("hd", "ac", "move", "weapon")
# Release 1 wrote none of these.
_IN_EVERY_EXPORT = TITLES.keys() - {
    "items",
    "faction",
    "stance",
    "enemies",
    "asleep",
    *CHARACTER_FIELDS,
}
_GAPS = "  "  # columns lined up with spaces
_SEPARATORS = (",", "\t", ";", "|", _GAPS)
_TITLE_LINES = 50
_FORMULA = re.compile(r"'*\s*[=+\-@＝＋－＠]|'*[\t\r]")


class Header(NamedTuple):
    line: int
    separator: str
    titles: list[str]
    columns: list[str]  # "" where the title is unknown


def column_of(title: str) -> str:
    bare = re.sub(r"[(\[].*", "", title[:100])
    return "count" if title == "#" else _HEADERS.get(spelling(bare), "")


def _cells(line: str, separator: str) -> list[str]:
    if separator == _GAPS:
        return re.split(r" {2,}", line.strip())
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])


def find_header(lines: list[str]) -> Header | None:
    for number, line in enumerate(lines[:_TITLE_LINES]):
        found = []
        for separator in _SEPARATORS:
            titles = [cell.strip() for cell in _cells(line, separator)]
            found.append(Header(number, separator, titles, [column_of(t) for t in titles]))
        best = max(found, key=lambda header: len(set(header.columns) - {""}))
        known = set(best.columns) - {""}
        alone = [spelling(title) for title in best.titles if title] == ["name"]
        if len(known) >= (2 if "name" in known else 3) or alone:
            return best
    return None


def _rows(lines: list[str], header: Header) -> Iterator[tuple[int, list[str] | None]]:
    """Each row and its line number. A quote that never closes spoils its own row only."""
    at = header.line + 1
    while at < len(lines):
        if header.separator == _GAPS or '"' not in lines[at]:
            yield at + 1, _cells(lines[at], header.separator)
            at += 1
            continue
        ahead = (lines[n] + "\n" for n in range(at, min(at + _TITLE_LINES * 4, len(lines))))
        reader = csv.reader(ahead, delimiter=header.separator, skipinitialspace=True, strict=True)
        try:
            yield at + 1, next(reader)
            at += reader.line_num
        except csv.Error:
            closed = lines[at].count('"') % 2 == 0
            yield at + 1, _cells(lines[at], header.separator) if closed else None
            at += 1


def read_rows(lines: list[str], header: Header, roster: Roster) -> None:
    rows = list(_rows(lines, header))
    columns = _settled(header, [cells for _, cells in rows if cells], roster)
    if "name" not in columns:
        roster.problems.append(f"Line {header.line + 1}: the header has no name column.")
        return
    exported = set(columns) >= _IN_EVERY_EXPORT
    above = [line for line in lines[: header.line] if spelling(line) not in ("", "sep")]
    if above:
        roster.marks.append(Guess(f"Took {quoted(' '.join(above))} above the header for a title."))
    for number, cells in rows:
        if cells is not None:
            cells = [_unguarded(cell.strip()) for cell in cells]
            if not "".join(cells).strip("-:= ") or cells == header.titles:
                continue
            if spelling(next(filter(None, cells))) in ("total", "totals", "sum") and not exported:
                roster.marks.append(Guess(f"Left out line {number} as a row of totals."))
                continue
        with roster.entry(f"Line {number}") as draft:
            if cells is None:
                raise Refusal(f"A quotation mark is never closed in {quoted(lines[number - 1])}.")
            row = list(zip(columns, header.titles, cells, strict=False))
            draft.texts["name"] = next((cell for key, _, cell in row if key == "name"), "")
            if any(cells[len(columns) :]):
                raise Refusal(
                    f"It has {len(cells)} cells, and the header {len(columns)}. "
                    "Put quotation marks round a cell that holds the separator."
                )
            if header.separator == _GAPS and len(cells) < len(columns):
                raise Refusal("It has fewer cells than the header. Put a dash in each empty one.")
            draft.whole = exported and all(cell for key, _, cell in row if key in _ESSENTIAL)
            take_all(draft, [(key, cell) for key, _, cell in row if key])
            draft.notes += [
                f"{title}: {cell}"
                for key, title, cell in row
                if title and not key and cell.strip("-")
            ]


def _settled(header: Header, rows: list[list[str]], roster: Roster) -> list[str]:
    """The columns, less those that repeat another or only look like a count."""
    columns = list(header.columns)
    titles = [spelling(title) for title in header.titles]
    if "name" not in columns and "type" in titles:
        columns[titles.index("type")] = "name"
    # The tracker's own spelling wins where two titles mean the same.
    order = sorted(range(len(columns)), key=lambda at: header.titles[at].lower() != columns[at])
    seen = set()
    for at in order:
        if columns[at] == "count" and spelling(header.titles[at]) in ("", "no", "number", "n"):
            cells = [row[at].strip() for row in rows if at < len(row) and row[at].strip()]
            numbering = len(cells) > 2 and cells == [str(n + 1) for n in range(len(cells))]
            listing = any(spelling(title).startswith(("lair", "treas")) for title in header.titles)
            if numbering or listing:
                columns[at] = ""
        if columns[at] in seen:
            columns[at] = ""
        seen.add(columns[at])
    others = [quoted(t) for t, key in zip(header.titles, columns, strict=True) if t and not key]
    if others:
        roster.marks.append(Guess(f"Columns kept only as notes: {', '.join(others[:20])}."))
    return columns


def _unguarded(cell: str) -> str:
    if found := re.fullmatch(r'="([^"]*)"', cell):
        return found[1]
    if cell.startswith("'") and (_FORMULA.match(cell) or re.fullmatch(r"'[0-9][-0-9/+]*", cell)):
        return cell[1:]
    return cell


def write_rows(recruits: Iterable[Recruit]) -> str:
    """CSV that reads back the same, and in which a spreadsheet finds no formula."""
    out = io.StringIO()
    writer = csv.writer(out)
    writer.writerow(TITLES)
    for recruit in recruits:
        texts, sheet = show_columns(recruit), recruit.sheet
        # Said outright, or the reader would take them for feet and ascending armor class.
        texts["move"] += '"' if sheet.move >= 50 else ""
        texts["ac"] += " descending" if sheet.ac > 10 else ""
        writer.writerow("'" + text if _FORMULA.match(text) else text for text in texts.values())
    return out.getvalue()
