from wod_harness import bout, derived, load, toml_pack  # noqa: F401
