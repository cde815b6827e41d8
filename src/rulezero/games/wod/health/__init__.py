"""Wounds, bleeding and healing."""
