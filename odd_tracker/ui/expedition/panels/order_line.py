"""The order line between fights."""

from odd_tracker.model import expedition_orders as orders
from odd_tracker.ui.expedition.desk import CampaignDesk
from odd_tracker.ui.fight.panels.order_line import BaseOrderLine


class ExpeditionOrderLine(BaseOrderLine):
    _desk: CampaignDesk

    def _read(self) -> orders.Reading:
        return orders.read_order(self.entry.text(), self._desk.campaign, self._desk.selected)

    def _complete(self) -> list[str]:
        return orders.completions(self.entry.text(), self._desk.campaign, self._desk.selected)

    def _examples(self) -> str:
        if self._desk.selected:
            some = ("listens", "forces the door, rolled 2", "casts light", "gets 6 torches", "-2d6")
        else:
            some = ("ilse listens", "light torch", "rest", "loot 400 gp", "aldous -2d6")
        return f"Such as:  {'  ·  '.join(some)}"
