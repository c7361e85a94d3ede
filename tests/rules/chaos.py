"""Random rosters, options and referee's interventions, all from one seed."""

from functools import cache
from typing import get_args

from msgspec.structs import replace

from odd_tracker.domain import commands as c
from odd_tracker.domain import facts as f
from odd_tracker.domain.combatant import BANDS, Aim, Fate, Order, OrderKind
from odd_tracker.domain.deed import MINDS, Deed, Trial, When
from odd_tracker.domain.dice import D6, Throw
from odd_tracker.domain.faction import STANCES
from odd_tracker.domain.options import OPTIONS, Options, with_option
from odd_tracker.domain.power import Casting, Effect, Power
from odd_tracker.domain.prompts import AskAttack
from odd_tracker.domain.recruit import Recruit
from odd_tracker.domain.sheet import SIDES, Arm, Item
from odd_tracker.domain.state import Setup, State, Way
from odd_tracker.domain.visit import Visit
from odd_tracker.rules.flow.prompts import choices, throws
from odd_tracker.storage.bestiary import book_monsters
from odd_tracker.storage.tables import load_tables
from tests.rules.table import foe

EDITS = {
    "name": ("Gak", "Orc", ""),
    "side": SIDES,
    "player": ("yes", "no"),
    "class": ("cleric", "magic-user", ""),
    "level": ("1", "9"),
    "hd": ("1/2", "2-1", "12"),
    "hp": ("0", "1", "3/9", "40"),
    "ac": ("-2", "3", "11"),
    "move": ("0", "24"),
    "weapon": ("pike", "silver dagger, flail", "none"),
    "missile": ("longbow x1", "sling x0", "javelin x2", "none"),
    "traits": ("split-move, mounted", "fire breath", "regenerate", "heads", ""),
    "spells": ("Sleep", "Fog"),
    "damage": ("1d6-2", "3"),
    "faction": ("Reds", "blues", "Greys", ""),
    "items": ("oil x2", "holy water, potion of healing x0", ""),
}


@cache
def _monsters():
    return [monster for monster in book_monsters() if "dragon" not in monster.name[6:]]


def recruit(rng, side, factions=False):
    tables = load_tables()
    if rng.random() < 0.45:
        character_class = rng.choice(list(tables.classes))
        own = [s for s in tables.spells if s.character_class == character_class and s.automatic]
        sheet = foe(
            character_class.title(),
            **{"class": character_class},
            level=rng.choice((1, 1, 2, 4, 9)),
            player=rng.choice(("yes", "yes", "no")) if side == "party" else "no",
            hp="",
            ac=rng.randint(1, 9),
            morale="heavy foot",
            weapon=", ".join(rng.sample(list(tables.weapons), 2)),
            missile=rng.choice(("", rng.choice(list(tables.missiles)))),
            spells="; ".join(spell.power.name for spell in rng.sample(own, min(3, len(own)))),
        ).sheet
    else:
        sheet = rng.choice(_monsters()[: rng.choice((33, 999))]).sheet
    faction = rng.choice(("Reds", "Blues", "Greens")) if factions and side == "foes" else ""
    items = (Item("oil", 2), Item("potion of healing")) if rng.random() < 0.3 else ()
    return Recruit(
        replace(sheet, side=side, faction=faction, items=items),
        rng.choice((1, 1, 2, 3, 8)),
        behind=rng.choice((0, 0, 0, 1, 2.5, -12 if side == "foes" and factions else 1)),
        arrives=rng.choice((None,) * 10 + (0, 2, 3)),
        hidden=rng.random() < 0.1,
        stance=rng.choice(("hostile", *STANCES)) if faction else None,
        asleep=side == "foes" and rng.random() < 0.05,
    )


def options(rng):
    chosen = Options()
    for name, option in OPTIONS.items():
        if rng.random() < 0.6:
            chosen = with_option(chosen, name, rng.choice(option.values))
    return chosen


def way(rng):
    return rng.choice(("guided", "guided", *get_args(Way)))


def start(rng):
    return State(options(rng), Setup(way=way(rng), distance=rng.choice((0, 3, 6, 9, 20))))


def roster(rng):
    factions = rng.random() < 0.4
    recruits = [recruit(rng, side, factions) for side in SIDES for _ in range(rng.randint(1, 3))]
    if factions:
        rival = recruit(rng, "foes", factions)
        recruits.append(replace(rival, enemies=(recruits[-1].sheet.faction,)))
    return c.Add(tuple(recruits))


def answer(rng, encounter):
    asked = encounter.prompt()
    if rng.random() < 0.15:
        return c.Answer(choice=rng.choice((None, *choices(asked))))
    if rng.random() < 0.1:
        return c.Answer(who=rng.choice([0, *encounter.state.combatants]))
    dice = throws(asked)[: rng.randint(0, 3)]
    return c.Answer(tuple(rng.randint(die.count, die.count * die.sides) for die in dice))


