"""Exact odds, by walking every path through the traces."""
