"""Motes and Charms, as far as the editions agree. Limit is here too."""
