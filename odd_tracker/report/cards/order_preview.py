"""What a command of the order line will do, from the command and from the rules' verdict on it."""

from collections.abc import Iterator

from odd_tracker.domain import commands as c
from odd_tracker.domain import facts
from odd_tracker.domain.deed import Deed
from odd_tracker.domain.enmity import are_enemies
from odd_tracker.domain.journal import Action, apply
from odd_tracker.domain.power import Casting
from odd_tracker.domain.state import State, Step
from odd_tracker.domain.tables import Missile, Tables
from odd_tracker.report import words
from odd_tracker.report.log import deeds
from odd_tracker.report.words import SAVES, names, they, verb

_MARKS = {
    "above": ("no longer above", "above"),
    "prone": ("no longer prone", "prone"),
    "cover": ("out of cover", "in cover, −1", "in cover, −2"),
    "hidden": ("seen by the players", "hidden from the players"),
}
_STILL = {
    "hold": ": stay put, but still shoot and strike back",
    "stand-by": ": do nothing but strike back",
}
_MOST = 4  # names


def parts(command: c.Command) -> Iterator[c.Command]:
    if isinstance(command, c.Together):
        for part in command.commands:
            yield from parts(part)
    else:
        yield command


def order_preview(
    command: c.Command, state: State, action: Action | None, tables: Tables | None = None
) -> str:
    """`action` is what the rules make of the command, or None where that takes a roll."""
    verdict = _Verdict(state, action, tables)
    said = dict.fromkeys(filter(None, map(verdict.say, parts(command))))
    if action == ():
        said["That changes nothing."] = None
    return " ".join(said)


def note_preview(note: c.Note) -> str:
    if note.secret:
        return f"A private note, which only you see: “{note.text}”"
    return (
        f"A note, which the players will see: “{note.text}” "
        "Begin with “secret:” to keep it from them."
    )


def walk_preview(state: State, who: int, inches: float, target: int, to_enemy: bool) -> str:
    way = "toward the enemy" if to_enemy else f"toward {names(state, (target,))}"
    return f"{names(state, (who,))} must first walk {words.distance(state, inches)} {way}."


def area_warning(state: State, friends: tuple[int, ...]) -> str:
    return f"Warning: as things stand, it would catch {names(state, friends, _MOST)} too."


def _who_are(state: State, who: tuple[int, ...]) -> str:
    return f"{names(state, who, _MOST)} {verb(who, 'is', 'are')}"


def waste_warning(state: State, unhurt: tuple[int, ...]) -> str:
    who = _who_are(state, unhurt)
    return f"Warning: {who} unhurt, so as things stand it would be wasted."


def helpless_warning(state: State, helpless: tuple[int, ...]) -> str:
    who = _who_are(state, helpless)
    return f"{who} helpless, but each blow is rolled. For a sure kill, mark them as slain."


def melee_warning(state: State, engaged: tuple[int, ...]) -> str:
    who = _who_are(state, engaged)
    return f"Warning: {who} in melee, so as things stand the shot goes to another foe, if any."


def screen_warning(state: State, foes: tuple[int, ...]) -> str:
    whom = names(state, foes, _MOST)
    return f"Warning: as things stand, a nearer enemy screens {whom}, and is met first."


def proof_warning(state: State, power: str, targets: tuple[int, ...]) -> str:
    return f"Warning: as things stand, {power} cannot work on {names(state, targets, _MOST)}."


def range_warning(state: State, missile: Missile, inches: float) -> str:
    gap, reach = words.distance(state, inches), words.distance(state, missile.ranges[-1])
    return f"Out of range as things stand: it is {gap}, and the {missile.name} carries {reach}."


def thrown(state: State, tables: Tables, command: c.GiveOrder) -> Missile | None:
    """What an order to shoot has them throw, if it is the same for all."""
    order = command.order
    if not order or not (order.kind == "shoot" or order.throws_first):
        return None
    carried = (arm for who in command.who for arm in state.combatants[who].missiles)
    kinds = {order.missile} if order.missile else {arm.name for arm in carried if arm.count != 0}
    missile = tables.missiles.get(kinds.pop()) if len(kinds) == 1 else None
    return missile if missile and missile.rate == "thrown" else None


