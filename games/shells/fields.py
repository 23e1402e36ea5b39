"""Arithmetic on grids of numbers: noise, soft thresholds and resampling."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Field = NDArray[np.float32]
Random = np.random.Generator
Colour = tuple[int, int, int]


def floats(values: object) -> Field:
    return np.asarray(values, dtype=np.float32)


def ramp(values: Field, start: float | Field, end: float | Field) -> Field:
    """0 up to `start`, 1 from `end` on, and an S-curve between. `end` may be the lower."""
    share = np.clip((values - start) / (end - start), 0, 1)
    return floats(share * share * (3 - 2 * share))


def noise(rng: Random, cells: tuple[int, int], shape: tuple[int, int]) -> Field:
    """Smooth noise of about unit deviation, with `cells` (rows, columns) of detail."""
    knots = Image.fromarray(rng.standard_normal(cells, dtype=np.float32))
    return floats(knots.resize(shape[::-1], Image.Resampling.BICUBIC))


def streaks(rng: Random, length: int, *octaves: tuple[int, float]) -> Field:
    """A column of noise: the sum of octaves, each (cells, weight)."""
    return floats(sum(weight * noise(rng, (n, 1), (length, 1)) for n, weight in octaves))


def tint(colour: Colour) -> Field:
    """A colour shaped to multiply three planes."""
    return floats(np.reshape(colour, (3, 1, 1)) / 255)


def blend(planes: Field, colour: Colour, amount: Field) -> Field:
    return floats(planes + (tint(colour) - planes) * amount)


def sample(planes: Field, down: Field, across: Field) -> Field:
    """Read planes (count, rows, columns) between their cells, at positions from 0 to 1."""
    count, rows, columns = planes.shape
    y = np.clip(down * (rows - 1), 0, rows - 1.001)
    x = np.clip(across * (columns - 1), 0, columns - 1.001)
    top, left = np.floor(y), np.floor(x)
    y, x = y - top, x - left
    corner = (top * columns + left).astype(np.intp)
    corners = (corner, corner + 1, corner + columns, corner + (columns + 1))
    result = np.empty((count, *corner.shape), dtype=np.float32)
    for plane, out in zip(planes, result, strict=True):
        a, b, c, d = (plane.take(index, mode="clip") for index in corners)
        a += (b - a) * x
        c += (d - c) * x
        out[...] = a + (c - a) * y
    return result
