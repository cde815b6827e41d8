"""Wounds, healing and poison."""
