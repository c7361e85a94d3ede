"""The party on one page: who marches where, with what, and how near the next level."""

from collections.abc import Callable

from odd_tracker.domain.campaign.state import CampaignState
from odd_tracker.domain.combatant import Combatant
from odd_tracker.domain.fields import show_character
from odd_tracker.domain.power import Save
from odd_tracker.domain.record import replace
from odd_tracker.domain.tables import Tables
from odd_tracker.report import words
from odd_tracker.report.documents.document import Block, Document, Heading, Items, Table, Text
from odd_tracker.report.expedition import party, phrases
from odd_tracker.report.log.phrases import LogLine

_SAVES: dict[Save, str] = {
    "poison": "Poison",
    "wands": "Wands",
    "stone": "Stone",
    "breath": "Breath",
    "spells": "Spells",
}


def party_document(
    state: CampaignState,
    tables: Tables,
    save: Callable[[Combatant, Save], int],
    players: bool = False,
) -> Document:
    """`save` gives the roll needed. The players get no notes, and no hireling's loyalty."""
    everyone = [one for one in state.in_order() if not (players and _is_secret(one))]
    living = [one for one in everyone if not state.lost(one.id)]
    blocks: list[Block] = [Text("Nobody is in the party.")]
    if living:
        rows = [(one, party.row(one, state, tables)) for one in living]
        figures = [
            (
                row.rank,
                row.name,
                row.title,
                row.hit_points,
                row.ac,
                row.move,
                _arms(one),
                row.experience,
            )
            for one, row in rows
        ]
        head = ("Rank", "Name", "Class", "Hit points", "AC", "Move", "Weapons", "Experience")
        saves = [(one.name, *(str(save(one, kind)) for kind in _SAVES)) for one in living]
        blocks = [
            Table(head, tuple(figures)),
            Table(("Saves on d20", *_SAVES.values()), tuple(saves)),
        ]
        if lines := [line for one, row in rows if (line := _particulars(one, row, players))]:
            blocks += [Heading("Spells and gear", minor=True), Items(tuple(lines))]
    if lost := [one for one in everyone if state.lost(one.id)]:
        told = [LogLine(f"{one.name}: {party.why_not_marching(one, state)}.") for one in lost]
        blocks += [Heading("The lost", minor=True), Items(tuple(told))]
    purse = phrases.coins(*state.treasure.purse)
    kept = [f"Purse: {purse}"] if purse else []
    kept += map(phrases.loot, state.treasure.things)
    carried = list(map(phrases.loot, state.loot.values()))
    for title, texts in (("Treasure at home", kept), ("Loot carried", carried)):
        if texts:
            blocks += [Heading(title, minor=True), Items(tuple(map(LogLine, texts)))]
    clock = state.clock
    when = f"day {clock.day:,}" + (f", turn {clock.turn:,}" if clock.away else "")
    reader = "for the players" if players else "the referee's copy"
    subtitle = words.dotted("The party sheet", when if clock.expedition else "", reader)
    return Document(state.name, subtitle, tuple(blocks), compact=True)


def _is_secret(one: Combatant) -> bool:
    return one.status.hidden or bool(one.sheet.disguise)


def _arms(one: Combatant) -> str:
    return ", ".join(arm.label for arm in (*(one.weapons or (one.weapon,)), *one.missiles))


def _particulars(one: Combatant, row: party.Row, players: bool) -> LogLine | None:
    sheet = replace(one.sheet, loyalty=None, notes="") if players else one.sheet
    text = words.dotted(
        f"spells left: {row.spells}" if row.spells else "",
        f"carries {row.carries}" if row.carries else "",
        row.effects,
        *show_character(sheet),
        " ".join(sheet.notes.split()),
    )
    return LogLine(f"{one.name}: {text}") if text else None
