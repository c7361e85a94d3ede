"""The referee's screen: the one filter between the encounter and anything that players see.

It rewrites the data before any of it is worded, and lets through only what it knows to be safe.
"""

from odd_tracker.report.players.screen import Screen

__all__ = ["Screen"]
