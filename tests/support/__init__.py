"""What the tests share. `bout` plays a fight of any game, and each game's module has its stock characters."""
