"""Where the bundle's executables begin."""

import multiprocessing
import os
import sys

if __name__ == "__main__":
    # The forecast's workers are this same executable, started again.
    multiprocessing.freeze_support()
    if sys.platform == "linux":
        # A file manager that the window opens must not be handed the bundle's Qt.
        os.environ["LD_LIBRARY_PATH"] = os.environ.get("LD_LIBRARY_PATH_ORIG", "")

    from odd_tracker.cli import main

    sys.exit(main())
