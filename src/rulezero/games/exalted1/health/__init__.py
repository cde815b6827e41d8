"""Wounds and healing."""
