"""Reads text from the outside in: blocks, then sentences, then runs of fields and their names."""

import re
from functools import lru_cache
from itertools import chain, islice
from random import Random

from odd_tracker.domain import limits
from odd_tracker.domain.fields import side_headed
from odd_tracker.domain.record import quoted
from odd_tracker.readers.rosters import english
from odd_tracker.readers.rosters.blocks import Block, begins_with_field, find_blocks
from odd_tracker.readers.rosters.cast import Cast
from odd_tracker.readers.rosters.classes import has_level, is_description
from odd_tracker.readers.rosters.draft import Roster, check_entries
from odd_tracker.readers.rosters.labels import FIGURES, figures_of, find_labels
from odd_tracker.readers.rosters.mentions import Mention, owner
from odd_tracker.readers.rosters.presence import is_present
from odd_tracker.readers.rosters.sentences import Run, find_runs, split_sentences
from odd_tracker.readers.rosters.shorthand import LONGEST, Group, split_groups
from odd_tracker.readers.rosters.stat_line import StatLine
from odd_tracker.readers.rosters.titles import (
    LISTING,
    Heading,
    Sentence,
    after_topic,
    find_heading,
    is_caption,
    is_front_matter,
    is_place,
    is_short_name,
    is_title,
    without_caption,
)

# Before a figure, these mark a printed stat line.
_PRINTED = re.compile(
    r"[|\[]|(?<!faction)(?<!enemies)(?<!stance)(?<!items)(?<!spells)(?<!modifiers):"
    r"|\((?![x+]?[0-9d+-]+\))",
    re.I,
)
_HEADLESS_CELLS = re.compile(r"[\t,;](?=[0-9,;\t])")
_OWN_LINE = re.compile(r"(?:faction|enemies|stance|items|modifiers):", re.I)
_NEXT_TOPIC = re.compile(r" [A-Z][a-z]+:.*")
_MOST_NOTES = 100  # sentences
_MOST_WAITING = 1_000
_SAMPLE = 300  # lines


