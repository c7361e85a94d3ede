"""Odds, matchups and the forecast."""
