"""A campaign's log as a document, with what its fights' own files add to it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import chain
from pathlib import Path

from odd_tracker.domain.campaign.result import FightResult
from odd_tracker.domain.campaign.state import Overcome
from odd_tracker.domain.record import replace
from odd_tracker.model import reports
from odd_tracker.model.campaign import Campaign
from odd_tracker.model.encounter import Encounter
from odd_tracker.model.workspace import Workspace
from odd_tracker.report.documents.document import Document
from odd_tracker.report.expedition.evening import evening_log
from odd_tracker.report.players import Screen
from odd_tracker.report.players.view import UNSEEN
from odd_tracker.rules.expedition.results import result_of
from odd_tracker.storage.encounter_file import decode_present
from odd_tracker.storage.files import Unreadable, read_file
from odd_tracker.storage.listings import EncounterFolder


class FightFiles:
    """Finds fights by their ids, and changes none. It reads nothing until one is wanted."""

    def __init__(
        self, workspace: Workspace, beside: Path | None = None, shown: Sequence[Encounter] = ()
    ) -> None:
        """`beside` is a campaign's file, wherever it is. Those `shown` are ahead of their files."""
        self._workspace, self._beside = workspace, beside
        self._shown = {one.id: one for one in shown}

    @cached_property
    def _paths(self) -> dict[str, Path]:
        library = self._workspace.library.folder
        folders = {library}
        if self._beside:
            home = self._beside.absolute().parent
            folders |= {home, home.parent / library.name}
        paths = {path for folder in folders for path in EncounterFolder(folder).paths()}
        found = []
        for path in paths | {*self._workspace.recent_files()}:
            with suppress(OSError, Unreadable):
                if path.is_file():
                    fight, _ = decode_present(read_file(path), path)
                    found.append((path.stat().st_mtime, path, fight))
        # Of two copies of one fight, the later.
        return {fight: path for _, path, fight in sorted(found)}

    def _opened(self, fight: str) -> Encounter | None:
        if fight in self._shown:
            return self._shown[fight]
        with suppress(Unreadable):
            if path := self._paths.get(fight):
                return Encounter.open(path, saving=False)
        return None

    def log(self, fight: str, players: bool) -> Document | None:
        if (encounter := self._opened(fight)) is None:
            return None
        if (visit := encounter.state.visit) and visit.rehearsal:
            return Document(encounter.title, "", ())  # it never happened
        return reports.log_document(encounter, None, players)

    def as_seen(self, fight: str, result: FightResult) -> FightResult | None:
        encounter = self._opened(fight) if result.overcome or result.fled else None
        if encounter is None or result_of(encounter.state, encounter.tables) != result:
            return None
        state = encounter.state
        view = Screen(state).view()
        known = {}
        for who, one in state.combatants.items():
            look = view.sheet(who)
            known[who] = replace(one, sheet=replace(one.sheet, kind=look.kind or look.name))
        seen = result_of(replace(state, combatants=known), encounter.tables)
        return replace(result, overcome=_by_look(seen.overcome), fled=_by_look(seen.fled))


def _by_look(kinds: Iterable[Overcome]) -> tuple[Overcome, ...]:
    """Those who look alike are counted together, whatever their hit dice."""
    counts: Counter[str] = Counter()
    first: dict[str, Overcome] = {}
    for one in kinds:
        if one.name != UNSEEN:
            counts[one.name] += one.count
            first.setdefault(one.name, one)
    return tuple(replace(first[name], count=count) for name, count in counts.items())


def evening_document(
    campaign: Campaign,
    fights: FightFiles,
    players: bool = False,
    full: bool = False,
    everything: bool = False,
) -> Document:
    """From the latest setting out, unless `everything`. `full` tells the fights round by round."""
    first = 0 if everything else campaign.since_setting_out()
    entries = list(chain.from_iterable(campaign.between(first, campaign.cursor)))
    return evening_log(campaign.state_at(first), entries, campaign.state, fights, players, full)
