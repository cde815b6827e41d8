"""Three fights, each written out in plain Python as someone would who wanted only its answer."""

from collections import Counter
from random import Random

# Exalted 2E

ATTACK, DAMAGE = [0] * 6 + [1] * 3 + [2], [0] * 6 + [1] * 4
PENALTY = [0, 0, 1, 1, 2, 2, 4]
LEVELS = 7


def join_battle(choices, pools):
    """Each one's first tick."""
    rolls = [choices(range(10), k=pool) for pool in pools]
    successes = [sum(ATTACK[face] for face in faces) for faces in rolls]
    best = max(successes)
    return [6 if not own and 0 in faces else min(6, best - own) for own, faces in zip(successes, rolls, strict=True)]


def duels(count, pools, dvs, damages, soaks, speeds, minimum):
    """Nobody is knocked down or stunned."""
    choices, wins, ticks = Random(1).choices, Counter(), 0
    for _ in range(count):
        due, wounds, exposed = join_battle(choices, (4, 4)), [0, 0], [0, 0]
        while wounds[0] < LEVELS and wounds[1] < LEVELS:
            tick, felt = min(due), wounds[:]
            acting = [me for me in (0, 1) if due[me] == tick]
            for me in acting:
                foe = 1 - me
                dv = max(0, dvs[foe] - PENALTY[felt[foe]] - (0 if foe in acting else exposed[foe]))
                net = sum(choices(ATTACK, k=pools[me] - PENALTY[felt[me]])) - dv
                if net > 0:
                    wounds[foe] += sum(choices(DAMAGE, k=max(damages[me] + net - soaks[foe], minimum)))
                due[me], exposed[me] = tick + speeds[me], 1
        wins["draw" if min(wounds) >= LEVELS else "A" if wounds[0] < LEVELS else "B"] += 1
        ticks += tick
    return wins, ticks / count


class Fighter:
    def __init__(self, side, pool, dv, damage, soak, speed, essence, stamina, resistance, motes):
        self.side, self.pool, self.dv, self.damage, self.soak, self.speed = side, pool, dv, damage, soak, speed
        self.essence, self.stamina, self.toughness, self.motes = essence, stamina, stamina + resistance, motes
        self.wounds = self.felt = self.exposed = self.due = 0
        self.prone = self.falling = False
        self.stunned_by, self.stunning = set(), set()


def strike(choices, me, target):
    """Three motes buy three dice, for as long as they last. What a blow does counts from the end of the tick."""
    pool = me.pool - 2 * bool(me.stunned_by) - PENALTY[me.felt]
    if me.motes >= 3:
        me.motes, pool = me.motes - 3, pool + 3
    penalty = PENALTY[target.felt]
    net = sum(choices(ATTACK, k=pool)) - me.prone - max(0, target.dv - penalty - target.exposed - target.prone)
    if net <= 0:
        return
    raw = me.damage + net
    levels = sum(choices(DAMAGE, k=max(raw - target.soak, me.essence)))
    target.wounds += levels
    if target.wounds >= LEVELS:
        return
    if raw > target.toughness and not target.falling:
        target.falling = sum(choices(ATTACK, k=target.toughness - penalty)) < 2
    if levels > target.stamina and sum(choices(ATTACK, k=target.toughness - penalty)) < levels - target.stamina:
        target.stunning.add(me)


def skirmishes(count, cast):
    choices, wins, ticks = Random(1).choices, Counter(), 0
    for _ in range(count):
        standing = [Fighter(*each) for each in cast]
        for each, tick in zip(standing, join_battle(choices, [4] * len(cast)), strict=True):
            each.due = tick
        while len(sides := {each.side for each in standing}) > 1:
            tick = min([each.due for each in standing])
            acting = [each for each in standing if each.due == tick]
            for each in acting:
                each.exposed = 0
            for each in standing:
                if each.stunned_by:
                    each.stunned_by = {foe for foe in each.stunned_by if foe.felt < LEVELS and foe not in acting}
            for me in acting:
                strike(
                    choices, me, max([each for each in standing if each.side != me.side], key=lambda each: each.felt)
                )
            for me in acting:
                me.due, me.exposed = tick + me.speed, 1
            for each in standing:
                each.felt, each.prone = each.wounds, each.falling
                if each.stunning:
                    each.stunned_by, each.stunning = each.stunned_by | each.stunning, set()
            standing = [each for each in standing if each.felt < LEVELS]
        wins[sides.pop() if sides else "draw"] += 1
        ticks += tick
    return wins, ticks / count


# World of Darkness, by the book and under `farne`.


def successes(random, pool):
    """With 10-again. A pool of none is a chance die."""
    hits, target = 0, 0.7 if pool > 0 else 0.9
    pool = max(pool, 1)
    while pool:
        face = random()
        hits += face >= target
        pool -= face < 0.9
    return hits


class Brawler:
    def __init__(self, farne, side, pool, defense, modifier, stamina, resolve, damage):
        self.side, self.pool, self.modifier, self.stamina = side, pool, modifier, stamina
        self.defense = defense + (max(1, damage // 2) if farne else 0)
        self.health = 5 + (max(stamina, resolve) if farne else stamina)
        self.wounds = self.met = 0
        self.out = False


def brawls(count, cast, farne):
    """Every wound is lethal, so a count of them is enough: past a full track, each makes one box aggravated."""
    random, wins, turns = Random(1).random, Counter(), 0
    for _ in range(count):
        everyone = [Brawler(farne, *each) for each in cast]
        order = sorted(everyone, key=lambda me: (int(random() * 10) + me.modifier, me.modifier, random()), reverse=True)
        sides = {side: [each for each in everyone if each.side == side] for side in ("heroes", "foes")}
        while all(sides.values()):
            turns += 1
            for me in order:
                enemies = sides["foes" if me.side == "heroes" else "heroes"]
                if me.out or not enemies:
                    continue
                if me.wounds >= me.health and not successes(random, me.stamina):
                    me.out = True
                    sides[me.side].remove(me)
                    if not sides[me.side]:
                        break
                    continue
                target = max(enemies, key=lambda each: min(each.wounds, each.health))
                defense = max(0, target.defense - 2 * (target.wounds >= target.health) - target.met)
                target.met += 1
                target.wounds += successes(random, me.pool - defense - max(0, 3 - max(0, me.health - me.wounds)))
                if target.wounds >= target.health * (2 if farne else 1):
                    target.out = True
                    enemies.remove(target)
            for each in everyone:
                each.met = 0
        wins["heroes" if sides["heroes"] else "foes"] += 1
    return wins, turns / count
