"""Each fact, with no more in it than the players may hear."""

from functools import partial
from typing import assert_never

from odd_tracker.domain import facts
from odd_tracker.domain.attack import Attack, ModifierSource
from odd_tracker.domain.combatant import Move
from odd_tracker.domain.deed import MINDS, Deed
from odd_tracker.domain.dice import NO_DICE, Roll
from odd_tracker.domain.power import Power
from odd_tracker.domain.record import replace
from odd_tracker.domain.sheet import Arm
from odd_tracker.report.log.phrases import UNTOLD
from odd_tracker.report.players.view import View, showing

_FOE_MODIFIERS: tuple[ModifierSource, ...] = ("armor class", "magic armor", "target's effect")


def public_fact(view: View, fact: facts.Fact | None) -> facts.Fact | None:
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
            return replace(fact, who=who) if (who := view.seen(fact.who)) else None
        case (
            None
            | facts.Reaction()
            | facts.Declared()
            | facts.Planned()
            | facts.Tried()
            | facts.Left()
            | facts.Edited()
            | facts.Aimed()
            | facts.Changed()
        ):
            return None
        case facts.Attacked():
            return _attacked(view, fact)
        case facts.Moved():
            moves = tuple(_move(view, move) for move in fact.moves if view.sees(move.who))
            return replace(fact, moves=moves)
        case facts.Worked() | facts.Resolved():
            return _worked(view, fact)
        case facts.SpellBegun() | facts.SpellLost():
            return _casting(view, fact)
        case facts.Did() | facts.DeedLost():
            return _deed(view, fact)
        case facts.Rolled():
            who = view.seen(fact.who)
            return None if fact.secret or (fact.who and not who) else replace(fact, who=who)
        case facts.Hindered():
            # Its cause may be one whom they cannot see.
            lurking = any(
                one.present and not view.sees(one.id) for one in view.then.combatants.values()
            )
            who = view.known(fact.who)
            return replace(fact, who=who) if who and not lurking else None
        case facts.Grappled():
            return _grappled(view, fact)
        case facts.Subdued():
            if view.knows(fact.who):
                return fact
            # The tally, the number and the roll would each tell its hit points.
            told = replace(fact, tally=UNTOLD, need=UNTOLD, roll=fact.roll and Roll(UNTOLD))
            return told if view.sees(fact.who) else None
        case facts.TookStance():
            why = "ruling" if fact.why == "reaction" else fact.why
            who = view.seen(fact.who)
            return (
                facts.TookStance(view.bands.get(fact.faction, ""), who, fact.stance, why)
                if who
                else None
            )
        case facts.Feuded():
            who, others = view.seen(fact.who), view.seen(fact.others)
            return replace(fact, who=who, others=others) if who and others else None
        case facts.Evaded():
            return _evaded(view, fact)
        case facts.Escaped():
            who = view.seen(fact.who)
            return replace(fact, who=who, carried=view.seen(fact.carried)) if who else None
        case facts.Wounded():
            return _wounded(view, fact)
        case facts.Regenerated():
            return replace(fact, harms=tuple(filter(None, map(partial(_harm, view), fact.harms))))
        case facts.Corrected():
            was, healed, harm = map(partial(_harm, view), (fact.was, fact.healed, fact.harm))
            return replace(fact, was=was, healed=healed, harm=harm) if was or harm else None
        case facts.MoraleChecked():
            if all(map(view.knows, fact.check.who)):
                return fact
            check = replace(fact.check, who=view.seen(fact.check.who), of=UNTOLD, need=UNTOLD)
            return replace(fact, check=check) if check.who else None
        case facts.Lifted():
            return _lifted(view, fact)
        case (
            facts.Arrived()
            | facts.Joined()
            | facts.Marked()
            | facts.Fated()
            | facts.Parted()
            | facts.Burned()
        ):
            return replace(fact, who=who) if (who := view.seen(fact.who)) else None
        case facts.Passed(what="deed") if _in_secret(view, fact.who[0]):
            return None
        case facts.Passed() | facts.Drew() | facts.Awarded() | facts.Placed():
            return replace(fact, who=who) if (who := view.known(fact.who)) else None
        case facts.Ordered():
            who = view.known(fact.who)
            return facts.Ordered(who, view.order(fact.order)) if who else None
        case facts.Engaged():
            pairs = tuple(pair for pair in fact.pairs if view.seen(pair) == pair)
            return replace(fact, pairs=pairs) if pairs else None
        case facts.FirstBlowRuled():
            blow = fact.first_blow
            return fact if view.sees(blow.first.who) and view.sees(blow.second.who) else None
        case facts.Noted():
            return None if fact.secret else fact
        case _:
            assert_never(fact)


