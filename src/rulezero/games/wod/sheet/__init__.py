"""A character: the sheet, its keys in a file, its traits, Willpower and Morality, and how it is shown."""
