"""What each of the fight's actions does. A Refusal is shown on the Now card."""