def _lifted(view: View, fact: facts.Lifted) -> facts.Lifted | None:
    if not (who := view.seen(fact.who)):
        return None
    if view.known(who):
        return replace(fact, who=who)
    effect = fact.effect and showing(fact.effect)
    return facts.Lifted(who, effect.name if effect else "An effect", fact.how, effect)


def _deed(view: View, fact: facts.Did | facts.DeedLost) -> facts.Fact | None:
    if fact.deed.secret:
        return None
    if all(map(view.knows, fact.who)):
        return fact
    who = view.seen(fact.who)
    if not who or isinstance(fact, facts.DeedLost):
        return None
    return facts.Did(who, _as_it_looks(fact.deed), fact.targets, UNTOLD)


def _in_secret(view: View, who: int) -> bool:
    """Whether it is in the middle of a secret deed."""
    attempt = view.then.attempt_of(who)
    return attempt is not None and attempt.begun and attempt.deed.secret


def _grappled(view: View, fact: facts.Grappled) -> facts.Grappled | None:
    if not (view.seen(fact.who) and view.sees(fact.victim)) and not view.known(
        (*fact.who, fact.victim)
    ):
        return None
    # The dice are hit dice, and the rounds stunned are the difference between the rolls.
    ours, his = all(map(view.knows, fact.who)), view.knows(fact.victim)
    dice = (fact.dice[0] if ours else NO_DICE, fact.dice[1] if his else NO_DICE)
    rolls = fact.rolls and (
        fact.rolls[0] if ours else Roll(UNTOLD),
        fact.rolls[1] if his else Roll(UNTOLD),
    )
    stunned = tuple(rounds if ours or not rounds else UNTOLD for rounds in fact.stunned)
    return replace(fact, dice=dice, rolls=rolls, stunned=stunned)


def _evaded(view: View, fact: facts.Evaded) -> facts.Evaded | None:
    if not (who := view.seen(fact.who)):
        return None
    fact = replace(fact, who=who, mind=MINDS[0])
    if not all(map(view.knows, who)):
        fact = replace(fact, left=UNTOLD)
    if len(set(fact.ploy.keep_on)) == 1:
        return fact
    # The number would tell the pursuers' minds. Only whether the roll beat it is kept.
    return replace(fact, keep_on=UNTOLD, roll=Roll(0 if fact.shaken_off else UNTOLD))


def _wounded(view: View, fact: facts.Wounded) -> facts.Wounded:
    harms = tuple(filter(None, map(partial(_harm, view), fact.harms)))
    by = fact.by if view.sees(fact.by) and not _in_secret(view, fact.by) else 0
    if any(harm.amount == UNTOLD for harm in harms):
        return facts.Wounded(harms, by=by, cause=fact.cause)  # what heals a foe is its secret
    if fact.by and not (by and view.knows(by)):
        return facts.Wounded(harms, by=by)
    return replace(fact, harms=harms)


def _casting(view: View, fact: facts.SpellBegun | facts.SpellLost) -> facts.Fact | None:
    if view.knows(fact.who):
        return fact
    kept = isinstance(fact, facts.SpellLost) and fact.why in ("fight over", "friends")
    if kept or not view.sees(fact.who):
        return None
    return replace(fact, power=_unnamed(fact.power))


def _move(view: View, move: Move) -> Move:
    toward = move.toward if view.sees(move.toward) else 0
    return replace(move, foes=view.seen(move.foes), toward=toward)


