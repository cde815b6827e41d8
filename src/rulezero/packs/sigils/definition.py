"""The pack that this package's rules join."""

from rulezero.authoring import Pack

pack = Pack("sigils", "genesys")
