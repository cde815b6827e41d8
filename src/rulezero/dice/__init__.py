"""Dice, pools and their distributions. Nothing here knows a game."""
