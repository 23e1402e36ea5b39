"""Blurring, and growing and shrinking masks, on small grids."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from games.shells.fields import Field, floats

Mask = NDArray[np.bool_]


def planes_of(picture: Image.Image) -> Field:
    return floats(picture.convert("RGB").split())


@lru_cache(maxsize=32)
def _bell(length: int, sigma: float) -> Field:
    apart = np.abs(np.subtract.outer(np.arange(length), np.arange(length))) / sigma
    bell = np.where(apart < 4, np.exp(-0.5 * np.minimum(apart, 4) ** 2), 0)
    return floats(bell / bell.sum(axis=1, keepdims=True))


def blur(planes: Field, sigma: float) -> Field:
    down, across = (_bell(length, sigma) for length in planes.shape[-2:])
    return floats(down @ np.ascontiguousarray(planes) @ across.T)


def rim(shape: tuple[int, ...], width: int) -> Mask:
    mask = np.ones(shape, dtype=bool)
    mask[width:-width, width:-width] = False
    return mask


def grow(mask: Mask, steps: int = 1, *, corners: bool = False) -> Mask:
    """Every second step takes in the diagonals, so that growth is roughly round."""
    for step in range(steps):
        tall = mask.copy()
        tall[1:] |= mask[:-1]
        tall[:-1] |= mask[1:]
        source = tall.copy() if (step + corners) % 2 else mask
        tall[:, 1:] |= source[:, :-1]
        tall[:, :-1] |= source[:, 1:]
        mask = tall
    return mask


def flood(seeds: Mask, within: Mask) -> Mask:
    reached = seeds & within
    while not np.array_equal(wider := grow(reached) & within, reached):
        reached = wider
    return reached


def filled(marks: Mask) -> Mask:
    """Closes gaps in outlines and fills them, as a pale shell may show only its edge."""
    closed = grow(marks, 2)
    outside = flood(rim(marks.shape, 1), ~closed)
    return ~grow(outside, 2)


def depth(mask: Mask) -> Field:
    """How far each cell is from the outside of the mask, or of the grid."""
    steps = np.zeros(mask.shape, dtype=np.float32)
    mask = mask & ~rim(mask.shape, 1)
    corners = False
    while mask.any():
        steps += mask
        mask, corners = ~grow(~mask, corners=corners), not corners
    return steps
