"""Weapons, armor and shields."""
