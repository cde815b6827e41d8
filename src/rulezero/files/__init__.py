"""Fight, sheet and pack files."""
