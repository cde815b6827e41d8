"""Merits, supernatural powers, and the energy that pays for them."""
