"""Attacks, Defense and movement."""
