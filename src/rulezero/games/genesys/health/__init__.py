"""Wounds, strain, Critical Injuries, and healing."""
