"""Running a fight: its panels, its dialogs, and what its actions do."""
