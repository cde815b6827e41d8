"""Weapons, armor and implements."""
