"""Packs written in TOML, which run no code."""
