"""The window. Widgets send commands and show state; they decide nothing."""
