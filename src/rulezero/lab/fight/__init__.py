"""A fight as the lab takes it: who is in it, how they choose, and its course."""
