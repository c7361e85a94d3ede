"""Orders in the game's own words, read into commands: who, a verb, what, whom."""