def interventions(rng, encounter):
    """For every kind of command, a way to make one."""
    state, tables, asked = encounter.state, encounter.tables, encounter.prompt()
    at_hand = [asked.attack.striker, asked.attack.target] if isinstance(asked, AskAttack) else []

    def one():
        return rng.choice(at_hand if at_hand and rng.random() < 0.5 else [*state.combatants, 9999])

    def some():
        return tuple(one() for _ in range(rng.choice((1, 1, 1, 2, 4))))

    def maybe(value):
        return value if rng.random() < 0.5 else type(value)()

    def power():
        spells = [spell.power for spell in tables.spells if spell.automatic]
        nap = Power("Nap", effect=Effect("Nap", rng.choice(("asleep", "charmed"))), rounds=1)
        glow = Power("Glow", effect=Effect("Glow", attack=1))
        return rng.choice([*spells, *tables.powers.values(), *[nap, glow] * 8])

    def order():
        to = rng.choice((None, rng.randint(-9, 15)))
        return Order(rng.choice(get_args(OrderKind)), maybe(some()), to)

    def aim():
        band, fantastic = rng.choice((None, *BANDS)), rng.choice((None, True, False))
        return Aim(maybe(one()), maybe(2), band, fantastic, rng.random() < 0.3, maybe(True))

    def deed():
        free = Deed("cuts the rope", when=rng.choice(get_args(When)), quick=rng.random() < 0.2)
        secret = replace(free, words="pockets the idol", secret=True)
        potion = tables.potion("potion of invisibility")
        return rng.choice([*tables.deeds.values(), free, free, secret, potion, None])

    def side(name):
        return tuple(who for who, one in state.combatants.items() if one.side == name)

    def give_order():
        if rng.random() < 0.25:
            return c.GiveOrder(side(rng.choice(SIDES)), Order("flee"))
        return c.GiveOrder(some(), rng.choice((None, order(), order())))

    def correct():
        past = [i for i, e in enumerate(encounter.entries()) if isinstance(e.fact, f.Attacked)]
        if not past:
            return c.Note("")
        return encounter.correction(rng.choice(past[-4:]), one(), rng.choice((0, 0, 1, 9)))

    def edit():
        key = rng.choice(list(EDITS))
        return c.Edit(some(), {key: rng.choice(EDITS[key])})

    makers = {
        c.Answer: lambda: c.Answer((rng.randint(0, 21),), rng.choice((None, *get_args(c.Choice)))),
        c.Finish: lambda: c.Finish(rng.choice(("run", "step", "round")), maybe(one())),
        c.PlayOn: lambda: c.PlayOn(1),
        c.Skip: c.Skip,
        c.Back: c.Back,
        c.EndFight: c.EndFight,
        c.Resume: c.Resume,
        c.Add: lambda: c.Add((recruit(rng, rng.choice(SIDES), maybe(True)),)),
        c.Muster: lambda: c.Muster(one(), replace(recruit(rng, "party"), wounds=maybe(50))),
        c.HoldInReserve: lambda: c.HoldInReserve(some(), maybe(state.progress.round + 1)),
        c.Copy: lambda: c.Copy(some()),
        c.Dismiss: lambda: c.Dismiss(some()),
        c.Edit: edit,
        c.Wound: lambda: c.Wound(some(), rng.choice((-9, -1, 1, 3, 50))),
        c.SetMark: lambda: c.SetMark(
            some(), rng.choice(("above", "prone", "cover", "hidden")), maybe(1)
        ),
        c.RollWound: lambda: c.RollWound(some(), Throw(rng.randint(1, 3)), maybe(True)),
        c.RollDice: lambda: c.RollDice(
            Trial(D6, rng.choice((None, 2))), maybe(some()), maybe(True)
        ),
        c.Do: lambda: c.Do(some(), deed(), maybe(some())),
        c.RollAttack: lambda: c.RollAttack(one(), maybe(True)),
        c.SetStance: lambda: c.SetStance(rng.choice((some(), side("foes"))), rng.choice(STANCES)),
        c.AdoptStance: c.AdoptStance,
        c.SetFeud: lambda: c.SetFeud((one(),), (one(),), rng.random() < 0.7),
        c.CallCheck: lambda: c.CallCheck(rng.choice(("morale", "reaction")), some(), maybe(-2)),
        c.Evade: lambda: c.Evade(rng.choice(list(tables.ploys)), rng.choice((None, *MINDS))),
        c.Rout: lambda: c.Rout(some()),
        c.SetFate: lambda: c.SetFate(some(), rng.choice(get_args(Fate))),
        c.Place: lambda: c.Place(some(), rng.randint(-9, 30)),
        c.GiveOrder: give_order,
        c.Draw: lambda: c.Draw(some(), Arm(rng.choice(list(tables.weapons)))),
        c.Cast: lambda: c.Cast(one(), Casting(power(), maybe(some()), maybe(some())), maybe(True)),
        c.Afflict: lambda: c.Afflict(power(), some(), maybe(one()), ask=maybe(True)),
        c.Lift: lambda: c.Lift(some(), rng.choice(("Nap", "Sleep", "Charm Person"))),
        c.TakeAim: lambda: c.TakeAim(one(), aim()),
        c.Engage: lambda: c.Engage(some(), some(), rng.random() < 0.2, rng.random() < 0.2),
        c.Part: lambda: c.Part(some()),
        c.SwapFirstBlow: lambda: c.SwapFirstBlow(one(), one()),
        c.Correct: correct,
        c.Award: lambda: c.Award(some(), 700),
        c.Note: lambda: c.Note("A bell rings", maybe(True)),
        c.ChangeSetup: lambda: c.ChangeSetup(
            replace(state.setup, way=way(rng), daylight=maybe(True), distance=rng.randint(0, 9))
        ),
        c.TakeParty: lambda: c.TakeParty(Visit("a campaign", turn=rng.randint(0, 2))),
        c.Rehearse: lambda: c.Rehearse(maybe(True) or False),
        c.ChangeRules: lambda: c.ChangeRules(options(rng), ()),
    }
    simple = list(makers.values())
    return makers | {c.Together: lambda: c.Together(tuple(m() for m in rng.sample(simple, 2)))}
