"""Reading the table's real dice: every face, or just a total."""

import re

from rulezero.dice.pools import Known, Pool
from rulezero.errors import InputError
from rulezero.names import count

_NUMBER = r"-?[0-9]{1,7}"


def hint(pool: Pool) -> str:
    total = pool.tallies[0]
    return f"type {count(pool.size, 'face')}, or the {total} alone, like 3{total[0]}"


def read_total(pool: Pool, text: str) -> int | None:
    """The total in "3s", "3 successes" or "=3", or None if the text is not written as a total."""
    match = re.fullmatch(rf"=\s*({_NUMBER})|({_NUMBER})\s*([a-z]+)", text.strip().lower())
    if not match or not pool.tallies[0].startswith(match[3] or ""):
        return None
    return read_tally(pool, pool.tallies[0], (), match[1] or match[2])


def read_tally(pool: Pool, tally: str, known: Known, text: str) -> int:
    from rulezero.dice.odds import outcomes

    possible = [value for value, _ in outcomes(pool, tally, known)]
    if not re.fullmatch(_NUMBER, text.strip()) or int(text) not in possible:
        raise InputError(
            f'{count(pool.size, "die", "dice")} cannot give "{text.strip()}" {tally} here. '
            f"Type a number from {possible[0]} to {possible[-1]}."
        )
    return int(text)


def read_faces(pool: Pool, text: str) -> list[int]:
    """The index of each die's face, in the pool's order."""
    words = text.replace(",", " ").split()
    if len(words) != pool.size:
        raise InputError(
            f"this roll is {count(pool.size, 'die', 'dice')}, but you typed {count(len(words), 'face')}: {hint(pool)}."
        )
    faces = []
    for position, (die, word) in enumerate(zip(pool.dice, words, strict=True), start=1):
        face = "10" if word == "0" and die.faces[-1] == "10" else word  # Most d10s show their 10 as 0.
        if face not in die.faces:
            raise InputError(f'die {position} has no face "{word}". Its faces are {", ".join(die.faces)}.')
        faces.append(die.faces.index(face))
    return faces
