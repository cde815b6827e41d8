"""The pack that this package's rules join."""

from rulezero.authoring import Pack

pack = Pack("farne", "wod", notes="For heroic fantasy in Farne, a world thick with angels and demons.")
