"""Roughly where the shells of a photograph lie."""

from dataclasses import dataclass

import numpy as np
from PIL import Image

from games.shells.fields import Field
from games.shells.photos import backdrop
from games.shells.photos.grids import Mask, blur, depth, filled, planes_of, rim
from games.shells.photos.limits import PhotoError

GRID = 420
# Of the photograph's shorter side: anything with a smaller radius is a speck.
SMALLEST = 0.035
# Of the largest shell's radius. Two halves are of one size; a coin or a label is smaller.
ALIKE_IN_SIZE = 0.62


@dataclass(frozen=True)
class Spot:
    """The largest circle inside a shell, in the photograph's pixels."""

    x: float
    y: float
    radius: float


def locate(photo: Image.Image) -> tuple[list[Spot], Image.Image]:
    """One or two spots, and a small picture of the backdrop alone."""
    scale = GRID / max(photo.size)
    size = (round(photo.width * scale), round(photo.height * scale))
    if min(size) < 32:
        raise PhotoError("no_shell")
    small = photo.resize(size, Image.Resampling.BOX if scale < 1 else Image.Resampling.BICUBIC)
    behind, standing_out = backdrop.survey(planes_of(small))
    solid = filled(blur(standing_out, 1.5)[::2, ::2] > 0.45)
    if solid.mean() > 0.85:
        raise PhotoError("no_shell")
    circles = _circles(solid)
    if len(circles) > 2:
        raise PhotoError("too_many_shells")
    spots = [
        Spot((2 * x + 0.5) / scale, (2 * y + 0.5) / scale, 2 * r / scale) for x, y, r in circles
    ]
    return spots, Image.fromarray(behind.clip(0, 255).astype(np.uint8).transpose(1, 2, 0))


def _circles(solid: Mask) -> list[tuple[float, float, float]]:
    """The deepest places, so that halves that touch, or share a shadow, still count as two."""
    deep: Field = blur(depth(solid), 1)
    rows, columns = np.indices(solid.shape)
    least = SMALLEST * min(solid.shape)
    found: list[tuple[float, float, float]] = []
    cut_off = False
    while len(found) < 3 and (radius := float(deep.max())) >= least:
        y, x = np.unravel_index(deep.argmax(), deep.shape)
        apart = np.hypot(columns - x, rows - y)
        deep[apart < 1.7 * radius] = 0
        # What runs along the frame is the table beyond the paper, or a shell half in view.
        frame = rim(solid.shape, 1) & solid & (apart < 1.6 * radius)
        if frame.sum() > 1.1 * radius:
            cut_off = True
            continue
        found.append((float(x), float(y), radius))
        least = max(least, ALIKE_IN_SIZE * found[0][2])
    if not found:
        raise PhotoError("cut_off" if cut_off else "no_shell")
    return found
