"""Spells and talents."""
