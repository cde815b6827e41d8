"""The book and the house side by side."""
