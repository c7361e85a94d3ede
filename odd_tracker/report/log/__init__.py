"""Facts as lines of the log."""
