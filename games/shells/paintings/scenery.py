"""What lies behind and around the motif. A setting is told which part of the sky is open."""

from collections.abc import Callable
from itertools import pairwise

import numpy as np

from games.shells.fields import Colour
from games.shells.paintings import pigments as p
from games.shells.paintings.canvas import Canvas
from games.shells.paintings.curves import Curve, arc, circle, curve, ribbon, through

Setting = Callable[[Canvas, complex], None]
WHOLE = curve([0, 100, 100 + 100j, 100j])


def dust(c: Canvas, at: complex, count: int, colour: Colour) -> None:
    """Sprinkled metal, with a few cut squares."""
    for index in range(count):
        spot = at + complex(c.rng.gauss(0, 13), c.rng.gauss(0, 4))
        if index % 9:
            c.dot(spot, c.between(0.12, 0.3), colour)
        else:
            c.fill(spot + circle(5) * c.swing() * c.between(0.6, 1.2), colour)


def mound(c: Canvas, top: complex, width: float, height: float) -> Curve:
    shape = curve([-1.1 + 1j, -0.7 + 0.44j, -0.38 + 0.1j, 0, 0.36 + 0.14j, 0.7 + 0.5j, 1.2 + 1j])
    return through([top + complex(k.real * width, k.imag * height) + c.stray(0.5) for k in shape])


def hill(c: Canvas, top: complex, width: float, height: float, colour: Colour) -> None:
    ridge = mound(c, top, width, height)
    c.fade(ridge, colour, top.imag + height * 0.25, top.imag + height)
    c.stroke(ridge[3:-3], p.mix(colour, p.INK, 0.35), 0, 0.3, 0.45, 0.2, 0)


def bank(c: Canvas, top: complex, width: float, colour: Colour) -> None:
    ridge = mound(c, top, width, 100 - top.imag)
    c.pool(ridge, colour, p.mix(colour, p.PALE_BLUE if colour == p.WHITE else p.YOUNG_GREEN, 0.5))
    c.stroke(ridge, p.PALE_GOLD, 0.1, 0.5, 0.1)


def bare_gold(c: Canvas, sky: complex) -> None:
    dust(c, sky + 16j, 70, p.WHITE)
    dust(c, sky - 12 - 8j, 50, p.mix(p.GOLD, p.RUSSET, 0.45))


def stream(c: Canvas, sky: complex) -> None:
    courses = (
        [104 + 36j, 82 + 44j, 70 + 55j, 52 + 60j, 38 + 74j, 2 + 90j],
        [-6 + 50j, 24 + 56j, 36 + 68j, 64 + 66j, 82 + 76j, 112 + 72j],
        [108 + 50j, 80 + 56j, 68 + 68j, 40 + 70j, 22 + 80j, -8 + 82j],
    )
    path = through([knot + c.stray(2) for knot in c.rng.choice(courses)], 10)
    # Banks lie above and below the path, not square to it, as water seen from a low angle does.
    half = np.linspace(3.5, 13, len(path)) * 1j
    water = c.rng.choice((p.AZURITE, p.mix(p.AZURITE, p.INDIGO, 0.5)))
    c.pool(curve([*(path - half), *(path + half)[::-1]]), water, p.mix(water, p.SKY, 0.3))
    for share in np.linspace(-0.85, 0.85, 8):
        ripple = np.sin(np.linspace(0, 14, len(path)) + share * 2) * 0.07
        widths = [c.between(0.05, 0.55) for _ in range(7)]
        c.stroke(
            path + half * (share + ripple), c.rng.choice((p.PALE_GOLD, p.PALE_BLUE)), 0, *widths
        )


