"""A referee's table for the tests: a fight driven through decide, apply and prompt."""

from random import Random

from odd_tracker.domain import commands as c
from odd_tracker.domain import facts as f
from odd_tracker.domain import prompts as p
from odd_tracker.domain.combatant import Aim, Order
from odd_tracker.domain.dice import Roll, RolledDice
from odd_tracker.domain.fields import with_fields
from odd_tracker.domain.journal import apply
from odd_tracker.domain.options import Options
from odd_tracker.domain.power import Casting
from odd_tracker.domain.recruit import Recruit
from odd_tracker.domain.sheet import Sheet
from odd_tracker.domain.state import Setup, State
from odd_tracker.rules import engine
from odd_tracker.rules.analysis.matchups import matchup
from odd_tracker.storage.tables import load_tables


def foe(name, count=1, behind=0, arrives=None, **fields):
    """Unless told otherwise: one hit die, 20 hit points, AC 9, a sword, and no morale checks."""
    texts = {"hp": "20", "morale": "never"}
    texts |= {key.replace("_", " "): str(value) for key, value in fields.items()}
    return Recruit(
        with_fields(Sheet(name), texts, load_tables()), count, behind=behind, arrives=arrives
    )


def ally(name, count=1, **fields):
    return foe(name, count, side="party", **fields)


def player(name, character_class="fighting-man", level=1, **fields):
    return ally(name, player="yes", level=level, **{"class": character_class}, **fields)


class Ones:
    """Every die that is not typed shows 1, so attacks miss. Initiative must be typed."""

    def roll(self, throw):
        return Roll(throw.count)


class Table:
    def __init__(self, *recruits, distance=6, way="guided", daylight=False, seed=None, **options):
        self.tables = load_tables()
        self.dice = Ones() if seed is None else RolledDice(Random(seed).random)
        self.state = State(Options(**options), Setup(distance=distance, way=way, daylight=daylight))
        self.entries = []
        self.do(c.Add(recruits))

    def __getitem__(self, name):
        (one,) = [one for one in self.state.combatants.values() if one.name == name]
        return one

    def ids(self, *names):
        return tuple(self[name].id for name in names)

    def names(self, who):
        return [self.state.sheet(one).name for one in who]

    def hp(self, name):
        return self[name].status.hp

    def fate(self, name):
        return self[name].status.fate

    def foes_of(self, name):
        return self.names(self[name].foes)

    @property
    def asked(self):
        return engine.prompt(self.state, self.tables)

    @property
    def attack(self):
        return self.asked.attack

    @property
    def striker(self):
        return self.state.sheet(self.attack.striker).name

    @property
    def now(self):
        return (self.state.progress.round, self.state.progress.step)

    def do(self, command):
        """The facts of that one action."""
        action = engine.decide(self.state, command, self.tables, self.dice)
        self.state = apply(self.state, *action)
        self.entries += action
        return [entry.fact for entry in action if entry.fact]

    def answer(self, *dice, choice=None, who=None):
        return self.do(c.Answer(dice, choice, self[who].id if who else 0))

    def order(self, name, kind, *targets, **more):
        self.do(c.GiveOrder(self.ids(name), Order(kind, self.ids(*targets), **more)))

    def deed(self, who, deed, *targets):
        """By its name in the table, or as given."""
        who = (who,) if isinstance(who, str) else who
        deed = self.tables.deeds[deed] if isinstance(deed, str) else deed
        return self.do(c.Do(self.ids(*who), deed, self.ids(*targets)))

    def place(self, name):
        return self[name].status.position

    def hold(self, side="foes"):
        who = tuple(one.id for one in self.state.combatants.values() if one.side == side)
        self.do(c.GiveOrder(who, Order("hold")))
        return self

    def engage(self, attacker, *defenders, rear=False):
        self.do(c.Engage(self.ids(attacker), self.ids(*defenders), rear))
        return self

    def aim(self, name, target=None, **more):
        return self.do(c.TakeAim(self[name].id, Aim(self[target].id if target else 0, **more)))

    def power(self, name, character_class=None):
        spell = self.tables.spell(name, character_class)
        return spell.power if spell else self.tables.powers[name.lower()]

    def cast(self, name, spell, *targets, now=False):
        power = self.power(spell, self[name].sheet.character_class)
        return self.do(c.Cast(self[name].id, Casting(power, self.ids(*targets)), now))

    def until(self, kind, first="party"):
        """Takes the defaults, with that side moving first, up to a prompt of that kind."""
        for _ in range(400):
            if isinstance(self.asked, kind):
                return self.asked
            self.step(first)
        raise AssertionError(f"{kind} was never asked")

    def play(self, rounds=1, first="party"):
        """Takes the defaults to the end of that many rounds, this one included."""
        last = max(1, self.now[0]) + rounds
        while self.now[0] < last and not isinstance(self.asked, p.FightOver):
            self.step(first)
        return self

    def step(self, first="party"):
        if isinstance(self.asked, p.AskInitiative):
            self.answer(*((6, 1) if first == "party" else (1, 6)))
        else:
            self.answer()

    def facts(self, kind, round_=None):
        return [
            entry.fact
            for entry in self.entries
            if isinstance(entry.fact, kind) and round_ in (None, entry.round)
        ]

    def blows(self, round_=1):
        return [fact.attack for fact in self.facts(f.Attacked, round_) if not fact.attack.fire]

    def strikers(self, round_=1):
        return self.names(attack.striker for attack in self.blows(round_))

    def shots(self, name, round_=1):
        """The step of each of its shots."""
        return [
            entry.step
            for entry in self.entries
            if isinstance(entry.fact, f.Attacked) and entry.fact.attack.fire
            if entry.fact.attack.striker == self[name].id and entry.round == round_
        ]

    def matchup(self, striker, target):
        return matchup(self.state, *self.ids(striker, target), self.tables)


def versus(striker, target, **options):
    return Table(striker, target, **options).matchup(striker.sheet.name, target.sheet.name)


def needs(striker, target, **options):
    return [attack.need for attack in versus(striker, target, **options).attacks]
