"""The journal as documents: the log of some rounds, and a post of the last for a forum."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import Literal, cast

from odd_tracker.domain import facts
from odd_tracker.domain.fields import show_spells
from odd_tracker.domain.journal import Entry, apply, walk
from odd_tracker.domain.record import Refusal
from odd_tracker.domain.sheet import Sheet
from odd_tracker.domain.state import State, Step
from odd_tracker.report import words
from odd_tracker.report.board.diagram import Diagram
from odd_tracker.report.documents import account
from odd_tracker.report.documents.document import (
    Block,
    Document,
    Heading,
    Items,
    Picture,
    Quote,
    Text,
)
from odd_tracker.report.documents.standing import Ranges, sections, standing_tables, standings
from odd_tracker.report.documents.told import OUTCOME, Told, ToldRound
from odd_tracker.report.log.entries import describe
from odd_tracker.report.log.headings import ROUND_END, heading_of
from odd_tracker.report.log.phrases import LogLine
from odd_tracker.report.players import Screen
from odd_tracker.report.progress import paced

# Of the prep, only these are part of the story; the roster shows what came of the rest.
_OPENING = (
    facts.Surprise,
    facts.Distance,
    facts.Reaction,
    facts.Noted,
    facts.Worked,
    facts.Resolved,
)
# These only set up what a later line tells, unless they are rulings.
_PLANS = (facts.Declared, facts.Planned, facts.Aimed, facts.Changed)
_MISSES = ("miss", "wasted")
_ENTRIES_AT_ONCE = 2000

PostStyle = Literal["full", "short", "short with dice"]
Draw = Callable[[State, Screen | None], Diagram]


def last_round(entries: Sequence[Entry]) -> int:
    """The last in which anything was played. Notes and orders before initiative begin none."""
    for entry in reversed(entries):
        begun = entry.step > Step.INITIATIVE or isinstance(
            entry.fact, facts.Initiative | facts.Chased
        )
        if entry.fact and begun:
            return entry.round
    return 0


def rules_in_use(state: State) -> str:
    dice = "Chainmail 2d6" if state.options.attack == "chainmail" else "d20 matrices"
    return words.dotted(f"{state.options.scale} scale", dice)


class Chronicle:
    """A fight's journal, read for the referee or through the screen."""

    def __init__(
        self,
        start: State,
        entries: Sequence[Entry],
        players: bool,
        ranges: Ranges,
        ranked: Callable[[State], State],
    ) -> None:
        """`ranked` marks those who stand in the second rank."""
        self._ranked = ranked
        self._start, self._entries, self._ranges = start, entries, ranges
        self._now = _after(start, entries)
        self._screen = Screen(self._now) if players else None
        self._last = last_round(entries)

    def log(
        self,
        rounds: tuple[int, int] | None,
        brief: bool = False,
        worth: int = 0,
        draw: Draw | None = None,
    ) -> Document:
        """`worth` is the experience for the foes overcome. `draw` adds each round's board."""
        first, last = rounds or (0, self._last)
        if rounds:
            self._check(first, last)
        blocks: list[Block] = []
        for one in self._rounds(first, last):
            title = f"Round {one.number}" if one.number else words.step_name(Step.PREP)
            blocks += [Heading(title), *_story(one, brief)]
            if one.number:
                blocks.append(Heading(self._moment(one), minor=True))
            if draw and (board := draw(one.unfiltered, self._screen)).columns:
                blocks.append(Picture(board))
            blocks += [*standing_tables(one.after, self._ranges), *self._outcome(one, worth)]
        span = f"Round {last}" if max(first, 1) == last else f"Rounds {max(first, 1)}–{last}"
        return self._document(span if last else "Not yet begun", blocks)

    def post(self, style: PostStyle = "full", number: int | None = None) -> Document:
        """Of that round, or of the last. The first round's tells what led up to it, too."""
        number = (self._last or 1) if number is None else number
        self._check(number, number)
        *prep, one = self._rounds(0 if number == 1 else number, number)
        one = one._replace(told=[told for part in (*prep, one) for told in part.told])
        if style == "full":
            return self._document(f"Round {number}", self._full_post(one))
        title = self._seen(self._now).setup.title
        subtitle = words.dotted(f"Round {number}", "" if self._screen else "the referee's copy")
        return Document(title, subtitle, tuple(self._short_post(one, style != "short")))

    def _full_post(self, one: ToldRound) -> list[Block]:
        blocks = list(_story(one, brief=False))
        for section in sections(one.after):
            rows = [
                LogLine(f"{row.name}: {words.dotted(_hp(row.hit_points), row.state)}")
                for row in standings(one.after, section, self._ranges)
            ]
            title = section.long_title(bool(self._screen))
            blocks += [Heading(title), Items(tuple(rows)) if rows else Text("None.")]
        blocks += self._outcome(one, 0)
        if due := self._orders_due(one):
            title, *lines = due
            blocks += [Heading(title), Items(tuple(map(LogLine, lines)))]
        return blocks

    def _short_post(self, one: ToldRound, dice: bool) -> Iterator[Block]:
        yield from account.story(one.told, one.after, dice)
        yield from account.how_they_stand(one.after, one.before, bool(self._screen))
        if due := self._orders_due(one):
            title, *lines = due
            joint = ". From" if self._unfinished(one.number) else ":"
            yield Text(f"{title}{joint} {' '.join(lines)}")

    def _check(self, first: int, last: int) -> None:
        if first > last:
            raise Refusal(f"Rounds {first}-{last} run backward: give the earlier round first.")
        if not self._last:
            raise Refusal("No round has been played yet.")
        if first < 1 or last > self._last:
            played = "only round 1" if self._last == 1 else f"rounds 1 to {self._last}"
            missing = first if first < 1 or first > self._last else last
            raise Refusal(f"There is no round {missing}: this fight has {played}.")

    def _seen(self, state: State) -> State:
        return self._screen.state(state) if self._screen else state

    def _document(self, span: str, blocks: list[Block]) -> Document:
        reader = "for the players" if self._screen else "the referee's copy"
        subtitle = words.dotted(span, rules_in_use(self._now), reader)
        return Document(self._seen(self._now).setup.title, subtitle, tuple(blocks))

    def _rounds(self, first: int, last: int) -> Iterator[ToldRound]:
        """What is done after the last round played, such as a closing note, counts with it."""
        by_round: dict[int, list[Entry]] = {}
        for entry in self._entries:
            by_round.setdefault(min(entry.round, self._last), []).append(entry)
        state = self._start
        for number in paced(range(last + 1), "Reading the rounds"):
            entries = by_round.get(number, [])
            after = _after(state, entries)
            if number >= first:
                told = list(self._told(state, entries, number))
                yield ToldRound(
                    number, told, self._seen(state), self._seen(self._ranked(after)), after
                )
            state = after

    def _told(self, before: State, entries: list[Entry], number: int) -> Iterator[Told]:
        word = self._screen.describe if self._screen else describe
        explained: set[tuple[int, int]] = set()
        endings = [entry for entry in entries if isinstance(entry.fact, facts.Ended)]
        ending = endings[-1] if endings and number == self._last and self._over else None
        heading = ""
        for entry, state in walk(before, paced(entries)):
            fact = entry.fact
            if fact is None or (entry.round == 0 and not isinstance(fact, _OPENING)):
                continue
            explain = None
            if isinstance(fact, facts.Attacked) and fact.attack.first_blow:
                pair = (fact.attack.striker, fact.attack.target)
                explain = pair not in explained
                explained.add(pair)
            if entry is ending:
                heading = OUTCOME
            elif number and heading != OUTCOME:
                heading = ROUND_END if entry.round > number else heading_of(entry, state, heading)
            told = word(entry, state, explain)
            told = [line for line in told if line.ruling or not isinstance(fact, _PLANS)]
            if told and self._screen:
                fact, state = self._screen.fact(fact, state)
            if told and fact:
                yield Told(heading, fact, told, _sheets(fact, state))

    @property
    def _over(self) -> bool:
        return self._now.progress.outcome is not None

    def _unfinished(self, number: int) -> bool:
        progress = self._now.progress
        return number == progress.round and not self._over and progress.stage != "chase"

    def _moment(self, one: ToldRound) -> str:
        return (
            f"So far in round {one.number}"
            if self._unfinished(one.number)
            else f"After round {one.number}"
        )

    def _outcome(self, one: ToldRound, worth: int) -> list[Block]:
        outcome = self._now.progress.outcome
        if outcome is None or one.number != self._last:
            return []
        closing = [told for told in one.told if told.heading == OUTCOME]
        how, rounds = self._now.progress.how, words.counted(one.number, "round")
        text = f"{words.outcome(outcome, how)} after {rounds}."
        found = [LogLine(text, ruling=self._now.progress.called)]
        for section in sections(one.after):
            everyone = [member for group in section.groups for member in group]
            for fate in ("slain", "down", "fled", "captured"):
                if who := [member.id for member in everyone if member.status.fate == fate]:
                    lost = words.names(one.after, who, most=40)
                    found.append(LogLine(f"{section.name} {fate}: {lost}."))
            if who := [member.id for member in everyone if member.present and not member.able]:
                helpless = words.names(one.after, who, most=40)
                found.append(LogLine(f"{section.name} helpless: {helpless}."))
        if worth and not self._screen:
            found.append(LogLine(f"The foes overcome are worth {worth:,} experience."))
        rest = [told for told in closing if not isinstance(told.fact, facts.Ended)]
        return [Heading(OUTCOME), Items(tuple(found)), *_blocks(rest, brief=False)]

    def _orders_due(self, told: ToldRound) -> list[str]:
        """A title and its lines, or nothing."""
        state = told.after
        due = [one for one in state.in_order() if one.sheet.player and one.able]
        if not due or self._over or told.number != self._last:
            return []
        progress = self._now.progress
        title = f"Orders due for round {self._last + 1}"
        if self._unfinished(self._last):
            step = words.step_name(progress.step, progress.first).lower()
            title = f"Orders due: round {self._last} has reached step {progress.step:d}, {step}"
        found = [f"{words.names(state, [one.id for one in due], most=40)}."]
        found += [
            f"{one.name} can still cast {show_spells(one.spells_left)}."
            for one in due
            if one.spells_left
        ]
        return [title, *found]


