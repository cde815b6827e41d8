"""Carrying out one command on a working copy of the world."""
