"""Tools for whoever writes house rules: the reference, checks, and the handout."""
