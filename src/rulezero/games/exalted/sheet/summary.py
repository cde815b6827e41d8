"""What a sheet of either edition lists beside its numbers."""

from collections.abc import Iterable

from rulezero.engine.state.sheets import Panel
from rulezero.games.exalted.sheet.traits import Specialty
from rulezero.names import title


def kit_panel(gear: Iterable[str], specialties: Iterable[Specialty], excellencies: Iterable[str] = ()) -> Panel | None:
    known = (f"{title(each.ability)}{f' ({each.name})' * bool(each.name)} +{each.dots}" for each in specialties)
    parts = {"Gear": gear, "Specialties": known, "Excellencies": excellencies}
    lines = tuple(f"{name}: {text}." for name, each in parts.items() if (text := ", ".join(each)))
    return Panel("Gear and training", lines) if lines else None
