"""A campaign: its party, its clock and its journal."""
