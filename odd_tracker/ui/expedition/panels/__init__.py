"""The panels of the expedition's screen."""
