"""Frozen data shared by every layer. No rules live here."""
