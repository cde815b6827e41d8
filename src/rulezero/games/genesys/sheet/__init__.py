"""A character: the sheet, its keys in a file, its traits, and how it is shown."""
