"""What rises in clumps from a foot: flowers, grasses, bamboo and waves."""

import numpy as np

from games.shells.fields import Colour
from games.shells.paintings import pigments as p
from games.shells.paintings.canvas import Canvas
from games.shells.paintings.curves import (
    UP,
    arc,
    both_sides,
    circle,
    curve,
    loop,
    rosette,
    spokes,
    through,
    turn,
)
from games.shells.paintings.trees import LEAF, leaf

GREENS = (p.MALACHITE, p.DEEP_GREEN, p.MALACHITE, p.mix(p.MALACHITE, p.YOUNG_GREEN, 0.6))
IRIS_FALL = both_sides(through([0, 0.3 - 0.14j, 0.62 - 0.34j, 0.92 - 0.24j, 1.08], 3))
IRIS_SIDE = loop(
    [0, 0.4 - 0.25j, 0.88 - 0.12j, 1.08 + 0.4j, 0.92 + 0.72j, 0.58 + 0.42j, 0.35 + 0.1j]
)
FOUR_PETALS = rosette(both_sides([0.15 - 0.13j, 0.55 - 0.42j, 0.85 - 0.28j, 1.02]), 4)
BELL = rosette(both_sides([0.48 - 0.33j, 0.75 - 0.24j, 1.05]), 5)
RAYS = rosette(0.84 + 0.15 * circle(5, -1.5, 1.5), 18)
RAY_LINES = spokes(circle(19)[:-1] * turn(np.pi / 18) * 0.86)
LOBED_LEAF = both_sides(
    through([0, 0.2 - 0.1j, 0.3 - 0.36j, 0.48 - 0.36j, 0.5 - 0.18j, 0.7 - 0.3j, 0.8 - 0.13j, 1], 2)
)
BLADE = both_sides(through([0, 0.15 - 0.075j, 0.4 - 0.095j, 0.75 - 0.045j, 1], 2))
WAVE_BACK = through([-34 + 5j, -22 - 3j, -12 - 17j, -2 - 27j, 9 - 29j, 17 - 24j, 18 - 18j])
WAVE_FACE = through([26 + 7j, 14 + 4j, 6 - 3j, 4 - 12j, 8 - 19j, 14 - 21j, 18 - 18j])


def iris_flower(c: Canvas, at: complex, scale: float, colour: Colour) -> None:
    size, light = 5.4 * scale * c.swing(0.2), p.mix(colour, p.PALE_BLUE, 0.35)
    edge = p.mix(colour, p.SKY, 0.7)
    for lean in (-0.45, 0.45, 0):
        c.fill(at + size * UP * turn(lean) * (LEAF.real + 0.7j * LEAF.imag), light, edge)
    for fall in (IRIS_SIDE, -IRIS_SIDE.conj(), IRIS_FALL * 1.1j):
        c.fill(at + size * fall, colour, edge)
    for way in (0.7 + 0.08j, -0.7 + 0.08j, 0.7j):
        c.fill(at + size * way * BLADE, p.PALE_GOLD)


def irises(c: Canvas, foot: complex, scale: float, colour: Colour) -> None:
    for index in range(13):
        x = c.between(-1, 1)
        reach = UP * turn(0.24 * x) * c.between(19, 34) * scale
        blade = arc(foot + (7 * x + c.stray(1.5)) * scale, reach, c.between(-0.1, 0.1) + 0.1 * x)
        c.stroke(blade, GREENS[index % 4], *(w * scale for w in (0.9, 1.9, 2.1, 1.6, 0)))
    for x, height in zip((-8, 0.5, 8.5), c.rng.sample((20, 27, 33), 3), strict=True):
        head = foot + (complex(x, -height) + c.stray(1.5)) * scale
        c.line([foot + x * scale / 2, head], p.YOUNG_GREEN, 0.6 * scale)
        iris_flower(
            c, head, scale * c.between(0.85, 1.05), p.mix(colour, p.INDIGO, c.between(0, 0.12))
        )
    c.fill(foot + (c.between(-5, 5) - 12j + 6 * UP * LEAF) * scale, colour)


def hydrangea_floret(c: Canvas, at: complex, scale: float, colour: Colour) -> None:
    c.fill(at + 2 * scale * c.swing() * FOUR_PETALS, colour)
    c.dot(at, 0.3 * scale, p.WHITE)


