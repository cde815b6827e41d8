"""Essence and what it buys: Charms and the anima. Limit is here too."""
