"""The pack `sigils`."""

from rulezero.authoring import Pack

pack = Pack("sigils", "genesys")