class _Verdict:
    def __init__(self, state: State, action: Action | None, tables: Tables | None) -> None:
        self.tables = tables
        self.state, self.after = state, apply(state, *action or ())
        self.facts = [entry.fact for entry in action or () if entry.fact]

    def names(self, who: tuple[int, ...]) -> str:
        return names(self.state, who, _MOST)

    def are(self, who: tuple[int, ...], what: str) -> str:
        return f"{_who_are(self.state, who)} {what}."

    def do(self, who: tuple[int, ...], what: str) -> str:
        return f"{they(self.state, who, what, _MOST)}."

    def say(self, command: c.Command) -> str:
        match command:
            case c.GiveOrder():
                order = self._order(command)
                text = self.are(
                    self._ordered(command), f"to {order}{self._too_late_to_move(command)}"
                )
                return text + self._provokes(command)
            case c.Draw():
                return self._draw(command)
            case c.Cast(casting=Casting() as casting):
                return self._cast(command, casting)
            case c.Cast():
                casting_was = self.state.combatants[command.who].status.casting
                given_up = f"keep {casting_was.power.name} for later" if casting_was else ""
                return given_up and self.do((command.who,), given_up)
            case c.Do(deed=Deed() as deed):
                return self._deed(command, deed)
            case c.Do():
                busy = tuple(who for who in command.who if self.state.attempt_of(who))
                return self.do(busy, "take back the deed") if busy else ""
            case c.RollDice():
                return self._roll(command)
            case c.RollAttack():
                kind = "throw" if command.thrown else "blow"
                return f"Roll for a {kind} at {self.names((command.target,))}, as part of the deed."
            case c.Note():
                return note_preview(command)
            case c.Evade():
                typed = "" if command.typed is None else f", with a roll of {command.typed}"
                return f"Those in flight try to shake off pursuit: {command.ploy}{typed}."
            case _:
                return self._ruling(command)

    def _ordered(self, command: c.GiveOrder) -> tuple[int, ...]:
        """The rules may leave some out, as they do a prisoner."""
        taken = {who for fact in self.facts if isinstance(fact, facts.Ordered) for who in fact.who}
        return tuple(who for who in command.who if who in taken) or command.who

    def _order(self, command: c.GiveOrder) -> str:
        order = command.order
        if order and self.tables and (missile := thrown(self.after, self.tables, command)):
            at = f" at {self.names(order.targets)}" if order.targets else ""
            then = ", and close in the round after" if order.throws_first else ""
            return f"throw the {missile.name}{at}{then}"
        is_open = order and order.kind == "withdraw" and order.to is None and not order.missile
        if is_open and self.state.setup.way == "guided":  # with miniatures it is one move
            return "withdraw: a full move each round, until told otherwise"
        return words.order(self.state, order) + _STILL.get(order.kind if order else "", "")

    def _ruling(self, command: c.Command) -> str:
        match command:
            case c.Wound():
                return self._wound(command.who, str(abs(command.amount)), command.amount < 0)
            case c.RollWound():
                return self._wound(command.who, str(command.dice), command.heals)
            case c.SetMark():
                return self.are(command.who, _MARKS[command.mark][command.value])
            case c.SetFate():
                return self.are(command.who, f"marked as {words.FATES[command.fate]}")
            case c.HoldInReserve():
                return self.are(command.who, "held in reserve")
            case c.Place():
                place = words.distance(self.state, command.position)
                return self.are(command.who, f"placed at {place}")
            case c.Afflict():
                return self._afflict(command)
            case c.Lift():
                return self._lift(command)
            case c.Edit() if "side" in command.fields:
                side = "the party's" if command.fields["side"] == "party" else "the foes'"
                return self.are(command.who, f"now on {side} side")
            case c.SetStance():
                return self.are(command.who, f"now {command.stance} to the party")
            case c.SetFeud():
                footing = "enemies of" if command.enemies else "at peace with"
                return self.are(command.who, f"now {footing} {self.names(command.others)}")
            case c.CallCheck():
                at = f", at {words.signed(command.modifier)}" if command.modifier else ""
                return f"A {command.check} check for {self.names(command.who)}{at}."
            case c.Engage():
                how = " from the rear" if command.rear else " on the flank" if command.flank else ""
                foes = self.names(command.defenders)
                return self.are(command.attackers, f"in melee with {foes} at once{how}")
            case c.Part():
                return self.are(command.who, "taken out of melee")
            case c.Rout():
                return self.do(command.who, "run along the line")
        raise ValueError(f"The order line has no words for {command}")

    def _provokes(self, command: c.GiveOrder) -> str:
        state, targets = self.state, command.order.targets if command.order else ()
        doer = state.combatants[command.who[0]]
        calm = tuple(who for who in targets if not are_enemies(state, doer, state.combatants[who]))
        return f" {self.do(calm, 'turn hostile when attacked')}" if calm else ""

    def _too_late_to_move(self, command: c.GiveOrder) -> str:
        order, progress = command.order, self.state.progress
        if not progress.under_way or not order or order.kind in ("hold", "shoot", "stand-by"):
            return ""
        ordered = [self.state.combatants[who] for who in command.who]
        if order.kind == "close" and all(
            one.pairs and (not order.targets or set(one.foes) & set(order.targets))
            for one in ordered
        ):
            return ""
        first = all(one.side == progress.first for one in ordered)
        return (
            ", next round"
            if progress.step > (Step.FIRST_MOVE if first else Step.SECOND_MOVE)
            else ""
        )

    def _draw(self, command: c.Draw) -> str:
        text = self.do(command.who, f"take up the {command.weapon.label}")
        sheets = (self.state.sheet(who) for who in command.who)
        if all(command.weapon in sheet.weapons for sheet in sheets):
            return text
        return f"{text[:-1]}, which is added to the sheet."

    def _cast(self, command: c.Cast, casting: Casting) -> str:
        power, before = casting.power, self.state.combatants[command.who]
        what = f"use {power.name}" if power.kind != "spell" else f"cast {power.name}"
        if power.kind == "item" and not power.name.startswith("Wand"):
            what = f"read a scroll of {power.name}"
        elif power.table == "turning":
            what = "turn undead"
        if casting.at:
            what += f"{':' if power.table == 'turning' else ' on'} {self.names(casting.at)}"
        progress, waits = self.after.progress, self.after.combatants[command.who].status.casting
        if command.now:
            what += ", at once"
        elif waits and progress.round and progress.step > Step.SPELLS_BEGIN:
            what += ", next round"
        elif waits and not progress.round:
            what += ", in round 1"
        earlier = before.status.casting
        if earlier and earlier.power.name != power.name:
            what += f", in place of {earlier.power.name}"
        elif self.state.attempt_of(command.who) and not self.after.attempt_of(command.who):
            what += ", in place of the deed"
        return self.are((command.who,), f"to {what}")

    def _deed(self, command: c.Do, deed: Deed) -> str:
        """The rules may narrow the doers and the targets, and say when it comes up."""
        told = [
            fact
            for fact in self.facts
            if isinstance(fact, facts.Planned | facts.Did) and set(fact.who) <= set(command.who)
        ]
        told = [fact for fact in told if fact.deed and fact.deed.name == deed.name]
        who = tuple(dict.fromkeys(one for fact in told for one in fact.who)) or command.who
        targets = tuple(one for fact in told for one in fact.targets) or command.targets
        rounds = {fact.round for fact in told if isinstance(fact, facts.Planned)}
        now = self.state.progress.round
        when = deeds.WHEN[deed.when] if rounds else "at once"
        if rounds and min(rounds) > now:
            when = f"{when} of round 1" if not now and when else f"{when} next round".strip()
        elif len(rounds) > 1:
            when += ", some of them next round"
        notes = [when, "in secret" if deed.secret else "", self._in_place_of(who, deed)]
        note = ", ".join(filter(None, notes))
        if deed.does == "stand by":
            return self.are(
                who, ", ".join(filter(None, (f"to stand by{_STILL['stand-by']}", *notes[1:])))
            )
        if deed.name:
            quick = ", taking no time" if deed.quick and deed.when != "now" else ""
            text = self.are(who, f"to {words.deed(self.state, deed, who, targets)}, {note}{quick}")
            if deed.does == "parley" and not deed.quick:
                text += " That costs the attack."
            others = tuple(one for one in targets if one not in who)
            if others and "potion" in deed.item and deed.does != "hand":
                text += f" {self.do(others, 'drink it there and then')}"
            return text
        cost = "takes no time" if deed.quick else "costs the attack"
        said = deeds.quoted(deed)
        stop = "" if said[-2] in ".!?…" else "."
        return f"Free deed. {self.names(who)}: {said}{stop} It comes up {note}, and {cost}."

    def _in_place_of(self, who: tuple[int, ...], deed: Deed) -> str:
        for one in () if deed.quick else who:
            if casting := self.state.combatants[one].status.casting:
                return f"in place of {casting.power.name}"
            if (attempt := self.state.attempt_of(one)) and not attempt.begun:
                return "in place of the earlier deed"
        return ""

    def _roll(self, command: c.RollDice) -> str:
        deed = next((one for one in self.state.attempts if one.begun and not one.deed.name), None)
        who = command.who or (deed.who if deed else ())
        public = command.public or (deed is not None and not deed.deed.secret)
        text = f"Roll {deeds.trial(command.trial)}" + (f" for {self.names(who)}" if who else "")
        if command.typed is not None:
            text += f", with {command.typed} on the dice"
        return f"{text}. {'The players see it.' if public else 'Only you see it.'}"

    def _wound(self, who: tuple[int, ...], amount: str, heals: bool) -> str:
        each = " each" if len(who) > 1 else ""
        return self.do(who, f"{'regain' if heals else 'lose'} {amount} hp{each}")

    def _lift(self, command: c.Lift) -> str:
        here = self.state.combatants
        borne = (own for who in command.who if who in here for own in here[who].status.effects)
        if {own.name for own in borne if words.is_sleep(own)} == {command.name}:
            return f"{self.names(command.who)} {words.conjugated(command.who, 'wake')}."
        return self.are(command.who, f"free of {command.name}")

    def _afflict(self, command: c.Afflict) -> str:
        power = command.power
        lasts = f" for {words.counted(power.rounds, 'round')}" if power.rounds else ""
        state = f"{power.effect.condition}{lasts}" if power.effect else ""
        if not power.save:
            return self.are(command.targets, state)
        text = f"{self.names(command.targets)} must save against {SAVES[power.save]}"
        if power.save_modifier:
            text += f" at {words.signed(power.save_modifier)}"
        if power.amount:
            text += f", or lose {power.amount} hp" + (
                " (half if saved)" if power.save_halves else ""
            )
        elif power.slays or state:
            text += f", or be {state or 'slain'}"
        return f"{text}."
