"""The formulas that house rules and powers are written in."""
