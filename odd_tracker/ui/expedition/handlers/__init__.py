"""What the keys and menus do between fights."""
