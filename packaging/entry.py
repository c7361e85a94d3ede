"""Where the bundle's executables begin."""

import os
import sys

from odd_tracker.cli import main

if __name__ == "__main__":
    if sys.platform == "linux":
        # A file manager that the window opens must not be handed the bundle's Qt.
        os.environ["LD_LIBRARY_PATH"] = os.environ.get("LD_LIBRARY_PATH_ORIG", "")
    sys.exit(main())
