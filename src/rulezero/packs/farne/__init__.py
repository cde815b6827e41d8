"""The pack `farne`."""

from rulezero.authoring import Pack

pack = Pack("farne", "wod")
