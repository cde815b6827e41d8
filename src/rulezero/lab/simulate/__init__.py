"""Fights with drawn dice."""
