"""The books' rules, a package for each game. None names a pack."""
