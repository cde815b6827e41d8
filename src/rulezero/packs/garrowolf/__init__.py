"""The pack `garrowolf`."""

from rulezero.authoring import Pack

pack = Pack("garrowolf", "exalted1")
