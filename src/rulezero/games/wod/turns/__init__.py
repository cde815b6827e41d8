"""Initiative, surprise and turns, and the small things that can be done in one."""
