"""Steps 2 and 8: spells begin, stand or are lost, and go off."""

from odd_tracker.domain.combatant import Combatant
from odd_tracker.domain.commands import Answer, Cast
from odd_tracker.domain.facts import Declared, Passed, SpellBegun, SpellLost
from odd_tracker.domain.power import Casting, Power
from odd_tracker.domain.prompts import AskPower, AskSpells
from odd_tracker.domain.record import Refusal
from odd_tracker.domain.sheet import OTHER
from odd_tracker.domain.state import Queued, Step, table_order
from odd_tracker.rules.fight import Fight
from odd_tracker.rules.magic.powers import throws, work
from odd_tracker.rules.magic.targets import can_take, charms, proposed, with_targets
from odd_tracker.rules.magic.turning import turning_need, worth_turning


def ask_spells(fight: Fight, _who: int = 0) -> AskSpells | None:
    castings, casters = [], []
    learned = [
        one
        for one in fight.combatants.values()
        if one.status.casting or one.sheet.spells or one.sheet.level
    ]
    for one in sorted(learned, key=table_order):
        if not fight.acts(one) or one.deeds.late:
            continue
        if casting := one.status.casting or _unbidden(fight, one):
            castings.append((one.id, casting))
        elif fight.attended and _could_cast(fight, one):
            casters.append(one.id)
    return AskSpells(tuple(castings), tuple(casters)) if castings or casters else None


def _faces_undead(fight: Fight, one: Combatant) -> bool:
    return any(foe.sheet.has("undead") for foe in fight.standing(OTHER[one.side]))


def _could_cast(fight: Fight, one: Combatant) -> bool:
    sheet = one.sheet
    if sheet.character_class == "cleric" and _faces_undead(fight, one):
        return True
    if sheet.spells or not sheet.character_class:
        return bool(one.spells_left)
    # With no list of prepared spells, its level says how many it has.
    spells = sum(fight.tables.class_level(sheet.character_class, sheet.level).spells)
    return len(one.status.spent) < spells


def _unbidden(fight: Fight, one: Combatant) -> Casting | None:
    """Out of melee: a turning, or the highest spell that works on a foe or a badly hurt friend."""
    if one.pairs or one.status.order or fight.way == "steps" or fight.belongs_to_player(one):
        return None
    if one.sheet.character_class == "cleric" and _faces_undead(fight, one):
        turning = fight.tables.powers["turn undead"]
        if worth_turning(fight, one, [fight.combatants[w] for w in proposed(fight, one, turning)]):
            return Casting(turning)
    if not one.sheet.spells:
        return None
    spells = [fight.tables.spell(name, one.sheet.character_class) for name in one.spells_left]
    for spell in sorted(filter(None, spells), key=lambda spell: -spell.level):
        power = spell.power
        if spell.cast_unbidden:
            targets = [fight.combatants[who] for who in proposed(fight, one, power)]
            if power.heals:
                targets = [own for own in targets if own.status.hp * 2 <= own.status.max_hp]
            elif power.amount:
                targets = [foe for foe in targets if not foe.pairs]
            if targets:
                return Casting(power)
    return None


def answer_spells(fight: Fight, asked: AskSpells, answer: Answer) -> None:
    for who, casting in asked.castings:
        if answer.choice == "pass":
            fight.set_status(who, casting=None)
            fight.record(Passed("spell", (who,)))
        else:
            _begin(fight, who, casting)


def _spend(fight: Fight, who: int, power: Power) -> None:
    spent = fight.combatants[who].status.spent
    fight.set_status(
        who, casting=None, spent=(*spent, power.name) if power.kind == "spell" else spent
    )


def _begin(fight: Fight, who: int, casting: Casting, late: bool = False) -> None:
    _spend(fight, who, casting.power)
    fight.set_deeds(who, busy=True, casting=casting)
    fight.record(SpellBegun(who, casting.power, late))


def cast(fight: Fight, command: Cast) -> None:
    (one,), casting = fight.named([command.who]), command.casting
    if casting is None:
        if one.status.casting:
            fight.set_status(one.id, casting=None)
            fight.record(Declared(one.id, None))
        return
    power, progress = casting.power, fight.state.progress
    if casting.targets:
        fight.named(casting.targets)
    breathing = fight.way != "steps" and progress.stage == "breath"
    breathing = breathing and Queued(one.id) in fight.state.queue
    under_way = one.deeds.casting and one.deeds.casting.power.name == power.name
    if under_way or (breathing and power.kind == "innate" and not one.deeds.breathed):
        fight.set_deeds(one.id, casting=casting)
        fight.record(Declared(one.id, casting))
        return
    if not one.able:
        raise Refusal(f"{one.name} is in no state to cast.")
    if power.kind == "spell" and one.sheet.spells and power.name not in one.spells_left:
        why = "has already cast" if power.name in one.sheet.spells else "has not prepared"
        raise Refusal(f"{one.name} {why} {power.name}. It can still be read from a scroll.")
    if not command.now:
        fight.set_status(one.id, casting=casting)
        fight.record(Declared(one.id, casting))
    elif not progress.under_way or progress.step == Step.SPELLS_GO_OFF:
        _spend(fight, one.id, power)
        work(fight, one, power, with_targets(fight, one, casting).targets)
    elif one.deeds.casting:
        raise Refusal(f"{one.name} is already casting {one.deeds.casting.power.name}.")
    else:
        _begin(fight, one.id, casting, late=progress.step > Step.SPELLS_BEGIN)


def line_up_spells(fight: Fight) -> None:
    """Charms come last, so that a caster who is charmed still casts for its own side."""
    casters = [
        (charms(casting.power), table_order(one), one.id)
        for one in fight.combatants.values()
        if (casting := one.deeds.casting)
    ]
    fight.set_queue(Queued(who) for _, _, who in sorted(casters))


def ask_spell(fight: Fight, who: int = 0) -> AskPower | None:
    for cue in sorted(fight.state.queue, key=lambda cue: cue.who != who):
        one = fight.combatants[cue.who]
        if one.deeds.casting:
            casting = with_targets(fight, one, one.deeds.casting)
            power, need = casting.power, None
            if power.table == "turning":
                picked = [fight.combatants[target] for target in casting.targets]
                need = turning_need(fight, one, [t for t in picked if can_take(fight, power, t)])
            return AskPower(one.id, casting, throws(fight, one, power, casting.targets), need)
    return None


def answer_spell(fight: Fight, asked: AskPower, answer: Answer) -> None:
    fight.set_deeds(asked.who, casting=None)
    if answer.choice in ("pass", "miss"):
        fight.record(Passed("spell", (asked.who,)))
    else:
        work(fight, fight.combatants[asked.who], asked.casting.power, asked.casting.targets)


def keep_unfinished_spells(fight: Fight) -> None:
    """A spell that the fight's end overtakes was never cast."""
    for one in list(fight.combatants.values()):
        if casting := one.deeds.casting:
            spent = list(one.status.spent)
            if casting.power.kind == "spell" and casting.power.name in spent:
                spent.remove(casting.power.name)
            fight.set_status(one.id, spent=tuple(spent))
            fight.set_deeds(one.id, casting=None)
            fight.follow_with(SpellLost(one.id, casting.power, "fight over"))
