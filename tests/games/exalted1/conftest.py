from exalted1_harness import bout, sheet  # noqa: F401
