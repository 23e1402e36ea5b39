"""The companions. Each faces left, and is about ten units long at scale 1."""

from collections.abc import Callable
from dataclasses import dataclass

from games.shells.fields import Colour
from games.shells.paintings import pigments as p
from games.shells.paintings.canvas import Canvas
from games.shells.paintings.curves import Curve, arc, curve, loop, through, turn
from games.shells.paintings.trees import LEAF

OUTLINE = p.mix(p.INK, p.STRAW, 0.4)
FOREWING = loop([0, 1 - 3j, 3.6 - 5.2j, 5.4 - 4.8j, 4.8 - 2j, 3.4 - 0.2j])
HINDWING = loop([0, 3.2 - 0.2j, 4.1 + 1.6j, 3 + 3.2j, 2.8 + 4.8j, 1.9 + 3.4j, 0.7 + 2.4j])


def _wing(c: Canvas, root: complex, reach: complex, colour: Colour, tips: Colour) -> None:
    """A spread wing, whose feathers trail to the right."""
    side = 1 if reach.imag < 0 else -1
    edge = arc(root, reach * 0.62, side * 0.12, 8)
    for index, joint in enumerate(edge):
        feather = reach * turn(side * (1.45 - 0.17 * index)) * (0.34 + 0.022 * index)
        shape = LEAF.real + 0.6j * LEAF.imag
        c.fill(joint + feather * shape, tips if index > 3 else colour, p.mix(colour, p.INK, 0.3))
    c.stroke(edge + 0.05 * abs(reach), colour, *(abs(reach) * w for w in (0.26, 0.24, 0.08)))


def _long_necked(c: Canvas, at: complex, size: complex, body: Colour, neck: Colour) -> None:
    _wing(c, at - 0.5 * size, size * complex(c.between(-2, 0), -8), body, neck)
    c.fill(
        at + size * loop([-3, -1 - 1.1j, 2 - 0.9j, 5 + 0.3j, 2 + 1.2j, -1 + 1.1j]), body, OUTLINE
    )
    c.stroke(
        at + size * through([-2.2, -4.5 - 0.2j, -7 - 1j]),
        neck,
        *(abs(size) * w for w in (1.3, 0.6, 0.7)),
    )
    c.dot(at + size * (-7.1 - 1j), 0.62 * abs(size), neck)
    c.fill(at + size * curve([-7.4 - 1.3j, -9.6 - 1j, -7.4 - 0.7j]), p.RUSSET)
    _wing(c, at - 0.8 * size, size * complex(2, c.rng.choice((7.5, -7))), body, neck)


def crane(c: Canvas, at: complex, scale: float) -> None:
    size = scale * turn(c.between(0, 0.35))
    for drop in (1.1j, 1.8j):
        c.line(at + size * curve([3 + 0.6j, 10 + drop]), p.INK, 0.25)
    _long_necked(c, at, size, p.WHITE, p.INK)
    c.dot(at + size * (-7.1 - 1.4j), 0.42 * scale, p.VERMILION)


def goose(c: Canvas, at: complex, scale: float) -> None:
    _long_necked(
        c, at, 0.8 * scale * turn(c.between(-0.5, -0.1)), p.mix(p.RUSSET, p.SILVER, 0.4), p.BARK
    )


def swallow(c: Canvas, at: complex, scale: float) -> None:
    size, back = scale * c.swing(0.6), p.mix(p.INDIGO, p.INK, 0.5)
    for side in (-1, 1):
        wing = through([-1, -1 + 2.8j * side, 1.5 + 5.5j * side, 5 + 7j * side])
        c.stroke(at + size * wing, back, 2.8 * scale, 2.4 * scale, 1.3 * scale, 0)
        c.stroke(at + size * arc(2, 6 + 0.5j * side, 0.2 * side), back, 1.1 * scale, 0.4 * scale, 0)
    body = loop([-4.4, -3.2 - 1.1j, -0.5 - 1.2j, 3.6, -0.5 + 1.4j, -3.2 + 1j])
    c.fill(at + size * body, back)
    c.fill(at + size * loop([-3 + 0.3j, 0.1j, 3 + 0.2j, -0.6 + 1.4j]), p.WHITE)
    c.dot(at + size * (-3.3 + 0.45j), 0.6 * scale, p.VERMILION)
    c.fill(at + size * curve([-4.2 - 0.3j, -5.3, -4.2 + 0.3j]), back)


