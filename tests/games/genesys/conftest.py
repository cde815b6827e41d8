from genesys_harness import encounter, house, loaded  # noqa: F401
