"""The referee declares a deed for anyone, and rolls what it calls for."""

from odd_tracker.domain import limits
from odd_tracker.domain.changes import SetAttempts
from odd_tracker.domain.combatant import Combatant
from odd_tracker.domain.commands import Do, RollAttack, RollDice
from odd_tracker.domain.deed import Attempt, Deed
from odd_tracker.domain.enmity import are_comrades, camp
from odd_tracker.domain.facts import Did, Planned, Rolled
from odd_tracker.domain.record import Refusal, replace
from odd_tracker.rules.combat.holds import is_held
from odd_tracker.rules.combat.items import carried
from odd_tracker.rules.combat.missiles import launcher
from odd_tracker.rules.deeds.attempts import (
    can_do,
    has_had_its_round,
    is_due,
    is_open,
    occupy,
    open_deed,
    update,
    withdraw,
)
from odd_tracker.rules.deeds.doing import carry_through
from odd_tracker.rules.deeds.reach import is_in_reach, throwing_range, unfit
from odd_tracker.rules.fight import Fight, ids
from odd_tracker.rules.flow.round_end import may_rise
from odd_tracker.rules.magic.targets import can_take


def do(fight: Fight, command: Do) -> None:
    chosen, deed = fight.named(command.who), command.deed
    if deed is None:
        if withdrawn := withdraw(fight, set(ids(chosen))):
            fight.record(Planned(withdrawn, None))
        return
    deed = replace(deed, words=" ".join(deed.words.split()))
    if not deed.words:
        raise Refusal("Say what the deed is.")
    if len(deed.words) > limits.DEED_CHARACTERS:
        raise Refusal(f"A deed is told in {limits.DEED_CHARACTERS:,} characters at most.")
    doers = [one for one in chosen if can_do(one, deed)]
    if not doers:
        raise Refusal(f"{chosen[0].name} is in no state to do that.")
    if deed.does == "break free" and not (doers := list(filter(is_held, doers))):
        raise Refusal(f"Nobody holds {chosen[0].name}.")
    named = fight.named(command.targets) if command.targets else []
    if deed.does in ("subdue", "stand by", "let go"):
        _at_once(fight, deed, doers, named)
        return
    if not deed.quick:
        withdraw(fight, set(ids(doers)))
        doers = fight.named(ids(doers))  # no longer busy with the deed that this replaces
    # What each does with its own hands is a deed apiece.
    apart = bool(deed.item or deed.power) or deed.aim in ("self", "friend", "body")
    if deed.aim in ("friend", "body") or deed.does == "pour":
        doers = _best_placed(fight, deed, doers, named)
    attempts = []
    for band in [[one] for one in doers] if apart else _by_round(fight, deed, doers):
        targets = _targets(fight, deed, band, named)
        round_ = _round_for(fight, deed, band, targets)
        _check_reach(fight, deed, band, targets, round_)
        for one in band:
            _free_to_walk(fight, deed, one, targets)
        attempts.append(Attempt(ids(band), deed, ids(targets), round_))
    fight.change(SetAttempts((*fight.state.attempts, *attempts)))
    occupy(fight, attempts)
    for one in doers:
        if one.status.casting and not deed.quick:
            fight.set_status(one.id, casting=None)
    for attempt in attempts:
        if not is_due(fight, attempt, blows_are_over=False):
            others = () if attempt.targets == attempt.who else attempt.targets
            fight.record(Planned(attempt.who, deed, others, attempt.round))


def _free_to_walk(fight: Fight, deed: Deed, one: Combatant, targets: list[Combatant]) -> None:
    """An earlier order to stay gives way to an attack that must be made from nearer."""
    stays = one.status.order and one.status.order.kind in ("hold", "stand-by")
    if stays and deed.attack and not any(is_in_reach(fight, deed, one, foe) for foe in targets):
        fight.set_status(one.id, order=None)


def _at_once(fight: Fight, deed: Deed, doers: list[Combatant], named: list[Combatant]) -> None:
    targets = _targets(fight, deed, doers, named)
    if deed.does == "let go":
        doers = [o for o in doers if o.status.holding or o.status.carrying or o.status.subduing]
        if not doers:
            raise Refusal("Nobody named is holding, carrying or subduing anyone.")
    withdraw(fight, set(ids(doers)))
    carry_through(fight, deed, doers, targets)
    fight.record(Did(ids(doers), deed, ids(targets)))


def _best_placed(
    fight: Fight, deed: Deed, doers: list[Combatant], named: list[Combatant]
) -> list[Combatant]:
    """One is enough to carry or bind a friend, or to pour the oil."""
    if named:
        return fight.ground.nearest_first(named[0], doers)[:1]
    return [max(doers, key=lambda one: bool(carried(one, deed.item, fight.tables)))]


def _by_round(fight: Fight, deed: Deed, doers: list[Combatant]) -> list[list[Combatant]]:
    """Those who can still do it this round, and those who must wait for the next."""
    later = [one for one in doers if not deed.quick and has_had_its_round(fight, one)]
    waiting = set(ids(later))
    return [band for band in ([one for one in doers if one.id not in waiting], later) if band]


