"""Initiative and turns: who acts when, and what several actions in one turn cost."""
