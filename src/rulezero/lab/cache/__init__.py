"""Traces of the rules, which grow on demand by running them, and the walker that follows those."""
