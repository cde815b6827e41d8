"""What a campaign knows: its world, and the entries of its log."""
