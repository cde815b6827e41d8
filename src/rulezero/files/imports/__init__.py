"""Characters from other tools and from spreadsheets, as the tables of a sheet file."""

from rulezero.files.imports.gathering import Imported, import_files

__all__ = ["Imported", "import_files"]
