"""A character's sheet: what it holds, how it is written, how a new one is checked, and the numbers that it shows."""
