"""Plain values: sheets, statuses, sums, the trace and the log's facts. None of it knows a rule."""
