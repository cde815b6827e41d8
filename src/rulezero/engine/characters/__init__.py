"""A character as a file has them, and their sheet under the rules in force."""
