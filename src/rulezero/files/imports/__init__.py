"""Characters from other tools and from spreadsheets, as the tables of a sheet file."""

from rulezero.files.imports.importer import Imported, NoGame, import_files

__all__ = ["Imported", "NoGame", "import_files"]
