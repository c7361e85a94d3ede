"""The screen between fights."""
