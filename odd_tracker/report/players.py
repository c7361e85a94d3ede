"""The referee's screen: the one filter between the encounter and anything that players see.

It rewrites the data before any of it is worded, and lets through only what it knows to be safe.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property
from itertools import chain, count
from typing import TypeVar, assert_never

from odd_tracker.domain import facts
from odd_tracker.domain.attack import Attack, ModifierSource
from odd_tracker.domain.combatant import Combatant, Deeds, Move, Order, Status
from odd_tracker.domain.deed import MINDS, Attempt, Deed
from odd_tracker.domain.dice import NO_DICE, Roll
from odd_tracker.domain.faction import Faction
from odd_tracker.domain.journal import Entry
from odd_tracker.domain.nouns import plural
from odd_tracker.domain.power import Effect, Power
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
_FOE_MODIFIERS: tuple[ModifierSource, ...] = ("armor class", "magic armor", "target's effect")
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
        return View(self, state).whole()

    def describe(self, entry: Entry, state: State, explain: bool | None = None) -> list[LogLine]:
        view = View(self, state, _vanishing(entry.fact))
        if entry.round == 0 and not isinstance(entry.fact, _OPENING):
            return []
        shown = view.whole() if isinstance(entry.fact, facts.Joined) else view.state
        told = describe(Entry(entry.round, entry.step, view.fact(entry.fact)), shown, explain)
        return [line._replace(text=_sentence(line.text)) for line in told if not line.secret]

    def view(self) -> "View":
        return View(self, self.now)


def _vanishing(fact: facts.Fact | None) -> tuple[int, ...]:
    """Those whom the players see turn invisible."""
    if not isinstance(fact, facts.Worked | facts.Resolved):
        return ()
    return tuple(one.who for one in fact.results if one.effect and one.effect.invisible)


def _sentence(text: str) -> str:
    return words.capital(text) if text.startswith(UNSEEN) else text


class View:
    """One moment, as the players have it."""

    def __init__(self, screen: Screen, then: State, vanishing: tuple[int, ...] = ()) -> None:
        self._screen, self._then, self._vanishing = screen, then, vanishing
        self._moments = (screen.now, then)
        self.state = State(
            then.options,
            combatants=_Lazy(lambda: filter(self.sees, then.combatants), self._with_health),
            removed=_Lazy(tuple, self.sheet),
            progress=replace(then.progress, suggestion=None, faction=""),
        )

    def whole(self) -> State:
        """With the title, the factions and all else that takes a look at everyone."""
        then, bands = self._then, self._bands
        combatants = {
            who: replace(
                one, sheet=replace(one.sheet, faction=bands.get(then.sheet(who).faction, ""))
            )
            for who, one in self.state.combatants.items()
        }
        factions = tuple(
            Faction(bands[one.name], one.stance, tuple(bands[n] for n in one.enemies if n in bands))
            for one in then.factions
            if one.name in bands
        )
        return replace(
            self.state,
            setup=Setup(self.title(), way=then.setup.way),
            combatants=combatants,
            factions=factions,
            attempts=tuple(filter(None, map(self.attempt, then.attempts))),
            flames=then.flames,
        )

    def sees(self, who: int) -> bool:
        one = self._then.combatants.get(who)
        if one is None or (one.invisible and not _own(one.sheet) and who not in self._vanishing):
            return False
        found = (state.combatants.get(who) for state in self._moments)
        return not any(one.status.hidden or one.status.fate == "reserve" for one in found if one)

    def knows(self, who: int) -> bool:
        """Whether its numbers are the players' own. A charmed foe's are not."""
        sheets = (state.sheet(who) for state in self._moments)
        return self.sees(who) and all(_own(one) and not one.disguise for one in sheets)

    def title(self) -> str:
        """The title, unless it names someone, or some kind, that the players have not met."""
        title = self._then.setup.title
        return "The fight" if self._betrays(title) else title

    def _betrays(self, text: str) -> bool:
        return any(secret in text.lower() for secret in self._unmet)

    @cached_property
    def _unmet(self) -> list[str]:
        then = self._then
        met: dict[str, bool] = {}
        for who in (*then.combatants, *then.removed):
            sheet, plain = then.sheet(who), self.sees(who) and not self._disguise(who)
            for name in (sheet.name, sheet.kind or sheet.name):
                met[name] = met.get(name, False) or plain
        return [form.lower() for name in met if not met[name] for form in (name, plural(name))]

    @cached_property
    def _bands(self) -> dict[str, str]:
        """What the players call each faction in sight: by its look, if its name tells too much."""
        members: dict[str, list[int]] = {}
        for one in self._then.in_order():
            if self.sees(one.id):
                members.setdefault(one.sheet.faction, []).append(one.id)
        found = {"": ""}
        for name, who in members.items():
            if name and not (any(map(self._disguise, who)) or self._betrays(name)):
                found[name] = name
        for name, who in members.items():
            if name not in found:
                first = self.sheet(who[0])
                look = plural(first.kind) if first.is_numbered else first.name
                names = chain([look], (f"{look} ({number})" for number in count(2)))
                found[name] = next(one for one in names if one not in found.values())
        return found

    def _disguise(self, who: int) -> str:
        return self._screen.now.sheet(who).disguise or self._then.sheet(who).disguise

    def sheet(self, who: int) -> Sheet:
        if not self.sees(who):
            return Sheet(UNSEEN)
        sheet = self._then.sheet(who)
        name, kind, number = words.public_name(sheet), sheet.kind, words.public_number(sheet)
        if self.knows(who):
            return replace(sheet, name=name, number=number, public_number=None, notes="")
        if disguise := self._disguise(who):
            numbered = sheet.is_numbered and number and self._screen.disguises[disguise] != 1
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
        carrying, holding, behind = (
            other if self.sees(other) else 0
            for other in (status.carrying, status.holding, one.deeds.behind)
        )
        if self.knows(who):
            own = replace(
                status,
                carrying=carrying,
                holding=holding,
                hindered=None,
                order=self._order(status.order),
            )
            return Combatant(who, self.sheet(who), own, replace(one.deeds, behind=behind), pairs)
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
            effects=tuple(filter(None, map(_showing, status.effects))),
            order=Order("flee") if one.fleeing else None,
            lean=status.lean,
            carrying=carrying,
            holding=holding,
        )
        return Combatant(who, self.sheet(who), shown, Deeds(behind=behind), pairs)

    def attempt(self, attempt: Attempt) -> Attempt | None:
        """Only the party's own plans are known."""
        who = self._known(attempt.who)
        if attempt.deed.secret or not who:
            return None
        return Attempt(who, attempt.deed, self._seen(attempt.targets), attempt.round, attempt.begun)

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
                | facts.Chased()
                | facts.FlamesOut()
            ):
                return fact  # these name no combatant, and happen in the open
            case facts.Changed(name="experience"):
                return fact
            case facts.Edited(field="side"):
                return replace(fact, who=who) if (who := self._seen(fact.who)) else None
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
            case facts.Planned() | facts.Did() | facts.DeedLost():
                return self._deed(fact)
            case facts.Rolled():
                who = self._seen(fact.who)
                return None if fact.secret or (fact.who and not who) else replace(fact, who=who)
            case facts.Hindered():
                # Its cause may be one whom they cannot see.
                lurking = any(
                    one.present and not self.sees(one.id) for one in self._then.combatants.values()
                )
                who = self._known(fact.who)
                return replace(fact, who=who) if who and not lurking else None
            case facts.Grappled():
                return self._grappled(fact)
            case facts.Subdued():
                if self.knows(fact.who):
                    return fact
                # The tally, the number and the roll would each tell its hit points.
                told = replace(fact, tally=UNTOLD, need=UNTOLD, roll=fact.roll and Roll(UNTOLD))
                return told if self.sees(fact.who) else None
            case facts.TookStance():
                why = "ruling" if fact.why == "reaction" else fact.why
                who = self._seen(fact.who)
                return (
                    facts.TookStance(self._bands.get(fact.faction, ""), who, fact.stance, why)
                    if who
                    else None
                )
            case facts.Feuded():
                who, others = self._seen(fact.who), self._seen(fact.others)
                return replace(fact, who=who, others=others) if who and others else None
            case facts.Evaded():
                return self._evaded(fact)
            case facts.Escaped():
                who = self._seen(fact.who)
                return replace(fact, who=who, carried=self._seen(fact.carried)) if who else None
            case facts.Wounded():
                return self._wounded(fact)
            case facts.Regenerated():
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
            case (
                facts.Arrived()
                | facts.Joined()
                | facts.Marked()
                | facts.Fated()
                | facts.Parted()
                | facts.Burned()
            ):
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

    def _deed(self, fact: facts.Planned | facts.Did | facts.DeedLost) -> facts.Fact | None:
        if fact.deed and fact.deed.secret:
            return None
        if not isinstance(fact, facts.Did):
            if not (who := self._known(fact.who)):
                return None
            if isinstance(fact, facts.DeedLost):
                return replace(fact, who=who)
            return replace(fact, who=who, targets=self._seen(fact.targets))
        if not (who := self._seen(fact.who)):
            return None
        if all(map(self.knows, fact.who)):
            return fact
        return facts.Did(who, _as_it_looks(fact.deed), fact.targets, UNTOLD)

    def _in_secret(self, who: int) -> bool:
        """Whether it is in the middle of a secret deed."""
        attempt = self._then.attempt_of(who)
        return attempt is not None and attempt.begun and attempt.deed.secret

    def _grappled(self, fact: facts.Grappled) -> facts.Grappled | None:
        if not (self._seen(fact.who) and self.sees(fact.victim)) and not self._known(
            (*fact.who, fact.victim)
        ):
            return None
        # The dice are hit dice, and the rounds stunned are the difference between the rolls.
        ours, his = all(map(self.knows, fact.who)), self.knows(fact.victim)
        dice = (fact.dice[0] if ours else NO_DICE, fact.dice[1] if his else NO_DICE)
        rolls = fact.rolls and (
            fact.rolls[0] if ours else Roll(UNTOLD),
            fact.rolls[1] if his else Roll(UNTOLD),
        )
        stunned = tuple(rounds if ours or not rounds else UNTOLD for rounds in fact.stunned)
        return replace(fact, dice=dice, rolls=rolls, stunned=stunned)

    def _evaded(self, fact: facts.Evaded) -> facts.Evaded | None:
        if not (who := self._seen(fact.who)):
            return None
        fact = replace(fact, who=who, mind=MINDS[0])
        if not all(map(self.knows, who)):
            fact = replace(fact, left=UNTOLD)
        if len(set(fact.ploy.keep_on)) == 1:
            return fact
        # The number would tell the pursuers' minds. Only whether the roll beat it is kept.
        return replace(fact, keep_on=UNTOLD, roll=Roll(0 if fact.shaken_off else UNTOLD))

    def _wounded(self, fact: facts.Wounded) -> facts.Wounded:
        harms = tuple(filter(None, map(self._harm, fact.harms)))
        by = fact.by if self.sees(fact.by) and not self._in_secret(fact.by) else 0
        if any(harm.amount == UNTOLD for harm in harms):
            return facts.Wounded(harms, by=by, cause=fact.cause)  # what heals a foe is its secret
        if fact.by and not (by and self.knows(by)):
            return facts.Wounded(harms, by=by)
        return replace(fact, harms=harms)

    def _casting(self, fact: facts.SpellBegun | facts.SpellLost) -> facts.Fact | None:
        if self.knows(fact.who):
            return fact
        kept = isinstance(fact, facts.SpellLost) and fact.why in ("fight over", "friends")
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
        return facts.Harm(
            harm.who, amount, UNTOLD, UNTOLD, UNTOLD, harm.fate, UNTOLD if harm.tally else 0
        )

    def attack(self, attack: Attack) -> Attack:
        if not (self.sees(attack.striker) and self.sees(attack.target)):
            attack = replace(attack, first_blow=None, fire=None)
        elif self.knows(attack.striker):
            if self.knows(attack.target):
                return attack
            own = tuple(one for one in attack.modifiers if one.source not in _FOE_MODIFIERS)
            return replace(attack, modifiers=own, ward="")
        # A foe's number, its bonuses and the length of its series all follow from its hit dice.
        arm = attack.arm and _unenchanted(attack.arm)
        weapon = arm.label if arm else attack.weapon if attack.deed else "weapon"
        return replace(
            attack, weapon=weapon, arm=arm, kind="normal", need=UNTOLD, modifiers=(), of=1, ward=""
        )

    def _attacked(self, fact: facts.Attacked) -> facts.Attacked | None:
        attack, harm = fact.attack, self._harm(fact.harm) if fact.harm else None
        own = self.knows(attack.striker)
        if harm is None and (not self.sees(attack.striker) or self._in_secret(attack.striker)):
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
            # What foes work on each other shows only where it hurts, or hides.
            results = tuple(
                one
                for one in results
                if self.knows(one.who) or one.harm or one.fate or one.who in self._vanishing
            )
        if isinstance(fact, facts.Resolved):
            return replace(fact, results=results)
        targets = self._seen(fact.targets)
        if not self.sees(fact.who) and not (targets and (own or any(map(self.knows, targets)))):
            return None
        if not own and not any(map(self.knows, targets)):
            return facts.Worked(fact.who, _unnamed(fact.power), results=results, deed=fact.deed)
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


def _own(sheet: Sheet) -> bool:
    return sheet.side == "party" and not sheet.outsider


def _unenchanted(arm: Arm) -> Arm:
    return Arm(arm.name, quality=None if arm.quality == "magic" else arm.quality)


def _showing(effect: Effect) -> Effect | None:
    """As much of an effect on a foe as anyone can see."""
    wounds = effect.each_round and not effect.heals
    if not (effect.condition or effect.hampers or wounds):
        return None
    return Effect(effect.name, effect.condition, hampers=effect.hampers)


def _as_it_looks(deed: Deed) -> Deed:
    """A foe drinks something: what it was is its own affair."""
    if not (deed.item and deed.aim == "self"):
        return deed
    uses = deed.words.partition(" ")[0]
    return Deed(f"{uses} something", "Item", "give something to")