def lake(c: Canvas, sky: complex) -> None:
    level = c.between(56, 64)
    shore = through([complex(x, level + c.between(-4, 4)) for x in range(-10, 120, 20)])
    c.fade(curve([*shore, 110 + 100j, -10 + 100j]), p.AZURITE, level + 14, level - 14)
    for row in range(8):
        for x in np.arange(c.between(-14, 0), 100, 17):
            start = complex(x, level + 5 + 3.4 * row) + c.stray(0.8)
            c.stroke(
                start + through([0, 4 - 1.2j, 8 - 0.2j, 13 + 0.5j], 4), p.PALE_BLUE, 0, 0.45, 0
            )


def hills(c: Canvas, sky: complex) -> None:
    hill(c, sky - 6 + c.stray(4) - 6j, 30, 22, p.mix(p.AZURITE, p.SKY, 0.4))
    hill(c, sky + 16 + c.stray(4) + 4j, 28, 22, p.mix(p.MALACHITE, p.VERDIGRIS, 0.5))
    hill(c, sky - 10 + c.stray(4) + 16j, 36, 20, p.mix(p.YOUNG_GREEN, p.VERDIGRIS, 0.5))


def snowy_peak(c: Canvas, sky: complex) -> None:
    top = sky - 6 - 9j
    slope = through([4.5, 11 + 12j, 23 + 25j, 44 + 37j])
    outline = top + curve([*(-slope.conj())[::-1], -2 + 0.8j, -0.3j, 2 + 0.8j, *slope])
    c.fade(outline, p.mix(p.AZURITE, p.SKY, 0.35), top.imag + 18, top.imag + 38)
    c.fade(outline, p.WHITE, top.imag + 7, top.imag + 19)


def _band(c: Canvas, at: complex, length: float, colour: Colour) -> None:
    ends = circle(10, -np.pi / 2, np.pi / 2) * 2.6
    c.fill(curve([*(at + length + ends), *(at - length - ends)]), colour, p.PALE_GOLD)


def mist(c: Canvas, sky: complex) -> None:
    colour = c.rng.choice((p.mix(p.SKY, p.PALE_BLUE, 0.4), p.mix(p.VERDIGRIS, p.PAPER, 0.25)))
    for at in (sky + 14 + 4j, 100 - sky.real + 62j, sky.real + 12 + 72j):
        at += c.stray(3)
        _band(c, at, 25, colour)
        _band(c, at + c.rng.choice((-12, 12)) + 4.6j, 22, p.mix(colour, p.WHITE, 0.35))


def sun(c: Canvas, sky: complex) -> None:
    at, radius = sky + c.stray(3) - 4, c.between(10, 15)
    c.dot(at, radius, p.VERMILION)
    _band(c, at + 14 + 0.6j * radius, 14, p.PALE_GOLD)


def moon(c: Canvas, sky: complex) -> None:
    at, radius = sky + c.stray(3) - 6 + 3j, c.between(15, 22)
    c.fade(WHOLE, p.mix(p.AZURITE, p.SKY, 0.25), 34, 84)
    c.pool(at + radius * circle(64), p.mix(p.WHITE, p.SILVER, 0.3), p.SILVER)


def dusk(c: Canvas, sky: complex) -> None:
    c.fade(WHOLE, p.mix(p.VERMILION, p.ROSE, 0.35), 14, 68)
    dust(c, sky + 6j, 80, p.PALE_GOLD)


def _dark(c: Canvas) -> None:
    c.fill(WHOLE, p.mix(p.INDIGO, p.AZURITE, 0.25))
    c.fade(WHOLE, p.mix(p.AZURITE, p.SKY, 0.5), 100, 25)


def night(c: Canvas, sky: complex) -> None:
    _dark(c)
    dust(c, sky + 14j, 90, p.PALE_GOLD)
    rim, waning = circle(24, -np.pi / 2, np.pi / 2), c.between(0.2, 0.6)
    shape = curve([*rim, *(waning * rim.real + 1j * rim.imag)[::-1]])
    c.fill(sky - 12 - 7j + shape * (-6 + 4j) * c.between(0.9, 1.15), p.WHITE)


