"""Rolling dice, and what can be added to a roll."""
