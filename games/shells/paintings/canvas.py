"""A surface 100 units square, and the ways of putting paint on it."""

import random
from functools import cache

import numpy as np
from PIL import Image, ImageChops, ImageDraw

from games.shells.fields import Colour, noise, ramp
from games.shells.paintings.curves import Curve, Points, curve, ribbon, turn
from games.shells.paintings.pigments import Paint

SIZE = 320
# Pillow draws hard edges, so we paint this many times larger and shrink.
OVERSIZE = 3
PIXELS = SIZE * OVERSIZE
UNIT = PIXELS / 100


@cache
def _pools() -> Image.Image:
    """Where a second colour spreads when it is dropped into a wet first one."""
    rng, shape = np.random.default_rng(0), (SIZE, SIZE)
    wet = sum(noise(rng, (n, n), shape) * share for n, share in ((16, 1), (40, 0.5), (110, 0.25)))
    levels = ramp(np.asarray(wet, np.float32), -0.1, 1.7) * 235
    return Image.fromarray(levels.astype(np.uint8)).resize((PIXELS, PIXELS))


def _pixels(points: Points, origin: complex = 0) -> list[float]:
    scaled = curve(points) * UNIT
    flat: list[float] = (scaled - origin if origin else scaled).view(np.float64).tolist()
    return flat


class Canvas:
    def __init__(self, ground: Image.Image, rng: random.Random) -> None:
        self.image, self.rng = ground, rng
        self.between = rng.uniform
        self._draw = ImageDraw.Draw(ground, "RGBA")

    def chance(self, probability: float) -> bool:
        return self.rng.random() < probability

    def stray(self, reach: float) -> complex:
        return complex(self.between(-reach, reach), self.between(-reach, reach))

    def swing(self, radians: float = np.pi) -> complex:
        return turn(self.between(-radians, radians))

    def fill(self, outline: Points, paint: Paint, edge: Paint | None = None) -> None:
        pixels = _pixels(outline)
        self._draw.polygon(pixels, paint)
        if edge:
            self._draw.line(pixels + pixels[:2], edge, 2)

    def line(self, path: Points, paint: Paint, width: float = 0.2) -> None:
        self._draw.line(_pixels(path), paint, round(width * UNIT))

    def stroke(self, path: Curve, paint: Paint, *widths: float) -> None:
        self.fill(ribbon(path, widths), paint)

    def dot(self, at: complex, radius: float, paint: Paint) -> None:
        x, y, r = at.real * UNIT, at.imag * UNIT, radius * UNIT
        self._draw.ellipse((x - r, y - r, x + r, y + r), paint)

    def _stencil(self, outline: Curve) -> tuple[Image.Image, tuple[int, int, int, int]]:
        x, y = (np.clip(part * UNIT, 0, PIXELS - 1) for part in (outline.real, outline.imag))
        left, top, right, bottom = int(x.min()), int(y.min()), int(x.max()) + 1, int(y.max()) + 1
        mask = Image.new("L", (right - left, bottom - top))
        ImageDraw.Draw(mask).polygon(_pixels(outline, complex(left, top)), 255)
        return mask, (left, top, right, bottom)

    def pool(self, outline: Curve, colour: Colour, dropped: Colour) -> None:
        """Tarashikomi: one colour dropped into another while it is wet."""
        self.fill(outline, colour)
        mask, box = self._stencil(outline)
        x, y = (self.rng.randint(0, PIXELS - length) for length in mask.size)
        pools = _pools().crop((x, y, x + mask.width, y + mask.height))
        self.image.paste(dropped, box, ImageChops.darker(mask, pools))

    def fade(self, outline: Curve, colour: Colour, solid: float, gone: float) -> None:
        """A wash at full strength at the height `solid`, which runs out at the height `gone`."""
        mask, box = self._stencil(outline)
        heights = np.arange(box[1], box[3], dtype=np.float32)[:, None] / UNIT
        column = Image.fromarray((ramp(heights, gone, solid) * 255).astype(np.uint8))
        strength = column.resize(mask.size, Image.Resampling.NEAREST)
        self.image.paste(colour, box, ImageChops.darker(mask, strength))

    def blank(self, colour: Colour) -> "Canvas":
        """A sheet of paper to paint on, then `inlay`."""
        return Canvas(Image.new("RGB", self.image.size, colour), self.rng)

    def inlay(self, paper: "Canvas", outline: Curve) -> None:
        mask, box = self._stencil(outline)
        self.image.paste(paper.image.crop(box), box, mask)
