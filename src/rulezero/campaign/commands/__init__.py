"""All that can be ordered at the table, and the parser of a typed line."""
