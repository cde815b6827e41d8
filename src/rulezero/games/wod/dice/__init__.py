"""Pools, rolls and checks."""
