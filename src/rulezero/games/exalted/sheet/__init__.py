"""What a sheet of either edition holds, how it is written, and how a new one is checked."""
