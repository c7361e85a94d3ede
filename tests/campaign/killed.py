"""Run as a module, it wins a fight and dies after one of the two saves, before the other."""

import os
import sys
import threading

from odd_tracker.domain.commands import Wound
from odd_tracker.storage.files import GuardedFile
from tests.campaign.company import begun, founded, ids_of, started, win

if __name__ == "__main__":
    campaigns = started()
    campaign = founded(campaigns)
    encounter = begun(campaigns, campaign)
    encounter.run(Wound(ids_of(encounter, "Aldous"), 6))
    campaign.flush()
    encounter.flush()
    saved, stuck = (encounter, campaign) if sys.argv[1] == "fight" else (campaign, encounter)
    write = GuardedFile.write
    GuardedFile.write = lambda file, *data: (
        threading.Event().wait() if file.path == stuck.path else write(file, *data)
    )
    win(encounter)
    saved.flush()
    os._exit(9)
