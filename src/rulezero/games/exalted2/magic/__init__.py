"""Essence and what it buys: Charms, Excellencies, the anima and sorcery. Limit is here too."""