class _Reader:
    def __init__(self, roster: Roster, room: bool) -> None:
        self.roster, self.bestiary, self.room = roster, roster.bestiary, room
        self.cast = Cast(roster, room)
        self.groups = lru_cache(maxsize=2048)(self._groups)
        self.last: StatLine | None = None  # later fields and abilities may be its own
        self.last_block: Block | None = None
        self.in_prose = False  # it stood in a sentence, so the text around it is the room's
        self.headed = False  # it is a stat block, so the text below it describes it
        self.waiting: list[Sentence] = []  # without figures; one may be the next one's heading

    # Quick add

    def _groups(self, text: str) -> list[Group]:
        """The groups of a line in the grammar of quick add, or none if it is in another."""
        text = text.removesuffix(".")
        if len(text) > LONGEST or "|" in text or len(split_sentences(text)) > 1:
            return []
        figures = [label.end for label in find_labels(text) if label.value]
        if figures and _PRINTED.search(text, 0, figures[-1]):
            return []
        groups = split_groups(text, self.roster.draft())
        return [] if any("label" in one.kinds or one.is_prose for one in groups) else groups

    def is_typed(self, text: str) -> bool:
        groups = self.groups(text)
        return bool(groups) and groups[0].is_someone

    def _take_groups(self, sentence: Sentence, groups: list[Group]) -> None:
        printed = any(group.kinds >= {"hd", "ac"} for group in groups)
        for group in groups:
            line = StatLine(sentence.number, group=group, figures=group.kinds & {*FIGURES, "class"})
            line.plain = group.is_led_by_name or not group.kinds >= {"hd", "ac"}
            if printed and not (group.has_figures or group.is_counted):
                said = f"took {quoted(group.name)} for a combatant apart, though it has no figures"
                line.guesses.append(("name", said))
            self._begin(line, sentence)

    # Blocks and sentences

    def read(self, block: Block, only: bool) -> None:
        """`only` says that the text has no other block, so that this one is meant as somebody."""
        may_be_side = len(block.text) < 20 and not (self.room or block.figures)
        if may_be_side and (side := side_headed(block.text)):
            self.settle()
            self.cast.side, self.last = side, None
            return
        texts = split_sentences(block.text)
        for at, text in enumerate(texts):
            self._read_sentence(Sentence(text, block, not at, len(texts) == 1), only)
        if len(self.waiting) > _MOST_WAITING:
            self.settle()

    def _read_sentence(self, sentence: Sentence, only: bool) -> None:
        if listing := LISTING.match(sentence.text):
            sentence.text, sentence.listed = sentence.text[listing.end() :], True
            if not figures_of(find_labels(sentence.text)):
                sentence.text = _NEXT_TOPIC.sub("", sentence.text)
        text = sentence.text
        figured = sentence.alone and any(one.value for one in find_labels(text))
        groups = self.groups(text) if figured else []
        if groups and self._is_quick_add(sentence, groups, only):
            self.settle()
            self._take_groups(sentence, groups)
            return
        runs, tail = find_runs(text)
        if self.last and _OWN_LINE.match(text) and not runs:
            self.last.loose.append(text)
            return
        taken: list[bool] = []
        for run in runs:
            # A sentence that describes a stat block's monster does so to its end.
            if taken == [False] and self.headed:
                break
            taken.append(self._take_run(sentence, run, first=not taken))
        if not any(taken):
            self.waiting.append(sentence)
        elif self.last and taken[-1]:
            self.in_prose |= runs[-1].bracketed and bool(re.match(",? [a-z]+ [a-z]", tail))
            self.cast.take_tail(self.last, tail, sentence, keep=not self.in_prose)

    def _is_quick_add(self, sentence: Sentence, groups: list[Group], only: bool) -> bool:
        """A line without figures waits, for it may be the heading of a stat block."""
        first = groups[0]
        if not any(one.kinds & FIGURES for one in groups) or not (first.name or first.own):
            return False
        if begins_with_field(sentence.text, find_labels(sentence.text)):
            classed = "class" in first.kinds and first.name[:1].isupper()
            return bool(first.name) and (only or classed or not (self.waiting or self.last))
        return bool(first.name) or not self.waiting

    # Runs of fields

    def _take_run(self, sentence: Sentence, run: Run, first: bool) -> bool:
        lead = re.sub(r"^[\s,;.|)]*(?:and |plus |[&/+] )?", "", run.lead)
        if not first and self.last:
            lead = self.cast.take_arms(self.last, lead)
        label, labelled, rest = lead.partition(":")
        if captioned := bool(labelled) and is_caption(label):
            lead = rest.lstrip()
        inside = run.inside.strip(" ,;")
        worded = bool(re.search(r"[^\W\d_]", lead))
        if self._names_itself(inside, worded):
            lead, run.inside, worded = inside, "", True
            run.bracketed = False
        levelled = captioned and lead[:1].isdigit() and has_level(lead)
        if not worded or (self.waiting and (levelled or is_description(lead.strip(" ,;:([")))):
            run.inside += f", {lead}" if worded else ""
            return self._take_nameless(sentence, run)
        apart = run.bracketed or bool(re.search(r"(?:[:(\[|]| -) ?$", lead))
        colon = lead.rstrip().endswith(":")
        title = after_topic(lead.strip(" ,;:|([-"), self.bestiary)
        titled = is_title(title.replace(":", ",", 1), self.bestiary, colon)
        titled = titled and not (is_place(title) and self.waiting)
        if titled and self._is_thing(run, title):
            return False
        if titled and self._is_weak(run, title, colon):
            return self._take_stray(sentence, run)
        if titled and not re.match("(?:[Aa]n?|[Tt]he) [a-z].*, [A-Z]", title):
            alone = first and not (colon or ":" in lead or (self.waiting and not self.room))
            self.settle(sentence)
            line = StatLine(sentence.number, title, apart or "," in title or "(" in title)
            person = "class" in run.figures or has_level(title)
            line.plain = is_short_name(line.name) and (alone or person or line.is_counted)
            self._begin(line, sentence, run, in_prose=run.bracketed and not sentence.opens)
            return True
        return self._take_from_sentence(sentence, run, lead)

    def _names_itself(self, inside: str, worded: bool) -> bool:
        """As in "[Sergeant: HD 2]", and "their masters (3 ogres, HD 4)"."""
        if not re.search(r"[^\W\d]{3}", inside) or is_description(inside):
            return False
        if not worded:
            return not self.waiting or inside.endswith(":")
        groups = self.groups(inside.rstrip(":"))
        return len(groups) == 1 and groups[0].is_counted and groups[0].is_someone

    def _is_thing(self, run: Run, title: str) -> bool:
        """A door may have hit points, and is no combatant for all that."""
        thing = english.stem(title.rpartition(" ")[2]) in english.THINGS - english.LIKENESSES
        return self.room and thing and not run.figures & {"hd", "class"}

    def _is_weak(self, run: Run, title: str, colon: bool) -> bool:
        """One figure, or none, makes a stat line only of a known name."""
        if len(run.figures) > 1 or has_level(title) or self.is_typed(title):
            return False
        if not run.figures:
            return not colon or bool(self.last and self.headed)
        described = bool(self.last) and (self.headed or run.labels[0].trailing)
        return described or not (colon or run.bracketed or run.labels[0].first)

    def _take_nameless(self, sentence: Sentence, run: Run) -> bool:
        last = self.last
        renamed = run.labels[0].column == "name"
        # As in "XP: 6 HD 800", one figure within another field begins nobody.
        first = run.labels[0]
        begins = (first.value is not None and not first.trailing) or len(run.figures) > 1
        again = renamed or bool(begins and last and last.figures & run.figures - {"move", "class"})
        listed = len(run.figures) == 1 and sentence.opens and (again or not last) and not self.room
        heading = None if renamed else find_heading(self.waiting, self.bestiary, listed)
        if last and again and run.figures == {"hp"} and not (heading or renamed or self.waiting):
            last.add_hit_points(run)
            return True
        stated = bool(last and (last.figures >= {"hd", "ac"} or sentence.gap or last.group))
        if last and not again and not (heading and self._is_new_heading(heading.at, stated)):
            if self.in_prose and not run.figures and not self._is_its_field(sentence, run):
                return False
            self._describe(last, self.waiting)
            self.waiting, self.last_block = [], sentence.block
            last.add(run)
            return True
        if not run.figures and not (renamed or (heading and sentence.opens and not self.room)):
            return False
        mention = None if renamed else self._mentioned_instead(heading)
        if mention:
            trial = StatLine(0)
            trial.add(run)
            sure = bool(mention.monster) and mention.count == str(trial.listed)
            return self._take_mention(sentence, run, mention, sure)
        line = StatLine(sentence.number)
        if heading:
            self._take_heading(line, heading.at, heading.title)
            if not heading.sure:
                line.guesses.append(("name", f"took {quoted(line.title)} from the lines above"))
        else:
            while self.waiting and not self.room and is_front_matter(self.waiting[-1]):
                line.notes.insert(0, self.waiting.pop().text)
            line.lead_in = [one.text for one in self.waiting[-8:]]
        self.settle()
        if heading and last and last is self.last and self.headed and not again:
            line.above = last
        self._begin(line, sentence, run)
        self.headed = not self.room
        return True

    def _is_its_field(self, sentence: Sentence, run: Run) -> bool:
        """Among a room's text, "Morale: 7" is, but not "Treasure: 200 gp"."""
        if self.waiting or sentence.gap or re.match("(?i)treasure(?! type)|note", run.text):
            return False
        return run.labels[0].clear

    def _is_new_heading(self, at: int, stated: bool) -> bool:
        """Within a stat block, a line that is no known field is no heading either."""
        heading = self.waiting[at]
        return stated or heading.gap or heading.block.is_heading or not self.headed

    def _take_heading(self, line: StatLine, at: int, title: str) -> None:
        heading, *about = self.waiting[at:]
        self.waiting = self.waiting[:at]
        line.number = heading.number
        rivals = [one for one in self.waiting[-3:] if one.alone and one.text[-1].isalnum()]
        alone = not about and (heading.block.is_heading or not rivals)
        line.title = after_topic(without_caption(title.rstrip(".!:*")), self.bestiary)
        whole = line.title == heading.text.rstrip(".!:*")
        line.plain = alone and whole and is_short_name(line.name)
        groups = self.groups(line.title) if has_level(line.title) else []
        if len(groups) == 1 and groups[0].name:
            line.group = groups[0]
        rest = heading.text.partition(title)[2].strip(" :-")
        for text in filter(None, [rest, *(one.text for one in about)]):
            if is_description(text) and has_level(text):
                line.loose.append(text)
                line.figures.add("class")
            elif not self.room:
                line.notes.append(text)
        if self.room:
            self.cast.hear(about)

    def _mentioned_instead(self, heading: Heading | None) -> Mention | None:
        """Under the title of a room, figures are those of whom its text speaks of."""
        if heading:
            marked = self.waiting[heading.at].block.marker[:1].isdigit()
            if not is_place(heading.title) and not (marked and not self.is_typed(heading.title)):
                return None
        subject = self._subject()
        if subject and subject.after[:1] in (["is"], ['"']):
            return subject
        mentions = self.cast.mentions_in(self.waiting[-8:])
        here = [one for one in mentions if one.is_creature and (one.count or one.monster)]
        counted = [one for one in here if one.count and is_present(one)]
        return (counted or here)[-1] if here else subject

    def _subject(self) -> Mention | None:
        """The proper name with which the last paragraph begins."""
        opening = [one for one in self.waiting if one.opens][-1:]
        first = next(iter(self.cast.mentions_in(opening)), None)
        if not first or first.before or first.article or first.count or is_place(first.name):
            return None
        while first.words[1:] and first.words[-1].islower():
            first.after.insert(0, first.words.pop())
        named = first.words[1:] or first.after[:1] == ["is"]
        return first if named and first.name.istitle() else None

    def _take_from_sentence(self, sentence: Sentence, run: Run, lead: str) -> bool:
        trial = StatLine(0)
        trial.add(run)
        earlier = self.cast.mentions_in(self.waiting[-3:])
        mention, sure = owner(lead, earlier, self.bestiary, trial.listed)
        strong = len(run.figures) > 1
        if re.match("(?:He|She|It) is ", lead) and (subject := self._subject()):
            run.inside += f", {lead.partition(' is ')[2].strip(' (:')}"
            mention, sure = subject, False
        describing = self.headed and not (run.bracketed and run.figures >= {"ac"} and strong)
        known = mention and (mention.monster or "class" in run.figures)
        known = known or (mention and self.room and mention.is_creature and "ac" not in run.figures)
        enclosed = run.bracketed or lead.rstrip().endswith(":")
        if self.last and self._is_about_last(run, lead, mention):
            self.last.add(run)
            return True
        if describing or not run.figures or not (strong or (known and enclosed and sure)):
            return self._take_stray(sentence, run)
        if mention and not mention.is_creature and self._is_thing(run, lead.split(" is ")[0]):
            return False
        if not mention:
            self.settle(sentence)
            self._begin(StatLine(sentence.number), sentence, run, in_prose=True)
            return True
        self._take_mention(sentence, run, mention, sure and enclosed)
        if self.last:
            self.cast.take_lead(self.last, lead, mention, sentence)
        return True

    def _is_about_last(self, run: Run, lead: str, mention: Mention | None) -> bool:
        """As in "There are 3 here (hp 8, 11, 5)"."""
        assert self.last
        if not run.figures or run.figures & self.last.figures or len(self.waiting) > 2:
            return False
        same = mention and mention.kind == english.stem(self.last.name.rpartition(" ")[2])
        pronoun = re.match(r"(?:there|they|their|it|its|he|his|she|her|each)\b", lead, re.I)
        stranger = mention and mention.is_creature and not same and mention.sentence in lead
        plain = run.bracketed or not run.labels[0].trailing or re.search(r"\bha(?:s|ve) $", lead)
        if not (same or pronoun) or stranger or not plain:
            return False
        if (count := re.search(r"\bare ([0-9]{1,4})\b", lead)) and not self.last.is_counted:
            self.last.count = count[1]
        return True

    def _take_mention(self, sentence: Sentence, run: Run, mention: Mention, sure: bool) -> bool:
        line = self.cast.line_of(mention, sentence.number)
        line.plain = sure and bool(mention.proper or mention.is_numbered or mention.name.istitle())
        if not sure:
            line.guesses.append(("name", f"took {mention.said} from the words before its figures"))
        self.settle(sentence)
        self._begin(line, sentence, run, in_prose=True)
        return True

    def _take_stray(self, sentence: Sentence, run: Run) -> bool:
        """Figures that are nobody's stay with their sentence. Several are worth a warning."""
        telling = {"hd", "class"} if self.headed else {"hd", "class", "hp"}
        if len(run.figures) > 1 or (run.figures & telling and run.bracketed):
            said = quoted(run.text)
            self.cast.remark(f"Line {sentence.number}: nobody was added for the figures in {said}.")
        return False

    def _begin(
        self, line: StatLine, sentence: Sentence, run: Run | None = None, in_prose: bool = False
    ) -> None:
        if run:
            line.add(run)
        if (room := sentence.block.room) and not line.is_counted:
            line.guesses.append(("count", f"{room} read as the number of its line, not as a count"))
        self.cast.add(line)
        self.last, self.last_block = line, sentence.block
        self.in_prose, self.headed = in_prose or self.room, False

    # Sentences without figures

    def settle(self, before: Sentence | None = None, only: bool = False) -> None:
        """Deals with those that wait. Any in the block of `before` lead up to its figures."""
        waiting, self.waiting = self.waiting, []
        unread: list[Sentence] = []
        for sentence in waiting:
            if groups := self._listed(sentence, only):
                self.cast.leave_out(unread)
                self._take_groups(sentence, groups)
            elif (
                before and sentence.block is before.block and sentence.block is not self.last_block
            ):
                self.cast.hear([sentence])
            elif self.last and not unread and self._describes(sentence):
                self._describe(self.last, [sentence])
            else:
                unread.append(sentence)
        self.cast.leave_out(unread)

    def _listed(self, sentence: Sentence, only: bool) -> list[Group]:
        """Those whom a line without figures adds."""
        if sentence.listed:
            groups = self.groups(sentence.text)
            nobody = not groups or groups[0].name.lower() in ("none", "nil", "no", "empty")
            return [] if nobody or not (groups[0].is_someone or groups[0].is_counted) else groups
        groups = self.groups(sentence.text) if sentence.alone else []
        if not groups or (sentence.block.is_heading and not groups[0].is_counted):
            return []
        if self.room:
            return groups if all(map(self._is_plain, groups)) else []
        short = len(sentence.text.split()) <= 5 and not sentence.text.endswith(".")
        counted = short and groups[0].name and sentence.text[0].isdigit()
        return groups if only or counted or groups[0].is_someone else []

    def _is_plain(self, group: Group) -> bool:
        named = group.own and not group.name.islower()  # not so "a 3rd level cleric reads here"
        known = named or (self.bestiary.find(group.name) and group.is_counted)
        return group.is_someone and bool(known) and not group.unread

    def _describes(self, sentence: Sentence) -> bool:
        short = self.last and len(self.last.notes) < _MOST_NOTES
        described = self.headed and short and not sentence.block.is_heading
        if sentence.block is self.last_block or described:
            return True
        ability = not sentence.gap and re.match(r"[^:,.;]{3,40}: \S", sentence.text)
        if ability and not self.in_prose:
            self.last_block = sentence.block
        return sentence.block is self.last_block

    def _describe(self, line: StatLine, sentences: list[Sentence]) -> None:
        for sentence in sentences:
            if self.in_prose:
                self.cast.take_aside(line, sentence)
            elif is_description(sentence.text) and "hd" not in line.figures:
                line.loose.append(sentence.text)
            else:
                line.notes.append(sentence.text)


