"""Stat lines, spreadsheets and other tools' files, read into recruits."""
