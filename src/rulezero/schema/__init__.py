"""Typed declarations of what users write in files. Reading, errors, the editor and the JSON Schema come from them."""