def plover(c: Canvas, at: complex, scale: float) -> None:
    size, wing = 1.15 * scale * c.swing(0.4), p.mix(p.RUSSET, p.SILVER, 0.3)
    for drop in (0, 0.9):
        c.line(at + size * curve([0.4 + drop + 2j, 1.7 + drop + 3.5j]), p.VERMILION, 0.25)
    c.fill(at + size * (-0.8 - 1j + (0.4 - 5.2j) * LEAF), p.BARK)
    body = loop(
        [
            -3.9 - 0.7j,
            -2.7 - 2.1j,
            -0.8 - 1.3j,
            2 - 0.7j,
            4.8 - 1j,
            2.4 + 1.6j,
            -0.5 + 2.3j,
            -3 + 1.2j,
        ]
    )
    c.fill(at + size * body, p.WHITE, OUTLINE)
    c.fill(at + size * (-0.6 + 0.2j + (4 - 5j) * LEAF), wing, OUTLINE)
    c.fill(at + size * curve([-3.7 - 1.1j, -5.4 - 0.6j, -3.8 - 0.4j]), p.INK)
    c.dot(at + size * (-2.7 - 0.9j), 0.3 * scale, p.INK)


def _songbird(c: Canvas, at: complex, scale: float, back: Colour, cap: Colour) -> None:
    size = scale * turn(c.between(-0.2, 0.4))
    _wing(c, at - size, size * (-0.5 - 6.5j), p.mix(back, p.INK, 0.2), p.BARK)
    for spread in (-0.5j, 0.5j, 1.4j):
        c.fill(at + size * (2 + (5.2 + spread) * (LEAF.real + 0.45j * LEAF.imag)), back, OUTLINE)
    body = loop(
        [-4.4 - 0.7j, -3.2 - 1.9j, -1.2 - 1.3j, 1.5 - 0.8j, 3.6 + 0.2j, 0.8 + 1.8j, -2.4 + 1.4j]
    )
    c.fill(at + size * body, p.WHITE, OUTLINE)
    c.fill(at + size * curve([*body[:17], -1 + 0.2j, -3 - 0.6j]), back)
    c.fill(at + size * curve([*body[:8], -3 - 0.7j]), cap)
    _wing(c, at - 0.8 * size, size * (3 - 6j), back, p.mix(back, p.INK, 0.4))
    c.fill(at + size * curve([-4.2 - 1.1j, -5.6 - 0.6j, -4.2 - 0.3j]), p.INK)
    c.dot(at + size * (-3.3 - 0.8j), 0.42 * scale, p.WHITE)
    c.dot(at + size * (-3.3 - 0.8j), 0.27 * scale, p.INK)


def warbler(c: Canvas, at: complex, scale: float) -> None:
    _songbird(c, at, scale, (112, 134, 58), (112, 134, 58))


def sparrow(c: Canvas, at: complex, scale: float) -> None:
    _songbird(c, at, scale, p.mix(p.RUSSET, p.STRAW, 0.3), p.RUSSET)


def bluebird(c: Canvas, at: complex, scale: float) -> None:
    _songbird(c, at, scale, p.mix(p.AZURITE, p.SKY, 0.5), p.AZURITE)


def butterfly(c: Canvas, at: complex, scale: float) -> None:
    size = 0.85 * scale * turn(c.between(-1.1, 0.2))
    colour, border = c.rng.choice(((p.WHITE, p.BARK), (p.PALE_BLUE, p.AZURITE), (p.ORANGE, p.INK)))
    for wing in (HINDWING, FOREWING):
        for shape in (wing, curve(-0.8 * wing.real + 1j * wing.imag)):
            c.fill(at + size * shape, border)
            c.fill(at + size * shape * 0.8, colour)
            for spot in shape[7:17:3]:
                c.line([at, at + size * spot * 0.8], border, 0.1)
                c.dot(at + size * spot * 0.89, 0.2 * scale, p.WHITE)
    c.stroke(at + size * arc(-1.6j, 4.4j, 0, 4), p.INK, 0.7 * scale, 0.8 * scale, 0.2)
    for side in (-1, 1):
        c.line(at + size * arc(-1.5j, -3j, 0.4 * side, 5), p.INK, 0.15)


def dragonfly(c: Canvas, at: complex, scale: float) -> None:
    size = scale * c.swing(0.7)
    wing: Curve = LEAF.real + 0.5j * LEAF.imag
    for reach in (-1.2 - 6j, 1.3 - 5.5j, -1.2 + 6j, 1.3 + 5.5j):
        c.fill(at + size * (reach * wing - 1.5), p.thin(p.WHITE, 0.75), OUTLINE)
    c.stroke(at + size * arc(-3, 9.5, 0.05), p.VERMILION, 1.3 * scale, 0.7 * scale, 0.4 * scale)
    c.dot(at - 3.3 * size, 0.75 * scale, p.CRIMSON)


