"""The house rules that ship. They use only what a user's pack may use."""
