"""The pack that this package's rules join."""

from rulezero.authoring import Pack

pack = Pack("combat-wiki", "exalted2", credit="the combat page of a campaign wiki")
