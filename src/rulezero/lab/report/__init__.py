"""A comparison as tables, charts and files."""