def _round_for(fight: Fight, deed: Deed, doers: list[Combatant], targets: list[Combatant]) -> int:
    if fight.state.progress.outcome:
        return fight.round
    if not fight.round or (not deed.quick and has_had_its_round(fight, doers[0])):
        return fight.round + 1
    # One who has to come nearer needs a move for it.
    near = any(is_in_reach(fight, deed, one, target) for one in doers for target in targets)
    moves = not deed.attack or near or fight.has_yet_to_move(doers[0].side)
    return fight.round if moves or fight.has_yet_to_move(targets[0].side) else fight.round + 1


def _targets(
    fight: Fight, deed: Deed, doers: list[Combatant], named: list[Combatant]
) -> list[Combatant]:
    doer = doers[0]
    if deed.aim == "nobody":
        return named if is_open(deed) else []
    fit = [one for one in named if not unfit(fight, deed, doer, one)]
    if named and not fit:
        raise Refusal(unfit(fight, deed, doer, named[0]))
    fit = fight.ground.nearest_first(doer, fit or _obvious(fight, deed, doer))
    if not fit:
        raise Refusal(f"There is nobody for {doer.name} to do that to.")
    if deed.does == "parley":
        return _spoken_for(fight, fit if named else fit[:1], whole=not named)
    if deed.does == "grapple" or deed.aim != "foe":
        return [max(fit, key=lambda foe: sum(bool(one.pair_with(foe.id)) for one in doers))]
    return (
        fit if named or deed.attack else [foe for foe in fit if doer.pair_with(foe.id)] or fit[:1]
    )


def _obvious(fight: Fight, deed: Deed, doer: Combatant) -> list[Combatant]:
    """Whom it must mean, where it names nobody."""
    if deed.aim == "self":
        return [doer]
    if deed.aim == "foe":
        pool = fight.in_sight(doer)
        if deed.power:
            pool = [foe for foe in pool if can_take(fight, deed.power, foe)] or pool
        if deed.does == "parley" and not pool:
            pool = [one for one in fight.combatants.values() if one.able and not one.status.hidden]
    elif deed.does == "burn":
        pool = list(filter(may_rise, fight.combatants.values()))
    else:
        pool = [one for one in fight.combatants.values() if are_comrades(one, doer)]
        pool = [one for one in pool if one.can_be_reached and not one.able] or pool
    return [one for one in pool if not unfit(fight, deed, doer, one)]


def _spoken_for(fight: Fight, heard: list[Combatant], whole: bool) -> list[Combatant]:
    """A parley is with a whole faction; among foes of none, with the groups addressed."""
    factions = {camp(one) for one in heard if whole or camp(one)}
    groups = {(camp(one), one.sheet.group) for one in heard}
    return [
        one
        for one in fight.state.in_order()
        if one.present and (camp(one) in factions or (camp(one), one.sheet.group) in groups)
    ]


def _check_reach(
    fight: Fight, deed: Deed, doers: list[Combatant], targets: list[Combatant], round_: int
) -> None:
    """Refuses only what cannot be done even after the moves that are still to come."""
    if not targets or any(is_in_reach(fight, deed, one, t) for one in doers for t in targets):
        return
    target = targets[0]
    doer = fight.ground.nearest_first(target, doers)[0]
    if deed.attack:
        reach = throwing_range(fight) if deed.attack == "throw" else fight.state.options.melee_range
        # One who is in melee, shoots or holds is not going to come.
        order = target.status.order
        comes = order.kind == "close" if order else not launcher(fight, target)
        for one in (doer, target) if comes and not target.pairs else (doer,):
            if round_ > fight.round or fight.has_yet_to_move(one.side):
                reach += one.move
        if fight.ground.distance(doer, target) <= reach:
            return
    raise Refusal(f"{target.name} is out of {doer.name}'s reach this round.")


def roll_attack(fight: Fight, command: RollAttack) -> None:
    attempt = open_deed(fight)
    if attempt is None:
        raise Refusal("An attack roll belongs to a deed. Say what the deed is first.")
    (target,) = fight.named([command.target])
    if not target.present or attempt.who == (target.id,):
        raise Refusal(f"{target.name} cannot be the target.")
    deed = replace(attempt.deed, attack="throw" if command.thrown else "blow")
    update(fight, attempt, replace(attempt, deed=deed, targets=(target.id,), tried=(), hits=()))


def roll_dice(fight: Fight, command: RollDice) -> None:
    attempt = open_deed(fight)
    who = ids(fight.named(command.who)) if command.who else attempt.who if attempt else ()
    public = command.public or (attempt is not None and not attempt.deed.secret)
    fight.typed = [] if command.typed is None else [command.typed]
    fight.record(Rolled(command.trial, fight.roll(command.trial.dice), who, not public))
    fight.typed = []
