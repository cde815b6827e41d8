"""A command's arguments: checking them, reading them from a typed line, and asking for more."""