def _after(state: State, entries: Sequence[Entry]) -> State:
    """As `apply`, which would keep a window waiting on a long fight."""
    for start in paced(range(0, len(entries), _ENTRIES_AT_ONCE)):
        state = apply(state, *entries[start : start + _ENTRIES_AT_ONCE])
    return state


def _hp(hit_points: str) -> str:
    return f"{hit_points} hp" if hit_points else ""


def _sheets(fact: facts.Fact, state: State) -> dict[int, Sheet]:
    named: list[int] = []
    if isinstance(fact, facts.Attacked):
        named = [fact.attack.striker, fact.attack.target]
    elif isinstance(fact, facts.Moved):
        named = [who for move in fact.moves for who in (move.who, move.toward, *move.foes) if who]
    return {who: state.sheet(who) for who in named}


def _story(one: ToldRound, brief: bool) -> Iterator[Block]:
    for heading, told in groupby(one.told, lambda told: told.heading):
        if heading != OUTCOME and (blocks := _blocks(list(told), brief)):
            yield from [Heading(heading, minor=True), *blocks] if heading else blocks


def _blocks(told: list[Told], brief: bool) -> list[Block]:
    """A brief log has no dice and no orders, and only counts the misses."""
    parts: list[LogLine | Quote] = []
    misses = 0
    for _, fact, found, _ in told:
        if isinstance(fact, facts.Noted):
            parts.append(Quote(fact.text, fact.secret))
        elif not brief:
            parts += found
        elif isinstance(fact, facts.Attacked) and fact.result in _MISSES and not found[0].ruling:
            misses += fact.result == "miss"
        elif not isinstance(fact, facts.Ordered | facts.Passed):
            parts += [line._replace(detail="") for line in found]
    if misses:
        parts.append(LogLine(f"{words.counted(misses, 'miss')}."))
    blocks: list[Block] = []
    for quoted, run in groupby(parts, lambda part: isinstance(part, Quote)):
        if quoted:
            blocks += cast(Iterator[Quote], run)
        else:
            blocks.append(Items(tuple(cast(Iterator[LogLine], run))))
    return blocks
