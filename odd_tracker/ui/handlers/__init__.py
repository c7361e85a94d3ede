"""What each action of the table in `ui.actions` does. A Refusal is shown on the Now card."""
