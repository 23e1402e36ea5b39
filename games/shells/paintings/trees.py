"""Trees: each kind's bark, and what it bears at the end of a twig."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from games.shells.fields import Colour
from games.shells.paintings import pigments as p
from games.shells.paintings.canvas import Canvas
from games.shells.paintings.curves import (
    UP,
    Curve,
    arc,
    both_sides,
    circle,
    curve,
    loop,
    ribbon,
    rosette,
    spokes,
    through,
    turn,
)

# Paints at a point, at a scale, in one of the day's colours.
Bearer = Callable[[Canvas, complex, float, Colour], None]

LEAF = both_sides(through([0, 0.2 - 0.19j, 0.5 - 0.25j, 0.8 - 0.13j, 1.05], 3))
ROUND_PETALS = rosette(0.6 + 0.42 * circle(9, -1.75, 1.75), 5)
NOTCHED_PETALS = rosette(both_sides([0.3 - 0.2j, 0.55 - 0.33j, 0.8 - 0.3j, 1.02 - 0.12j, 0.88]), 5)
STAMENS = circle(11)[:-1] * np.tile([0.52, 0.42], 5)
MAPLE_TIPS = curve(np.exp(0.72j * np.arange(-3, 4)) * [0.45, 0.75, 0.95, 1.1, 0.95, 0.75, 0.45])
MAPLE_LEAF = curve(
    [-0.08, *np.outer(MAPLE_TIPS, [0.4 - 0.14j, 0.62 - 0.15j, 1, 0.62 + 0.15j, 0.4 + 0.14j]).flat]
)
PINE_PAD = loop(
    [-1, -0.8 - 0.42j, -0.35 - 0.7j, 0.3 - 0.72j, 0.8 - 0.42j, 1, 0.5 + 0.1j, -0.5 + 0.1j]
)
NEEDLES = spokes(PINE_PAD[1:20] * 0.93, 0.06j)
SNOW_CAP = loop([-1, -0.6 - 0.45j, 0.1 - 0.6j, 0.7 - 0.35j, 1, 0.5 + 0.12j, 0.05j, -0.5 + 0.16j])


def leaf(c: Canvas, at: complex, reach: complex, colour: Colour, vein: Colour = p.GOLD) -> None:
    c.fill(at + reach * LEAF, colour)
    c.fill(at + reach * LEAF[: len(LEAF) // 2], p.mix(colour, p.INDIGO, 0.22))
    if abs(reach) > 4:
        c.line([at, at + reach * 0.9], vein)


def pine_tuft(c: Canvas, at: complex, scale: float, colour: Colour) -> None:
    size = 4.6 * scale * c.swing(0.12)
    c.fill(at + 0.5j * scale + size * 1.04 * PINE_PAD, p.mix(p.DEEP_GREEN, p.INK, 0.35))
    c.fill(at + size * PINE_PAD, colour)
    c.line(at + size * NEEDLES, p.mix(colour, p.PALE_GOLD, 0.45), 0.2 if scale > 1 else 0.1)


def pine_bough(c: Canvas, at: complex, scale: float, colour: Colour) -> None:
    for row, places in enumerate(((-2.5, 3), (-6, 0.3, 6.4))):
        for x in places:
            spot = at + (complex(x, 2.5 * row - 3) + c.stray(0.7)) * scale
            shade = p.mix(colour, p.DEEP_GREEN, c.between(0, 0.6))
            pine_tuft(c, spot, scale * c.between(0.85, 1.1), shade)


def plum_flower(c: Canvas, at: complex, scale: float, colour: Colour) -> None:
    size, pale = 2.9 * scale * c.swing(), colour[1] > 150
    c.fill(at + size * ROUND_PETALS, colour, p.mix(colour, p.RUSSET if pale else p.INK, 0.4))
    heart = p.RUSSET if pale else p.PALE_GOLD
    c.line(at + size * spokes(STAMENS), heart, 0.1)
    if scale > 0.7:
        for tip in STAMENS:
            c.dot(at + size * tip, 0.19 * scale, p.ORANGE if pale else p.YELLOW)
    c.dot(at, 0.42 * scale, p.YOUNG_GREEN if pale else p.YELLOW)


def plum_sprig(c: Canvas, at: complex, scale: float, colour: Colour) -> None:
    shoot = arc(at, UP * c.swing(0.55) * c.between(8, 17) * scale**0.6, c.between(-0.12, 0.12))
    c.stroke(shoot, p.mix(p.BARK, p.YOUNG_GREEN, 0.45), 0.95 * scale, 0.3)
    for index, radius in ((7, 1.1), (10, 0.75)):
        bud = shoot[index] + c.rng.choice((-0.7, 0.7)) * scale
        c.dot(bud + 0.4j * scale, radius * scale * 0.85, p.CRIMSON)
        c.dot(bud, radius * scale, colour)
    plum_flower(c, shoot[3] + c.stray(1.5 * scale), scale * c.between(0.75, 0.95), colour)
    plum_flower(c, at + c.stray(2 * scale), scale * c.between(0.9, 1.1), colour)


def cherry_flower(c: Canvas, at: complex, scale: float, colour: Colour) -> None:
    size = 3 * scale * c.swing()
    c.fill(at + size * NOTCHED_PETALS, colour, p.mix(colour, p.ROSE, 0.65))
    c.dot(at, 1.1 * scale, p.thin(p.ROSE, 0.4))
    c.line(at + size * spokes(STAMENS[::2] * 0.8), p.CRIMSON, 0.1)


def cherry_cluster(c: Canvas, at: complex, scale: float, colour: Colour) -> None:
    for _ in range(2):
        leaf(c, at, 9 * scale * c.swing(), c.rng.choice((p.RUSSET, p.RUSSET, p.MALACHITE)))
    start = c.swing()
    for index in range(7):
        spot = at + start * turn(2.4 * index) * (6.2 - 0.85 * index) * scale
        cherry_flower(c, spot, scale * c.between(0.75, 1), p.mix(colour, p.WHITE, index / 7))


def wisteria_floret(c: Canvas, at: complex, scale: float, colour: Colour) -> None:
    c.dot(at - 0.55 * scale, 0.9 * scale, p.mix(colour, p.WHITE, 0.6))
    c.dot(at + 0.55 * scale, 0.9 * scale, p.mix(colour, p.WHITE, 0.45))
    c.dot(at + 0.75j * scale, 0.68 * scale, colour if colour != p.WHITE else p.LILAC)


def wisteria_raceme(c: Canvas, at: complex, scale: float, colour: Colour) -> None:
    stem = arc(at, 1j * c.between(18, 30) * scale**0.8, c.between(-0.1, 0.02), 13)
    deep = p.mix(colour, p.VIOLET, 0.5)
    c.stroke(stem, p.mix(deep, p.INDIGO, 0.2), 2 * scale, 4.2 * scale, 2.6 * scale, 1.2 * scale, 0)
    for index in range(12, 0, -1):
        left = 1 - index / 14
        for side in (-1, 1) if index < 10 else (0,):
            spot = stem[index] + (side * 2.1 * left + c.stray(0.55)) * scale
            wisteria_floret(c, spot, scale * (0.45 + 0.75 * left), p.mix(deep, colour, left))
    for side in (-1, 1):
        frond = arc(at, side * 8.5 * scale * turn(-side * c.between(0, 0.8)), side * 0.35, 6)
        green = c.rng.choice((p.MALACHITE, p.YOUNG_GREEN, p.DEEP_GREEN))
        c.line(frond, green)
        for joint, way in zip(frond[1:], np.diff(frond), strict=True):
            for spread in (-0.9, 0.9):
                c.fill(joint + way * 1.6 * turn(spread) * LEAF[::2], green)


def maple_leaf(c: Canvas, at: complex, scale: float, colour: Colour) -> None:
    size = 4.5j * scale * c.swing(1.3)
    c.fill(at + size * MAPLE_LEAF, colour, p.mix(colour, p.BARK, 0.3))
    c.line(at + size * spokes(MAPLE_TIPS[1:-1] * 0.75), p.mix(colour, p.PALE_GOLD, 0.7), 0.1)


def maple_spray(c: Canvas, at: complex, scale: float, colour: Colour) -> None:
    for index in range(7):
        spot = at + (complex(c.between(-7.5, 7.5), c.between(-5, 3))) * scale
        other = c.rng.choice((p.CRIMSON, p.ORANGE, p.MALACHITE if index == 0 else p.VERMILION))
        c.line([at, spot], p.BARK)
        maple_leaf(c, spot, scale * c.between(0.75, 1.1), colour if index > 1 else other)


def camellia_flower(c: Canvas, at: complex, scale: float, colour: Colour) -> None:
    start, shade = c.swing(), p.mix(colour, p.CRIMSON if colour[1] < 150 else p.STRAW, 0.6)
    for index in range(5):
        petal = at + start * turn(2.513 * index) * 2.3 * scale
        c.dot(petal, 2.85 * scale, shade)
        c.dot(petal + (petal - at) * 0.07, 2.55 * scale, colour)
    way = UP * scale * c.swing(1)
    c.dot(at, 1.9 * scale, shade)
    c.fill(at + way * curve([-1 - 0.8j, 1.2 - 1.3j, 1.2 + 1.3j, -1 + 0.8j]), p.WHITE)
    for _ in range(12):
        c.dot(at + way * complex(c.between(0.6, 1.8), c.between(-1.3, 1.3)), 0.36 * scale, p.YELLOW)


def camellia_sprig(c: Canvas, at: complex, scale: float, colour: Colour) -> None:
    start = c.swing()
    for index in range(4):
        reach = start * turn(1.6 * index) * c.swing(0.3) * c.between(8, 10) * scale
        leaf(c, at, reach, c.rng.choice((p.DEEP_GREEN, p.MALACHITE)), p.YOUNG_GREEN)
        if reach.imag < 0:
            cap, size = at + reach * 0.62 - 0.6j * scale, 3.5 * scale * c.swing(0.3)
            c.fill(cap + size * SNOW_CAP, p.WHITE, p.SILVER)
    if c.chance(0.8):
        camellia_flower(c, at + 1j * scale, scale * c.between(0.85, 1.05), colour)
    else:
        c.dot(at, 2 * scale, colour)
        c.dot(at + 1.2j * scale, 1.5 * scale, p.YOUNG_GREEN)


@dataclass(frozen=True)
class Tree:
    bear: Bearer
    gap: float  # Between what it bears, at scale 1.
    bark: Colour = p.BARK
    girth: float = 1
    crooked: float = 1
    snowy: bool = False

    def limb(self, c: Canvas, knots: list[complex], width: float) -> Curve:
        """Paints a trunk or bough through the knots, and returns its path."""
        width *= self.girth
        rough = through(knots, 2)
        rough[1:-1:2] += [c.stray(self.crooked * min(1.5, width / 2)) for _ in rough[1:-1:2]]
        path = through(rough, 4)
        widths = [width * share * c.between(0.9, 1.1) for share in (1.2, 0.85, 0.72, 0.5, 0.3)]
        outline = ribbon(path, [*widths, 0.35])
        if self.snowy:
            c.fill(outline - 1j * min(1.3, width / 2), p.WHITE)
        c.pool(outline, self.bark, p.mix(self.bark, p.VERDIGRIS, 0.62))
        c.stroke(outline[len(path) :], p.mix(self.bark, p.GOLD, 0.6), 0.1, 0.35, 0.1, 0.4, 0.2)
        c.stroke(outline[: len(path)], p.INK, 0.6, 0.2, 0.7, 0.2, 0.4, 0.1)
        for _ in range(int(width) if width > 3 else 0):
            lichen = c.rng.choice(list(outline[: len(path) // 2])) + c.stray(0.6)
            c.dot(lichen, 0.72, p.PAPER)
            c.dot(lichen, 0.52, p.MALACHITE)
        return path

    def twigs(self, c: Canvas, path: Curve, scale: float) -> list[complex]:
        """Paints twigs along the outer part of a bough, and returns their ends."""
        ends, last, side = [complex(path[-1])], path[-1], c.rng.choice((-1, 1))
        for index in range(len(path) - 2, len(path) // 4, -1):
            if abs(path[index] - last) > self.gap * scale:
                last, side = path[index], -side
                way = path[index + 1] - last
                reach = way / abs(way) * turn(side * 0.9) * c.between(3, 7) * scale
                twig = arc(last, reach, -side * 0.3, 6)
                c.stroke(twig, self.bark, 0.9 * scale, 0.35)
                ends.append(complex(twig[-1]))
        return ends


PINE = Tree(pine_bough, 15, p.mix(p.RUSSET, p.BARK, 0.45), girth=1.1, crooked=1.4)
PLUM = Tree(plum_sprig, 6.5, p.mix(p.BARK, p.INK, 0.5), girth=1.1, crooked=1.8)
CHERRY = Tree(cherry_cluster, 8, crooked=0.6)
WISTERIA = Tree(wisteria_raceme, 9, girth=0.6, crooked=2)
MAPLE = Tree(maple_spray, 8.5, girth=0.85, crooked=0.6)
CAMELLIA = Tree(camellia_sprig, 14, girth=0.7, snowy=True)
