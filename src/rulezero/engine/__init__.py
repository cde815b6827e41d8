"""Rule points, packs, actions, effects, the trace, formulas and commands. Names no game and no pack."""