def standing_crane(c: Canvas, foot: complex) -> None:
    for leg in ([-0.5 - 10j, -1 - 5j, -1.5], [1 - 10j, 2.4 - 5.5j, 2]):
        c.line(foot + curve(leg), p.INK, 0.45)
    for droop in (0.2, 0.5, 0.8):
        c.fill(foot + 4 - 13.5j + 7.5 * turn(droop) * LEAF, p.INK)
    body = loop([-5.5 - 14.5j, -2 - 17j, 3.5 - 16j, 8 - 12j, 2.5 - 9.8j, -3 - 10.8j])
    c.fill(foot + body, p.WHITE, OUTLINE)
    for feather in range(4):
        c.line(foot + arc(-2.5 + feather - 13j - 0.8j * feather, 7 + 3j, -0.2), p.SILVER)
    neck = foot + through([-3.5 - 14j, -6.3 - 17.5j, -4.8 - 22j, -5.6 - 25.5j, -7.4 - 25.8j])
    c.stroke(neck[:14], p.WHITE, 3.6, 2, 1.3)
    c.stroke(neck[9:], p.INK, 1.5, 1.2, 1.7, 1.3)
    c.fill(foot + curve([-7.2 - 26.3j, -11.8 - 24.8j, -7.2 - 25.2j]), p.RUSSET)
    c.dot(foot - 6.5 - 26.4j, 0.65, p.VERMILION)


def deer(c: Canvas, foot: complex) -> None:
    coat = p.mix(p.RUSSET, p.ORANGE, 0.25)
    for hip, knee, hoof in ((-3, -3.8, -5.4), (5, 6.3, 4.8), (-3.6, -3.2, -2.8), (6, 8.2, 8)):
        leg = foot + through([hip - 11j, knee - 5.5j, hoof], 4)
        c.stroke(leg, p.mix(coat, p.BARK, 0.4), 3.2, 1.7, 0.8, 0.6, 0.55)
    back = [-11.4 - 21j, -8.4 - 22j, -6 - 21j, -3.6 - 15.2j, 1.5 - 14j, 6 - 14.3j, 8.3 - 12j]
    body = foot + loop([*back, 6 - 8.4j, 1 - 8.4j, -4.6 - 9j, -6.8 - 13j, -8.2 - 18.6j, -11 - 20j])
    c.pool(body, coat, p.STRAW)
    c.fill(foot - 6.6 - 21j + (3.4 - 1j) * LEAF, p.BARK)
    c.fill(foot + 7.4 - 13.2j + (2.2 + 1.6j) * LEAF, p.WHITE)
    for way in (-0.5 - 6j, 2 - 5.4j):
        antler = foot + arc(-7.4 - 21.8j, way, 0.3, 7)
        c.stroke(antler, p.BARK, 0.6, 0.45, 0.15)
        for tine in antler[2:6:2]:
            c.stroke(arc(tine, -1.3 - 1.7j, 0.3, 4), p.BARK, 0.45, 0.1)
    for spot in range(13):
        c.dot(foot + complex(0.8 * spot - 3.4, 1.3 * (spot % 3) - 13) + c.stray(0.3), 0.32, p.WHITE)
    c.dot(foot - 8.5 - 20.9j, 0.3, p.INK)


def hare(c: Canvas, foot: complex) -> None:
    c.dot(foot + 8 - 2.2j, 1.5, p.WHITE)
    ears = (8 - 3.5j, 6 - 6.5j)
    for ear in ears:
        c.fill(foot - 5 - 10.5j + ear * (LEAF.real + 0.6j * LEAF.imag), p.WHITE, OUTLINE)
        c.fill(foot - 5 - 10.5j + ear * (0.25 + 0.65 * LEAF.real + 0.25j * LEAF.imag), p.PINK)
    head = [-6 - 5.6j, -9 - 7.6j, -7.8 - 10.6j, -4.6 - 11.2j, -2.2 - 8.8j]
    body = loop([*head, 2.6 - 9j, 6.6 - 6.2j, 7.2 - 1.6j, 4.4 + 0.3j, -3 + 0.3j, -7, -5.4 - 1.8j])
    c.fill(foot + body, p.WHITE, OUTLINE)
    c.stroke(
        foot + through([3.6 - 6j, 0.4 - 4.6j, 0.6 - 1.6j, -1.8 - 0.3j]), p.SILVER, 0, 0.45, 0.2
    )
    c.dot(foot - 6.5 - 8.9j, 0.5, p.VERMILION)


Beast = Callable[[Canvas, complex], None]


@dataclass(frozen=True)
class Company:
    paint: Callable[[Canvas, complex, float], None]
    counts: tuple[int, ...]

    def arrive(self, c: Canvas, at: complex) -> None:
        count = c.rng.choice(self.counts)
        scale = {1: 1.45, 2: 1.1, 3: 0.9}.get(count, 0.75)
        for offset in (0, 11 + 8j, -5 + 14j, 9 - 7j, -12 + 3j)[:count]:
            spot = at + offset * scale**0.5 + c.stray(1.5) - (3 + 2j) * (count > 1)
            self.paint(c, spot, scale * c.between(0.85, 1.05))


CRANES = Company(crane, (1, 1, 2))
GEESE = Company(goose, (2, 3))
SWALLOWS = Company(swallow, (1, 2))
PLOVERS = Company(plover, (3, 4, 5))
WARBLER = Company(warbler, (1,))
SPARROWS = Company(sparrow, (1, 2))
BLUEBIRD = Company(bluebird, (1,))
BUTTERFLIES = Company(butterfly, (1, 2, 2))
DRAGONFLIES = Company(dragonfly, (1, 2))