def read_passages(lines: list[str], roster: Roster, room: bool = False) -> None:
    """The text of a `room` may name nobody, and none of it goes into a combatant's notes."""
    reader = _Reader(roster, room)
    _check_typed(lines, reader)
    tidy = (_without_cells(number, line, roster) for number, line in enumerate(lines, 1))
    blocks = find_blocks(tidy, reader.is_typed)
    first = list(islice(blocks, 2))
    only = len(first) == 1 and not room
    for block in chain(first, blocks):
        reader.read(block, only)
        if reader.cast.is_hopeless:
            break
    reader.settle(only=only)
    reader.cast.finish()


def _check_typed(lines: list[str], reader: _Reader) -> None:
    """Typed lines are slow to read, so a sample tells whether there are clearly too many."""
    filled = [line.strip() for line in lines if line.strip()]
    if len(filled) <= max(limits.ENTRIES, _SAMPLE):
        return
    # One alone may be a stat block's heading; two together are not.
    places = Random(0).sample(range(len(filled) - 1), _SAMPLE)
    share = sum(all(map(reader.is_typed, filled[at : at + 2])) for at in places) / _SAMPLE
    if share > 0.6:
        check_entries(int(len(filled) * (share - 0.15)))


def _without_cells(number: int, line: str, roster: Roster) -> str:
    cells = len(_HEADLESS_CELLS.findall(line)) > 2 and line[0].isalpha() and len(line.split()) < 12
    if not cells or find_labels(line):
        return line
    advice = "these cells have no header to say what they are. Copy the header row as well."
    roster.problem(f"Line {number}", advice)
    return ""
