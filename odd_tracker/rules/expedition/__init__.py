"""What happens between fights."""