def _harm(view: View, harm: facts.Harm | None) -> facts.Harm | None:
    if harm is None or not view.sees(harm.who):
        return None
    if view.knows(harm.who):
        return harm
    # Healing stops at full hit points, so its amount would tell them.
    amount = harm.amount if harm.amount > 0 else UNTOLD
    return facts.Harm(
        harm.who, amount, UNTOLD, UNTOLD, UNTOLD, harm.fate, UNTOLD if harm.tally else 0
    )


def public_attack(view: View, attack: Attack) -> Attack:
    if not (view.sees(attack.striker) and view.sees(attack.target)):
        attack = replace(attack, first_blow=None, fire=None)
    elif view.knows(attack.striker):
        if view.knows(attack.target):
            return attack
        own = tuple(one for one in attack.modifiers if one.source not in _FOE_MODIFIERS)
        return replace(attack, modifiers=own, ward="")
    # A foe's number, its bonuses and the length of its series all follow from its hit dice.
    arm = attack.arm and _unenchanted(attack.arm)
    weapon = arm.label if arm else attack.weapon if attack.deed else "weapon"
    return replace(
        attack, weapon=weapon, arm=arm, kind="normal", need=UNTOLD, modifiers=(), of=1, ward=""
    )


def _attacked(view: View, fact: facts.Attacked) -> facts.Attacked | None:
    attack, harm = fact.attack, _harm(view, fact.harm) if fact.harm else None
    own = view.knows(attack.striker)
    if harm is None and (not view.sees(attack.striker) or _in_secret(view, attack.striker)):
        return None
    if not view.sees(attack.target):
        if not own:
            return None
        if fact.harm:
            harm = facts.Harm(attack.target, fact.harm.amount, UNTOLD, UNTOLD, UNTOLD)
    elif fact.harm and not fact.harm.amount:
        harm = None
    damage_roll = fact.damage_roll if own else None
    return replace(fact, attack=public_attack(view, attack), harm=harm, damage_roll=damage_roll)


def _worked(view: View, fact: facts.Worked | facts.Resolved) -> facts.Fact | None:
    own = view.knows(fact.who) if fact.who else True
    results = tuple(_result(view, one) for one in fact.results if view.sees(one.who))
    if not own:
        # What foes work on each other shows only where it hurts, or hides.
        results = tuple(
            one
            for one in results
            if view.knows(one.who) or one.harm or one.fate or one.who in view.vanishing
        )
    elif isinstance(fact, facts.Worked) and fact.deed and _in_secret(view, fact.who):
        shown = tuple(replace(one, effect=None) for one in results if one.harm or one.fate)
        return facts.Resolved(0, _unnamed(fact.power), shown)
    if isinstance(fact, facts.Resolved):
        return replace(fact, results=results)
    targets = view.seen(fact.targets)
    if not view.sees(fact.who) and not (targets and (own or any(map(view.knows, targets)))):
        return None
    if not own and not any(map(view.knows, targets)):
        return facts.Worked(fact.who, _unnamed(fact.power), results=results, deed=fact.deed)
    # The row of a table names a foe's kind or hit dice; a foe's own dice tell its level.
    rolls = tuple(replace(one, of="", need=None) for one in fact.rolls)
    return replace(
        fact,
        targets=targets,
        rolls=rolls if own and not fact.power.table else (),
        results=results,
        unaffected=view.seen(fact.unaffected),
    )


def _result(view: View, result: facts.Result) -> facts.Result:
    if view.knows(result.who):
        return result
    save = result.save and replace(result.save, need=UNTOLD, modifiers=())
    harm = _harm(view, result.harm) if result.harm and result.harm.amount else None
    effect = result.effect
    if effect and effect.invisible:
        effect = showing(effect)  # without the round in which it will be back
    return replace(result, save=save, harm=harm, effect=effect, ward="")


def _unnamed(power: Power) -> Power:
    return Power("a spell" if power.kind == "spell" else "a power", power.kind)


def _unenchanted(arm: Arm) -> Arm:
    return Arm(arm.name, quality=None if arm.quality == "magic" else arm.quality)


def _as_it_looks(deed: Deed) -> Deed:
    """A foe drinks something: what it was is its own affair."""
    if not (deed.item and deed.aim == "self"):
        return deed
    uses = deed.words.partition(" ")[0]
    return Deed(f"{uses} something", "Item", "give something to")
