"""Curves as arrays of complex numbers, x + yj with y down: multiplying turns and scales them."""

import cmath
from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

Curve = NDArray[np.complex128]
Points = Sequence[complex] | Curve
UP = -1j


def curve(points: object) -> Curve:
    return np.asarray(points, dtype=np.complex128)


def turn(radians: float) -> complex:
    """Multiply by this to turn clockwise."""
    return cmath.rect(1, radians)


@cache
def _weights(count: int, steps: int, closed: bool) -> Curve:
    """The Catmull-Rom spline, as a matrix."""
    spans = count if closed else count - 1
    weights = np.zeros((spans * steps + 1, count))
    for row in range(len(weights)):
        span, t = row // steps, row % steps / steps
        shares = (
            -t * (1 - t) ** 2,
            2 - 5 * t**2 + 3 * t**3,
            t + 4 * t**2 - 3 * t**3,
            t**3 - t**2,
        )
        for index, share in enumerate(shares, span - 1):
            weights[row, index % count if closed else min(max(index, 0), count - 1)] += share / 2
    return curve(weights)


def through(points: Points, steps: int = 6) -> Curve:
    return curve(_weights(len(points), steps, False) @ curve(points))


def loop(points: Points, steps: int = 4) -> Curve:
    """A closed outline. Give a point twice for a corner."""
    return curve(_weights(len(points), steps, True) @ curve(points))


@cache
def _shares(count: int) -> NDArray[np.float64]:
    return np.linspace(0, 1, count)


def arc(start: complex, reach: complex, bend: float, count: int = 12) -> Curve:
    """Sets out along `reach`, and ends `bend` of its length to the clockwise side."""
    t = _shares(count)
    return curve(start + reach * (t + 1j * bend * t * t))


def circle(count: int = 48, start: float = 0, end: float = 2 * np.pi) -> Curve:
    return curve(np.exp(1j * np.linspace(start, end, count)))


def rosette(petal: Points, count: int) -> Curve:
    """One outline: a petal that points along x, repeated round the origin."""
    return curve(np.outer(circle(count + 1)[:-1], curve(petal)).ravel())


def both_sides(half: Points) -> Curve:
    """An outline from its half above the x axis."""
    return curve(np.concatenate([curve(half), curve(half)[::-1].conj()]))


def ribbon(path: Curve, widths: Sequence[float]) -> Curve:
    """The outline of a brush stroke. The widths are spread evenly along it."""
    ahead = np.empty_like(path)
    ahead[1:-1], ahead[0], ahead[-1] = path[2:] - path[:-2], path[1] - path[0], path[-1] - path[-2]
    width = np.interp(_shares(len(path)), _shares(len(widths)), widths)
    side = ahead * (0.5j * width / (np.abs(ahead) + 1e-9))
    return curve(np.concatenate([path + side, (path - side)[::-1]]))


def spokes(tips: Curve, hub: complex = 0) -> Curve:
    """One line that goes out to each tip and back, which is quicker to draw than many."""
    return curve(np.column_stack([np.full(len(tips), hub), tips]).ravel())
