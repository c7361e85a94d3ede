"""Facts put into words, for the referee or for the players."""
