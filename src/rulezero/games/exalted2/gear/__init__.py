"""Weapons, armor and what else a character carries."""
