"""The words of a campaign: what happens between fights."""
