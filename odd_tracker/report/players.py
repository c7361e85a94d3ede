"""The referee's screen: the one filter between the encounter and anything that players see.

It rewrites the data before any of it is worded, and lets through only what it knows to be safe.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import TypeVar, assert_never

from odd_tracker.domain import facts
from odd_tracker.domain.attack import Attack
from odd_tracker.domain.combatant import Combatant, Move, Order, Status
from odd_tracker.domain.journal import Entry
from odd_tracker.domain.nouns import plural
from odd_tracker.domain.power import Power
from odd_tracker.domain.record import replace
from odd_tracker.domain.sheet import Arm, Sheet
from odd_tracker.domain.state import Setup, State
from odd_tracker.report import words
from odd_tracker.report.health import USUAL_HEALTH, Health, Telling, health_word
from odd_tracker.report.log.entries import describe
from odd_tracker.report.log.phrases import UNTOLD, LogLine

UNSEEN = "someone unseen"
# Of the prep, the players hear only these.
_OPENING = (facts.Surprise, facts.Distance, facts.Skipped, facts.Noted)
_FOE_MODIFIERS = ("magic armor", "armor class")
_ENCHANTMENT = re.compile(r"^magic | [+-][0-9]+$")
_Value = TypeVar("_Value")


class _Lazy(Mapping[int, _Value]):
    """Values made on demand, so that a line costs the same in a fight of any size."""

    def __init__(self, keys: Callable[[], Iterable[int]], value: Callable[[int], _Value]) -> None:
        self._keys, self._value = keys, value

    def __getitem__(self, who: int) -> _Value:
        return self._value(who)

    def __iter__(self) -> Iterator[int]:
        return iter(self._keys())

    def __len__(self) -> int:
        return sum(1 for _ in self)


class Screen:
    """What is hidden or disguised either then or `now` stays so."""

    def __init__(self, now: State, health: Health = USUAL_HEALTH) -> None:
        self.now, self.health = now, health
        everyone = (*now.combatants, *now.removed)
        self.disguises = Counter(now.sheet(who).disguise for who in everyone)

    def state(self, state: State) -> State:
        """The state with only those in sight, and of a foe only what shows."""
        view = View(self, state)
        return replace(
            view.state,
            combatants=dict(view.state.combatants),
            setup=Setup(view.title(), way=state.setup.way),
        )

    def describe(self, entry: Entry, state: State, explain: bool | None = None) -> list[LogLine]:
        view = View(self, state)
        if entry.round == 0 and not isinstance(entry.fact, _OPENING):
            return []
        told = describe(Entry(entry.round, entry.step, view.fact(entry.fact)), view.state, explain)
        return [line._replace(text=_sentence(line.text)) for line in told if not line.secret]

    def view(self) -> "View":
        return View(self, self.now)


def _sentence(text: str) -> str:
    return words.capital(text) if text.startswith(UNSEEN) else text


class View:
    """One moment, as the players have it."""

    def __init__(self, screen: Screen, then: State) -> None:
        self._screen, self._then = screen, then
        self._moments = (screen.now, then)
        self.state = State(
            then.options,
            combatants=_Lazy(lambda: filter(self.sees, then.combatants), self._with_health),
            removed=_Lazy(tuple, self.sheet),
            progress=then.progress,
        )

    def sees(self, who: int) -> bool:
        if who not in self._then.combatants:
            return False
        found = (state.combatants.get(who) for state in self._moments)
        return not any(one.status.hidden or one.status.fate == "reserve" for one in found if one)

    def knows(self, who: int) -> bool:
        """Whether its numbers are the players' own. A charmed foe's are not."""
        sheets = (state.sheet(who) for state in self._moments)
        return self.sees(who) and all(one.side == "party" and not one.disguise for one in sheets)

    def title(self) -> str:
        """The title, unless it names someone, or some kind, that the players have not met."""
        then = self._then
        met: dict[str, bool] = {}
        for who in (*then.combatants, *then.removed):
            sheet, plain = then.sheet(who), self.sees(who) and not self._disguise(who)
            for name in (sheet.name, sheet.kind or sheet.name):
                met[name] = met.get(name, False) or plain
        title = then.setup.title.lower()
        secrets = (form for name in met if not met[name] for form in (name, plural(name)))
        return "The fight" if any(one.lower() in title for one in secrets) else then.setup.title

    def _disguise(self, who: int) -> str:
        return self._screen.now.sheet(who).disguise or self._then.sheet(who).disguise

    def sheet(self, who: int) -> Sheet:
        if not self.sees(who):
            return Sheet(UNSEEN)
        sheet = self._then.sheet(who)
        if self.knows(who):
            return replace(sheet, notes="")
        name, kind, number = sheet.name, sheet.kind, sheet.number
        if disguise := self._disguise(who):
            numbered = sheet.is_numbered and self._screen.disguises[disguise] != 1
            name, kind = f"{disguise} {number}" if numbered else disguise, disguise
        return Sheet(name, sheet.side, kind=kind, number=number, group=sheet.group)

    def _telling(self, who: int) -> Telling:
        return self._screen.health.party if self.knows(who) else self._screen.health.foes

    def health_words(self) -> dict[int, str]:
        """Of those on the field whose health is told in words."""
        return {
            who: health_word(one.status)
            for who, one in self._then.combatants.items()
            if one.present and self.sees(who) and self._telling(who) == "words"
        }

    def _with_health(self, who: int) -> Combatant:
        one, true = self._combatant(who), self._then.combatants[who].status
        hp, full = (true.hp, true.max_hp) if self._telling(who) == "numbers" else (UNTOLD, UNTOLD)
        if hp == one.status.hp:
            return one
        return replace(one, status=replace(one.status, hp=hp, max_hp=full))

    def _combatant(self, who: int) -> Combatant:
        if not self.sees(who):
            raise KeyError(who)
        one = self._then.combatants[who]
        status = one.status
        pairs = tuple(pair for pair in one.pairs if self.sees(pair.other(who)))
        if self.knows(who):
            return replace(one, sheet=self.sheet(who), pairs=pairs)
        shown = Status(
            status.side,
            UNTOLD,
            UNTOLD,
            status.position,
            status.fate,
            weapons=(Arm(one.weapon.name),),
            above=status.above,
            prone=status.prone,
            cover=status.cover,
            effects=tuple(effect for effect in status.effects if effect.condition),
        )
        return Combatant(who, self.sheet(who), shown, pairs=pairs)

    def _seen(self, who: Iterable[int]) -> tuple[int, ...]:
        return tuple(filter(self.sees, who))

    def fact(self, fact: facts.Fact | None) -> facts.Fact | None:
        match fact:
            case (
                facts.Surprise()
                | facts.Distance()
                | facts.Initiative()
                | facts.Chose()
                | facts.Caught()
                | facts.Skipped()
                | facts.Ended()
                | facts.Resumed()
            ):
                return fact  # these name no combatant, and happen in the open
            case facts.Changed(name="experience"):
                return fact
            case (
                None
                | facts.Reaction()
                | facts.Declared()
                | facts.Tried()
                | facts.Left()
                | facts.Edited()
                | facts.Aimed()
                | facts.Changed()
            ):
                return None
            case facts.Attacked():
                return self._attacked(fact)
            case facts.Moved():
                moves = tuple(self._move(move) for move in fact.moves if self.sees(move.who))
                return replace(fact, moves=moves)
            case facts.Worked() | facts.Resolved():
                return self._worked(fact)
            case facts.SpellBegun() | facts.SpellLost():
                return self._casting(fact)
            case facts.Wounded() | facts.Regenerated():
                return replace(fact, harms=tuple(filter(None, map(self._harm, fact.harms))))
            case facts.Corrected():
                was, healed, harm = map(self._harm, (fact.was, fact.healed, fact.harm))
                return replace(fact, was=was, healed=healed, harm=harm) if was or harm else None
            case facts.MoraleChecked():
                if all(map(self.knows, fact.check.who)):
                    return fact
                check = replace(fact.check, who=self._seen(fact.check.who), of=UNTOLD, need=UNTOLD)
                return replace(fact, check=check) if check.who else None
            case facts.Lifted():
                who = self._seen(fact.who)
                name = fact.name if any(map(self.knows, who)) else "An effect"
                return replace(fact, who=who, name=name) if who else None
            case facts.Arrived() | facts.Joined() | facts.Marked() | facts.Fated() | facts.Parted():
                return replace(fact, who=who) if (who := self._seen(fact.who)) else None
            case facts.Passed() | facts.Drew() | facts.Awarded() | facts.Placed():
                return replace(fact, who=who) if (who := self._known(fact.who)) else None
            case facts.Ordered():
                who = self._known(fact.who)
                return facts.Ordered(who, self._order(fact.order)) if who else None
            case facts.Engaged():
                pairs = tuple(pair for pair in fact.pairs if self._seen(pair) == pair)
                return replace(fact, pairs=pairs) if pairs else None
            case facts.FirstBlowRuled():
                blow = fact.first_blow
                return fact if self.sees(blow.first.who) and self.sees(blow.second.who) else None
            case facts.Noted():
                return None if fact.secret else fact
            case _:
                assert_never(fact)

    def _known(self, who: Iterable[int]) -> tuple[int, ...]:
        return tuple(filter(self.knows, who))

    def _casting(self, fact: facts.SpellBegun | facts.SpellLost) -> facts.Fact | None:
        if self.knows(fact.who):
            return fact
        kept = isinstance(fact, facts.SpellLost) and fact.why == "fight over"
        if kept or not self.sees(fact.who):
            return None
        return replace(fact, power=_unnamed(fact.power))

    def _order(self, order: Order | None) -> Order | None:
        return order and replace(order, targets=self._seen(order.targets))

    def _move(self, move: Move) -> Move:
        toward = move.toward if self.sees(move.toward) else 0
        return replace(move, foes=self._seen(move.foes), toward=toward)

    def _harm(self, harm: facts.Harm | None) -> facts.Harm | None:
        if harm is None or not self.sees(harm.who):
            return None
        if self.knows(harm.who):
            return harm
        # Healing stops at full hit points, so its amount would tell them.
        amount = harm.amount if harm.amount > 0 else UNTOLD
        return facts.Harm(harm.who, amount, UNTOLD, UNTOLD, UNTOLD, harm.fate)

    def attack(self, attack: Attack) -> Attack:
        if not (self.sees(attack.striker) and self.sees(attack.target)):
            attack = replace(attack, first_blow=None, fire=None)
        elif self.knows(attack.striker):
            if self.knows(attack.target):
                return attack
            effects = self._then.combatants[attack.target].status.effects
            theirs = {*_FOE_MODIFIERS, *(effect.name for effect in effects)}
            own = tuple(one for one in attack.modifiers if one.label not in theirs)
            return replace(attack, modifiers=own, ward="")
        # A foe's number, its bonuses and the length of its series all follow from its hit dice.
        weapon = _ENCHANTMENT.sub("", attack.weapon)
        return replace(
            attack, weapon=weapon, kind="normal", need=UNTOLD, modifiers=(), of=1, ward=""
        )

    def _attacked(self, fact: facts.Attacked) -> facts.Attacked | None:
        attack, harm = fact.attack, self._harm(fact.harm) if fact.harm else None
        own = self.knows(attack.striker)
        if not self.sees(attack.striker) and harm is None:
            return None
        if not self.sees(attack.target):
            if not own:
                return None
            if fact.harm:
                harm = facts.Harm(attack.target, fact.harm.amount, UNTOLD, UNTOLD, UNTOLD)
        elif fact.harm and not fact.harm.amount:
            harm = None
        damage_roll = fact.damage_roll if own else None
        return replace(fact, attack=self.attack(attack), harm=harm, damage_roll=damage_roll)

    def _worked(self, fact: facts.Worked | facts.Resolved) -> facts.Fact | None:
        own = self.knows(fact.who) if fact.who else True
        results = tuple(self._result(one) for one in fact.results if self.sees(one.who))
        if not own:
            # What foes work on each other shows only where it hurts.
            results = tuple(one for one in results if self.knows(one.who) or one.harm or one.fate)
        if isinstance(fact, facts.Resolved):
            return replace(fact, results=results)
        targets = self._seen(fact.targets)
        if not self.sees(fact.who) and not (targets and (own or any(map(self.knows, targets)))):
            return None
        if not own and not any(map(self.knows, targets)):
            return facts.Worked(fact.who, _unnamed(fact.power), results=results)
        # The row of a table names a foe's kind or hit dice; a foe's own dice tell its level.
        rolls = tuple(replace(one, of="", need=None) for one in fact.rolls)
        return replace(
            fact,
            targets=targets,
            rolls=rolls if own and not fact.power.table else (),
            results=results,
            unaffected=self._seen(fact.unaffected),
        )

    def _result(self, result: facts.Result) -> facts.Result:
        if self.knows(result.who):
            return result
        save = result.save and replace(result.save, need=UNTOLD)
        harm = self._harm(result.harm) if result.harm and result.harm.amount else None
        return replace(result, save=save, harm=harm, ward="")


def _unnamed(power: Power) -> Power:
    return Power("a spell" if power.kind == "spell" else "a power", power.kind)