def hydrangeas(c: Canvas, foot: complex, scale: float, colour: Colour) -> None:
    spots = c.rng.sample((-8 - 20j, 2 - 30j, 9 - 17j), c.rng.choice((2, 2, 3)))
    heads = [foot + (spot + c.stray(1.5)) * scale for spot in spots]
    for head in heads:
        c.stroke(through([foot, (foot + head) / 2 + c.stray(1.5), head]), p.BARK, scale, scale / 2)
        for way in (-1.5, -0.55, 0.5, 1.5):
            reach = 1j * turn(way) * c.swing(0.3) * scale
            leaf(c, head + 3.5 * reach, 11 * reach, c.rng.choice(GREENS))
    for head in heads:
        hue = p.mix(colour, c.rng.choice((p.VIOLET, p.SKY, p.AZURITE)), c.between(0, 0.4))
        c.dot(head, 6.2 * scale, p.mix(hue, p.INDIGO, 0.45))
        for index in range(23, -1, -1):
            offset = turn(2.4 * index) * (index / 23) ** 0.5
            light = 0.3 - 0.28 * offset.imag + c.between(0, 0.2)
            spot = head + complex(6.3 * offset.real, 5.6 * offset.imag) * scale
            hydrangea_floret(c, spot, scale, p.mix(hue, p.WHITE, light))


def bamboo_leaves(c: Canvas, at: complex, scale: float, colour: Colour) -> None:
    way = 1j * c.swing(1.1)
    for spread in (-0.95, -0.35, 0.2, 0.8):
        reach = way * turn(spread) * c.swing(0.12) * (11 - 3 * abs(spread)) * scale
        c.fill(at + reach * BLADE, colour)
        c.line([at, at + reach * 0.7], p.mix(colour, p.PALE_GOLD, 0.5), 0.1)


def bamboos(c: Canvas, foot: complex, scale: float, colour: Colour) -> None:
    """Their leaves carry the paper slips on which wishes are written at the star festival."""
    joints = []
    for x, width, green in ((-4.5, 1.5, p.YOUNG_GREEN), (3, 2.7, p.MALACHITE)):
        lean = c.between(-0.1, 0.16)
        culm = arc(foot + x * scale, UP * turn(lean) * c.between(54, 66) * scale, lean, 7)
        for index in range(6):
            low, high, wide = culm[index], culm[index + 1], width * scale * (1 - index / 8)
            length = arc(low, (high - low) * 0.965, 0, 7)
            c.stroke(length, green, wide * 1.25, *[wide] * 5, wide * 1.25)
            c.stroke(length - wide / 5, p.mix(green, p.PALE_GOLD, 0.35), 0, wide / 3, 0)
            c.line([low - wide * 0.7, low + wide * 0.7], p.INK, 0.3)
        joints += [*c.rng.sample(list(culm[1:6]), 3), culm[6]]
    for joint in joints:
        side = c.rng.choice((-1, 1))
        twig = arc(joint, side * c.between(5, 11) * scale * turn(-side * 0.7), side * 0.4, 6)
        c.stroke(twig, p.DEEP_GREEN, 0.45 * scale, 0.2)
        if c.chance(0.3):
            slip = curve([2.5j - 1, 2.5j + 1, 10j + 1, 10j - 1]) * scale * c.swing(0.25)
            c.line([twig[4], twig[4] + slip[:2].mean()], p.CRIMSON)
            c.fill(twig[4] + slip, c.rng.choice((colour, p.WHITE)), p.PALE_GOLD)
        bamboo_leaves(c, twig[-1], scale * 0.85, c.rng.choice(GREENS[:2]))


def bellflower(c: Canvas, at: complex, scale: float, colour: Colour) -> None:
    size = 2.9 * scale * c.swing()
    c.fill(at + size * BELL, colour, p.mix(colour, p.PALE_BLUE, 0.5))
    c.line(at + size * spokes(circle(6)[:-1] * 0.45), p.WHITE)


