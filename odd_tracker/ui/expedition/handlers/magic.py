"""Spells, scrolls, potions and other deeds between fights. They are done at once."""

from functools import partial

from odd_tracker.domain.commands import Cast, Do
from odd_tracker.domain.deed import Deed
from odd_tracker.domain.power import Casting, Power
from odd_tracker.domain.record import Refusal
from odd_tracker.report import words
from odd_tracker.ui.expedition.page import Page
from odd_tracker.ui.fight.handlers.casting import spell_choices
from odd_tracker.ui.fight.handlers.choosing import Ids, pick_combatants, with_selection
from odd_tracker.ui.fight.handlers.deeds import Offer, named_deeds
from odd_tracker.ui.widgets.choice import Choice

_BETWEEN_FIGHTS = (None, "carry", "let go", "pour")


def cast(page: Page) -> None:
    """With nobody selected, all the casters' spells are in one list."""
    desk = page.desk
    casters = [one for one in desk.chosen or desk.campaign.state.marching() if one.able]
    choices = [
        pick._replace(text=f"{one.name}: {pick.text}") if casters[1:] else pick
        for one in casters
        for pick in spell_choices(desk.state, desk.tables, one)
    ]
    if len(casters) == 1:
        choices += spell_choices(desk.state, desk.tables, casters[0], items=True)
    if not choices:
        raise Refusal("Nobody has a spell left. To read a scroll, select its reader first.")
    title = "Who casts what?" if casters[1:] else f"{casters[0].name} casts"
    page.picker.pick(title, choices, lambda picked: _aim(page, *picked))


def _aim(page: Page, who: int, power: Power | None) -> None:
    assert power

    def at(targets: Ids = ()) -> None:
        page.desk.tell(Cast(who, Casting(power, targets)))

    if power.aim != "friends":
        at()
        return
    here = page.desk.campaign.state.marching()
    if power.heals:
        here.sort(key=lambda one: one.status.hp - one.status.max_hp)
    else:
        here.sort(key=lambda one: one.id != who)
    title = f"Cast {power.name} on whom?"
    if power.targets > 1:
        pick_combatants(page, title, here, at, [one.id for one in here[: power.targets]])
    else:
        choices = [
            Choice(one.name, (one.id,), f"{one.status.hp} of {one.status.max_hp} hp")
            for one in here
        ]
        page.picker.pick(title, choices, at)


def deed(page: Page) -> None:
    with_selection(page, "Who does something?", partial(_offer, page))


def _offer(page: Page, who: Ids) -> None:
    state = page.desk.state
    choices = [
        choice._replace(hint=choice.hint.rpartition(" · ")[0])  # there are no steps here
        for choice in named_deeds([state.combatants[one] for one in who], page.desk.tables)
        if (named := choice.value.deed)
        and named.does in _BETWEEN_FIGHTS
        and named.aim != "foe"
        and (named.item or named.does)
    ]
    page.picker.pick(
        f"{words.names(state, who, 3)} {words.verb(who, 'does', 'do')} what?",
        choices,
        partial(_picked, page, who),
        hint="Pick one, or type anything at all, such as “spikes the door”.",
        made=lambda text: Choice(text.strip(), Offer(Deed(text.strip())), "a free deed"),
    )


def _picked(page: Page, who: Ids, offer: Offer) -> None:
    def do(targets: Ids = ()) -> None:
        page.desk.tell(Do(who, offer.deed, targets))

    assert offer.deed
    if offer.given or offer.deed.aim not in ("self", "nobody"):
        others = [one for one in page.desk.campaign.state.marching() if one.id not in who]
        pick_combatants(page, "To whom?", sorted(others, key=lambda one: one.able), do)
    else:
        do()
