"""What the two editions of Exalted have in common. It is no game by itself, and packs reach it through an edition."""