def stars(c: Canvas, sky: complex) -> None:
    _dark(c)
    for step in range(-2, 3):
        dust(c, sky + step * (9 + 8j), 55, p.PALE_GOLD if step % 2 else p.WHITE)


def fireflies(c: Canvas, sky: complex) -> None:
    _dark(c)
    for _ in range(11):
        at = sky + 4j + c.stray(21)
        for radius in (2.8, 2, 1.3):
            c.dot(at, radius, p.thin(p.YELLOW, 0.16))
        c.dot(at, 0.6, p.PALE_GOLD)


def rain(c: Canvas, sky: complex) -> None:
    c.fade(WHOLE, p.mix(p.VERDIGRIS, p.INDIGO, 0.35), 10, 75)
    for _ in range(45):
        start = complex(c.between(10, 105), c.between(5, 55))
        c.stroke(
            arc(start, (-0.25 + 1j) * c.between(14, 30), 0, 3), p.thin(p.WHITE, 0.7), 0, 0.3, 0
        )


def snowfall(c: Canvas, sky: complex) -> None:
    c.fade(WHOLE, p.mix(p.SKY, p.INK, 0.5), 25, 90)
    for _ in range(110):
        c.dot(50 + 50j + c.stray(48), c.between(0.25, 0.75), p.WHITE)


def fence(c: Canvas, start: complex, end: complex) -> None:
    """Brushwood, tied to two rails."""
    for foot in np.linspace(start, end, 60):
        stick = arc(foot, -1j * c.between(17, 24) * c.swing(0.04), c.between(-0.04, 0.04), 4)
        c.stroke(
            stick,
            p.mix(p.RUSSET, c.rng.choice((p.STRAW, p.BARK)), c.between(0.2, 0.8)),
            1.2,
            0.9,
            0.2,
        )
    for height in (6j, 14j):
        c.fill(ribbon(arc(start - height, end - start, 0, 3), (1.4, 1.4)), p.STRAW, p.RUSSET)
        for knot in np.linspace(start, end, 6)[1:-1] - height:
            c.line(knot + curve([-1 - 1.2j, 1 + 1.2j, 0, 1 - 1.2j, -1 + 1.2j]), p.INK, 0.35)


def bridge(c: Canvas, start: complex, end: complex) -> None:
    """Planks laid zigzag over a marsh."""
    corners = np.linspace(start, end, 4) + curve([-6j, -3j, -17j, -10j]) + c.stray(2)
    for near, far in pairwise(corners):
        for post in (near + (far - near) * 0.15, near + (far - near) * 0.85):
            c.line([post, post + 12j], p.BARK, 1.2)
        plank = curve([near - 2, far + 2, far + 4 + 6.5j, near + 6.5j])
        c.fill(plank + 1j, p.INK)
        c.pool(plank, p.mix(p.BARK, p.SILVER, 0.3), p.mix(p.BARK, p.VERDIGRIS, 0.6))
        c.line([near - 1 + 3.2j, far + 3 + 3.2j], p.BARK)


def rocks(c: Canvas, start: complex, end: complex) -> None:
    knots = (-12, -11 - 11j, -7 - 14j, -6 - 22j, -1 - 26j, 5 - 24j, 7 - 15j, 12 - 11j, 15)
    for share, size in ((0.64, 1.15), (0.53, 0.8), (0.8, 0.7)):
        foot = start + (end - start) * share
        outline = foot + through([knot + c.stray(1.5) for knot in knots], 2) * size
        c.pool(outline, p.mix(p.BARK, p.RUSSET, 0.4), p.STRAW)
        c.fade(outline, p.MALACHITE, foot.imag - 22 * size, foot.imag - 8 * size)
        c.stroke(outline, p.INK, 0.2, 0.8, 0.2, 0.7, 0.3, 0.8, 0.2)
        for ledge in outline[4:13:3]:
            c.stroke(
                arc(ledge + 1j, (1 + 10j) * size, c.between(-0.2, 0.2)), p.PALE_GOLD, 0, 0.5, 0
            )
