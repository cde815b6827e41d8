"""The pack that each of its rules is declared in."""

from rulezero.authoring import Pack

pack = Pack(
    "garrowolf",
    "exalted1",
    credit="Garrowolf",
    notes="""A grittier Exalted of lower power, in which heroes earn their way to the epic and play follows from the
    consequences of what they do. Each region has a model in history: Japan for the Dragon-Blooded, the Norse for the
    North, the Celts for the East, Sumer and Akkad for the South, and Phoenicia for the West. Wizards keep towers.
    The Dragon-Blooded are uncommon, and a third of them live outside the Empire. Lunars may be Solars whom the Wyld
    changed.""",
)
