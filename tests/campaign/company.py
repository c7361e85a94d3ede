"""A small party, and short ways to play with it."""

from odd_tracker.domain import commands as fight
from odd_tracker.domain.campaign import commands as c
from odd_tracker.domain.campaign.state import CampaignState, Watch
from odd_tracker.domain.dice import Roll
from odd_tracker.domain.options import Options
from odd_tracker.domain.recruit import Recruit
from odd_tracker.domain.sheet import Sheet
from odd_tracker.domain.state import Setup, State
from odd_tracker.model.campaign import Campaign
from odd_tracker.model.campaigns import Campaigns
from odd_tracker.model.workspace import Workspace
from odd_tracker.readers.rosters.columns import with_columns
from odd_tracker.storage.tables import load_tables

ALDOUS, WREN, CORVIN, ILSE, PORTER = 1, 2, 3, 4, 5


class Low:
    """Every die shows 1, so no monster wanders by."""

    def roll(self, throw):
        return Roll(throw.count)


def recruit(name, side="party", **columns):
    texts = {key.rstrip("_"): str(value) for key, value in columns.items()}
    one = with_columns(Recruit(Sheet(name)), texts, load_tables())
    return Recruit(one.sheet.on_side(side), one.count)


def monsters(name="Orc", **columns):
    return (recruit(name, "foes", **{"hd": 1, "hp": 4} | columns),)


PARTY = (
    recruit("Aldous", class_="fighting-man", level=4, hp=17, items="potion of healing, oil x2"),
    recruit("Wren", class_="cleric", level=2, hp=8, spells="Cure Light Wounds"),
    recruit("Corvin", class_="magic-user", level=2, hp=4, spells="Sleep, Light"),
    recruit("Ilse", class_="fighting-man", hp=5, missile="longbow x20", traits="elf"),
    recruit("Porter", hp=4, items="torch x2"),
)


def company(party=PARTY, **options):
    campaign = Campaign(CampaignState(State(Options(**options), Setup("Thursday"))), Low())
    campaign.run(c.Join(party))
    return campaign


def started():
    """The program's campaigns, as at a start."""
    return Campaigns(Workspace())


def founded(campaigns, name="Thursday"):
    campaign = campaigns.new(name)
    campaign.dice = Low()
    campaign.run(c.AllOf((c.Join(PARTY), c.ChangeWatch(Watch(every=0)))))
    return campaign


def begun(campaigns, campaign, foes=None):
    """A fight, at its first initiative."""
    encounter = campaigns.begin_fight(campaign, foes or monsters(count=3))
    while not encounter.state.progress.round:
        encounter.run(fight.Answer(choice="pass"))
    return encounter


def ids_of(encounter, *names):
    return tuple(one.id for one in encounter.state.in_order() if one.name.startswith(names))


def win(encounter):
    foes = tuple(one.id for one in encounter.state.in_order() if one.side == "foes")
    encounter.run(fight.SetFate(foes, "slain"))


def member(campaign, who):
    return campaign.state.party.combatants[who]


def hp(campaign, who):
    return member(campaign, who).status.hp


def items(campaign, who):
    return {item.name: item.count for item in member(campaign, who).sheet.items}


def effects(campaign, who):
    return {effect.name: effect.until for effect in member(campaign, who).status.effects}


def facts(action, kind):
    return [entry.fact for entry in action if isinstance(entry.fact, kind)]
