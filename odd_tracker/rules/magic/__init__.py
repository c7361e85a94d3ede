"""Spells, powers, turning, saving throws and effects."""
