"""Running the rules: the dispatcher, and play at the table."""
