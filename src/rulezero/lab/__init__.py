"""Exact odds and simulation, from the same rule code as play."""
