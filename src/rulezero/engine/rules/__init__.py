"""What rules are declared with, and the set of them that is in force."""
