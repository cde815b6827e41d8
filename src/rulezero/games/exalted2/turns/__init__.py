"""Ticks and turns: who acts when, and what taking an action costs."""
