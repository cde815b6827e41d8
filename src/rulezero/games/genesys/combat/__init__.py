"""Ranges, movement, attacks, defense and damage."""