def grasses(c: Canvas, foot: complex, scale: float, colour: Colour) -> None:
    for index in range(15):
        side, height = c.between(-0.8, 1.2), c.between(16, 30)
        knots = curve(
            [0, 3 * side - 0.6j * height, 11 * side - 1j * height, 23 * side - 0.85j * height]
        )
        blade = through(foot + (knots + c.between(-3, 3)) * scale)
        c.stroke(blade, GREENS[index % 4], 0.3, 0.8 * scale, 0.7 * scale, 0)
    for lean in (-0.18, 0.02, 0.22):
        stalk = arc(foot, UP * turn(lean) * c.between(28, 37) * scale, 0.12)
        c.stroke(stalk, p.RUSSET, 0.4, 0.25)
        for strand in range(7):
            reach = UP * turn(lean + 0.15 + 0.13 * strand) * (9 - 0.4 * strand) * scale
            plume = arc(stalk[-1] + 0.5j * strand * scale, reach, 0.55, 7)
            c.stroke(plume, p.WHITE if strand % 3 else p.RUSSET, 0.15, 0.65 * scale, 0.1)
    for _ in range(3):
        head = foot + complex(c.between(-11, 11), -c.between(7, 19)) * scale
        c.line([foot, (foot + head) / 2 - 1.5j, head], p.DEEP_GREEN, 0.3)
        bellflower(c, head, scale * c.between(0.75, 1), colour)


def chrysanthemum_flower(c: Canvas, at: complex, scale: float, colour: Colour) -> None:
    shade, tilt, squash = p.mix(colour, p.RUSSET, 0.5), c.swing(0.5), c.between(0.78, 1)
    for radius, spin in ((5.2, 1), (3.5, turn(0.17))):
        size, rays, lines = radius * scale * tilt, RAYS * spin, RAY_LINES * spin
        c.fill(at + size * (rays.real + 1j * squash * rays.imag), colour, shade)
        c.line(
            at + size * (lines.real + 1j * squash * lines.imag), shade, 0.2 if scale > 1 else 0.1
        )
        colour = p.mix(colour, p.WHITE, 0.18)
    c.dot(at, 1.25 * scale, p.YOUNG_GREEN)
    c.dot(at - 0.15j * scale, 0.9 * scale, p.YELLOW)


def chrysanthemums(c: Canvas, foot: complex, scale: float, colour: Colour) -> None:
    spots = (2 - 33j, -7 - 26j, 9 - 22j, -2 - 15j)
    heads = [foot + (spot + c.stray(2.2)) * scale for spot in spots]
    for head in heads:
        stem = through([foot, (foot + head) / 2 + c.stray(2) * scale, head], 5)
        c.stroke(stem, p.DEEP_GREEN, 0.7 * scale, 0.4 * scale)
        for index in (3, 5, 6, 8):
            reach = (-1) ** index * c.swing(0.7) * c.between(6, 8.5) * scale
            c.fill(stem[index] + reach * LOBED_LEAF, c.rng.choice(GREENS))
            c.line([stem[index], stem[index] + reach * 0.8], p.GOLD, 0.1)
    for head in heads:
        hue = colour if c.chance(0.6) else p.WHITE
        chrysanthemum_flower(c, head, scale * c.between(0.75, 1.1), hue)


def spray(c: Canvas, at: complex, scale: float, colour: Colour) -> None:
    for _ in range(4):
        c.dot(at + c.stray(3 * scale), c.between(0.25, 0.65) * scale, p.WHITE)


def wave(c: Canvas, foot: complex, scale: float, colour: Colour) -> None:
    tall = c.between(0.85, 1.1)
    back, face = (foot + (e.real + 1j * tall * e.imag) * scale for e in (WAVE_BACK, WAVE_FACE))
    c.fade(
        curve([*back, *face[::-1], foot + 14j * scale]), colour, foot.imag, foot.imag + 9 * scale
    )
    for share in np.linspace(0.08, 0.92, 9):
        paint = p.mix(colour, p.WHITE, 0.8 - 0.5 * share)
        c.stroke(curve(back + (face - back) * share), paint, 0, 0.35 * scale, 0.6 * scale, 0.1)
    c.stroke(curve(back[10:]), p.WHITE, 0, 1.2 * scale, 3 * scale, 2.2 * scale)
    for index in range(17, len(back), 2):
        way = back[index] - back[index - 1]
        for spread in (-0.75, -0.2):
            reach = way / abs(way) * turn(spread) * c.between(3, 5.2) * scale
            claw = back[index] + reach * through([0, 0.6 - 0.1j, 1 + 0.15j, 0.95 + 0.5j], 3)
            c.stroke(claw + 0.3j, colour, 1.8 * scale, 1.3 * scale, 0.5 * scale)
            c.stroke(claw, p.WHITE, 1.7 * scale, 1.1 * scale, 0.4 * scale)
    for _ in range(3):
        spray(c, back[-5] + (6 + c.stray(5)) * scale, scale, colour)
