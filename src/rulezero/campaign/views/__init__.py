"""What the GM and the players are shown."""
