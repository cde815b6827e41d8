"""Initiative, slots and rounds, and what can be done in a turn."""
