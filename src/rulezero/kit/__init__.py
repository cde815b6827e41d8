"""The parts that games are built from. A part has no switch for any game."""
