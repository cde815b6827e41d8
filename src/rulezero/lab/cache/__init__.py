"""The rules as look-up tables, which are filled on demand by running the rules."""
