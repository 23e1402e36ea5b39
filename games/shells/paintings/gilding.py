"""Gold leaf, the raised clouds that frame a scene, and the hollow of the shell."""

import random
from functools import cache

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from games.shells.fields import Field, Random, floats, noise, ramp, tint
from games.shells.paintings.canvas import PIXELS, SIZE

SHAPE = (SIZE, SIZE)
DOWN, ACROSS = floats(np.indices(SHAPE) / SIZE)
DULL, BRIGHT = tint((182, 132, 48)), tint((246, 216, 130))
CLOUD_DULL, CLOUD_BRIGHT = tint((206, 154, 50)), tint((255, 228, 136))
LIP = tint((244, 234, 214))
LEAF_PIXELS = 54


def levels(picture: object) -> Field:
    """From bytes to shares of 1."""
    return floats(floats(picture) / 255)


def _image(planes: Field, mode: str) -> Image.Image:
    whole = (np.clip(planes, 0, 1) * 255 + 0.5).astype(np.uint8)
    return Image.merge(mode, [Image.fromarray(plane) for plane in whole])


def _blurred(mask: Image.Image, radius: float) -> Field:
    return levels(mask.filter(ImageFilter.BoxBlur(radius)))


def gold_leaf(rng: Random) -> Image.Image:
    """Squares of leaf, each catching the light differently, and brighter where they overlap."""
    rows = np.arange(SIZE) + rng.integers(LEAF_PIXELS)
    columns = np.arange(SIZE) + rng.integers(LEAF_PIXELS)
    squares = floats(rng.normal(0, 0.055, (8, 8)))[rows // LEAF_PIXELS][:, columns // LEAF_PIXELS]
    squares[rows % LEAF_PIXELS < 2] += 0.06
    squares[:, columns % LEAF_PIXELS < 2] += 0.06
    sheen = 0.2 * np.cos(6 * (ACROSS + 0.6 * DOWN - rng.uniform(0.7, 1)))
    creases = 0.06 * noise(rng, (5, 5), SHAPE) + 0.035 * noise(rng, (90, 30), SHAPE)
    glow = floats(0.62 + sheen + creases + squares)
    leaf = _image(DULL + (BRIGHT - DULL) * glow, "RGB")
    return leaf.resize((PIXELS, PIXELS), Image.Resampling.NEAREST)


def _cloud_mask(rng: random.Random) -> Image.Image:
    """Scalloped tongues of cloud: under the beak, and along the lower edge."""
    mask = Image.new("L", (2 * SIZE, 2 * SIZE))
    draw, unit, side = ImageDraw.Draw(mask), SIZE / 50, rng.choice((-1, 1))
    tongues = (
        (50, 11, 40),
        (50, 16, 40),
        (50 + side * rng.uniform(0, 12), 21, 22),
        (50 + side * rng.uniform(20, 28), 26.5, 20),
        (50 + side * rng.uniform(38, 43), 32, 19),
        (50 - side * rng.uniform(0, 12), 88, 40),
        (50 - side * rng.uniform(16, 28), 82.5, 26),
        (50 - side * rng.uniform(38, 46), 77, 18),
        (50 + side * rng.uniform(36, 46), 80, 18),
    )
    for x, y, length in tongues:
        core = (x - length + 7, y - 3, x + length - 7, y + 3)  # Leaves no pinholes between lobes.
        draw.rectangle([edge * unit for edge in core], 255)
        for lobe in np.arange(x - length, x + length, 4.6):
            half = 3.5 * min(1, 0.6 + (length - abs(lobe - x)) / 14) * rng.uniform(0.9, 1.15)
            middle = y + rng.uniform(-0.5, 0.5)
            box = (lobe - 3.8, middle - half, lobe + 3.8, middle + half)
            draw.ellipse([edge * unit for edge in box], 255)
    return mask.reduce(2)


@cache
def _studs() -> Field:
    """The lattice of dots that is built up in shell white under a cloud's gold."""
    x, y = ACROSS * SIZE * 0.8, DOWN * SIZE * 0.8
    return ramp(floats(np.cos(x) * np.cos(y)), 0.1, 1)


def with_clouds(scene: Field, rng: random.Random) -> Field:
    mask = _cloud_mask(rng)
    cover, soft = levels(mask), _blurred(mask, 3)
    height = _blurred(mask, 1) + 0.2 * _studs() * ramp(soft, 0.9, 1) - 0.45 * ramp(soft, 0.75, 1)
    slope = np.roll(height, -1, axis=0) - np.roll(height, (1, 1), axis=(0, 1))
    glow = 0.7 + 0.24 * np.sin(7 * ACROSS + 4 * DOWN + rng.uniform(0, 6)) + 1.15 * slope
    shaded = scene * (1 - 0.3 * np.roll(soft, 2, axis=0))
    return floats(shaded + (CLOUD_DULL + (CLOUD_BRIGHT - CLOUD_DULL) * glow - shaded) * cover)


def in_the_hollow(scene: Field, cover: Field) -> Image.Image:
    """The wall nearest the light is in shade, the far one shines, and the lip is bare shell."""
    outline = Image.fromarray((cover * 255 + 0.5).astype(np.uint8))
    wall = (
        floats(
            outline.reduce(4)
            .filter(ImageFilter.GaussianBlur(4))
            .resize(SHAPE, Image.Resampling.BILINEAR)
        )
        / 255
    )
    facing = np.roll(wall, (5, 3), axis=(0, 1)) - np.roll(wall, (-5, -3), axis=(0, 1))
    edge = _blurred(outline, 6)
    light = (0.74 + 0.27 * wall + 0.55 * facing) * (1 - 0.3 * ramp(edge, 0.99, 0.8))
    # Shade on gold is warm: blue goes first.
    lit = scene * floats([light**0.85, light, light**1.2])
    lip = LIP * (0.74 + 0.26 * ramp(edge, 0.48, 0.68))
    return _image(floats([*(lit + (lip - lit) * ramp(edge, 0.82, 0.75)), cover]), "RGBA")
