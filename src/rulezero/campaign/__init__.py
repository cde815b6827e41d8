"""The stored log, undo, and the commands of a table at play."""
