"""The command line. It holds no rule and no arithmetic."""
