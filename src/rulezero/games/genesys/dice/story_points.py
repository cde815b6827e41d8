"""Story Points: two pools on the scene, between which a spent point moves."""

from rulezero.engine.state.sheets import Panel
from rulezero.games.genesys.book import book
from rulezero.games.genesys.conditions import STORY, STORY_OWED
from rulezero.games.genesys.contexts import About
from rulezero.games.genesys.sheet.sheet import Actor, Character, Scene, Sheet

GM_POINTS = book.option("gm_story_points", 1, "The Story Points that the GM starts a session with.")
PLAYERS, GM = 0, 1
WHOSE = ("the players'", "the GM's")


@book.point
def story_points_brought(about: About) -> int:
    """The Story Points that a character adds to the players' pool when a session starts."""
    return int(about.subject.kind == "pc")


def pool_of(sheet: Sheet) -> int:
    return PLAYERS if sheet.kind == "pc" else GM


@book.procedure
def story_points(scene: Scene) -> tuple[int, ...]:
    """The players' and the GM's."""
    if stored := scene.all(STORY):
        return tuple(map(int, stored[0].data))
    return max(0, sum(story_points_brought(each) for each in scene)), max(0, GM_POINTS(scene))


def need_points(me: Actor | Scene, scene: Scene, pool: int, amount: int) -> None:
    if amount and (has := story_points(scene)[pool]) < amount:
        me.refuse(f"This needs {amount} from {WHOSE[pool]} pool of Story Points, which has {has}.")


@book.procedure
def pass_points(scene: Scene, pool: int, amount: int) -> None:
    """Move points from a pool to the other, as far as it has them."""
    points = list(story_points(scene))
    if moved := min(amount, points[pool]):
        points[pool] -= moved
        points[1 - pool] += moved
        scene.put(STORY(data=tuple(points)))
        scene.say(f"Story Points: the players have {points[PLAYERS]}, and the GM {points[GM]}.", public=True)


def owe(me: Character, amount: int) -> None:
    """Pay within a step, which cannot reach the scene. `pay_owed` moves the points afterwards."""
    me.put(STORY_OWED(value=me.status.value(STORY_OWED) + amount))


@book.step
def owed(me: Character) -> int:
    amount = me.status.value(STORY_OWED)
    me.remove(STORY_OWED)
    return amount


def pay_owed(me: Actor) -> None:
    if amount := owed(me):
        pool = pool_of(me.subject) if amount > 0 else 1 - pool_of(me.subject)
        need_points(me, me.scene, pool, max(0, amount))
        pass_points(me.scene, pool, abs(amount))


@book.scene_panel
def story_panel(scene: Scene) -> Panel:
    players, gm = story_points(scene)
    return Panel("Story Points", (f"players {players}, GM {gm}",), public=True)
