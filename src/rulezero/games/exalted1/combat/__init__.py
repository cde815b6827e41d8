"""An attack, from its declaration to its wound, and movement."""
