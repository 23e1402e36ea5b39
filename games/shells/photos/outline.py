"""A shell's edge, as its distance from the centre in every direction.

The picture is unrolled about the centre, and dynamic programming finds the smooth closed path that
follows sharp edges, takes in what looks like shell and leaves out what looks like backdrop.
"""

from dataclasses import dataclass

import numpy as np
from PIL import Image

from games.shells.fields import Field, floats, ramp, sample
from games.shells.photos import backdrop
from games.shells.photos.grids import blur, filled, planes_of
from games.shells.photos.locate import Spot

RAYS = 240
# Clockwise from straight up.
BEARINGS = floats(np.arange(RAYS) * 2 * np.pi / RAYS)
RIGHT, DOWN = np.sin(BEARINGS), -np.cos(BEARINGS)
WINDOW = 480
REACH = 2.1  # Half the window, in radii of the spot.
CLEAR = 0.9  # The share of an edge that must be seen for it to be trusted.
STEP = 0.75  # Along a ray, in the window's pixels.


@dataclass(frozen=True)
class Outline:
    x: float
    y: float
    radii: Field
    # The share of the edge that could be seen, rather than inferred from the rest.
    clarity: float = 1

    @property
    def points(self) -> Field:
        return floats([self.x + self.radii * RIGHT, self.y + self.radii * DOWN]).T


@dataclass(frozen=True)
class Search:
    inward: float  # How far from the last outline to look, as shares of its radius.
    outward: float
    stiffness: float  # The cost of a bend.
    strong_edge: float  # A jump in colour that earns half the most that any can.
    pull: float  # The weight of what is enclosed, against that of edges.


# First find the shell by what it looks like; last, place its edge by the jump in colour.
FIRST = Search(0.45, REACH - 1.05, 0.02, 0.12, 0.05)
SECOND = Search(0.35, 0.18, 0.1, 0.16, 0.04)
LAST = Search(0.05, 0.04, 0.08, 0.35, 0.015)


def around_centroid(points: Field) -> Outline:
    x, y = points.astype(float).T
    next_x, next_y = np.roll(x, -1), np.roll(y, -1)
    cross = x * next_y - next_x * y
    centre_x = float(((x + next_x) * cross).sum() / (3 * cross.sum()))
    centre_y = float(((y + next_y) * cross).sum() / (3 * cross.sum()))
    x, y = x - centre_x, y - centre_y
    radii = np.interp(BEARINGS, np.arctan2(x, -y), np.hypot(x, y), period=2 * np.pi)
    return Outline(centre_x, centre_y, floats(radii))


def _smoothed(radii: Field, harmonics: float) -> Field:
    waves = np.fft.rfft(radii)
    return floats(np.fft.irfft(waves * np.exp(-((np.arange(len(waves)) / harmonics) ** 4))))


def _without_dents(outline: Outline) -> Outline:
    """The convex hull. Where a pale shell fades into the paper, the path tends to cut a corner."""
    facing = np.maximum(np.cos(np.subtract.outer(BEARINGS, BEARINGS)), 1e-6)
    extents = (facing * outline.radii).max(axis=1)
    return Outline(outline.x, outline.y, floats((extents / facing).min(axis=1)))


def _best_path(gain: Field, stiffness: float) -> np.ndarray:
    """For each ray, the step at which to cross it. Goes round twice, so that the ends meet."""
    moves = np.arange(-4, 5)
    steps = np.arange(gain.shape[1])
    sources = np.clip(steps + moves[:, None], 0, len(steps) - 1)
    cost = stiffness * moves[:, None] ** 2
    total, came_from = np.zeros(len(steps)), []
    for ray in range(2 * RAYS):
        options = total[sources] - cost
        best = options.argmax(axis=0)
        came_from.append(sources[best, steps])
        total = options[best, steps] + gain[ray % RAYS]
    path = [int(total.argmax())]
    for sources_of_ray in came_from[:0:-1]:
        path.append(sources_of_ray[path[-1]])
    return np.roll(path[::-1][RAYS // 2 : RAYS // 2 + RAYS], RAYS // 2)


def _follow(maps: Field, guess: Outline, search: Search) -> Outline:
    """The best path within a band about `guess`. `maps` is three log colours and a shell score."""
    size = float(guess.radii.mean())
    radii = guess.radii[:, None] + floats(
        np.arange(-search.inward * size, search.outward * size, STEP)
    )

    def along(planes: Field, offset: float) -> Field:
        down = (guess.y + (radii + offset) * DOWN[:, None] - 0.5) / (WINDOW - 1)
        across = (guess.x + (radii + offset) * RIGHT[:, None] - 0.5) / (WINDOW - 1)
        return sample(planes, floats(down), floats(across))

    far_in, near_in, near_out, far_out = (along(maps[:3], at) for at in (-4.5, -1.5, 1.5, 4.5))
    jump = near_out - near_in
    # A shadow's slope carries on beyond its edge, and a shell's does not.
    sharp = np.minimum(
        np.linalg.norm(jump, axis=0), np.linalg.norm(jump - (far_out - near_out), axis=0)
    )
    sharp = np.minimum(sharp, 1.5 * np.linalg.norm(jump - (near_in - far_in), axis=0) + 0.05)
    edge = sharp / (sharp + search.strong_edge)
    enclosed = np.cumsum(along(maps[3:], 0)[0], axis=1)
    path = _best_path(floats(edge + search.pull * enclosed), search.stiffness)
    rays = np.arange(RAYS)
    clarity = float((sharp[rays, path] > 0.04).mean())
    return Outline(guess.x, guess.y, radii[rays, path], clarity)


def _close_in(maps: Field) -> Outline:
    circle = Outline(WINDOW / 2, WINDOW / 2, floats(np.full(RAYS, WINDOW / 2 / REACH)))
    found = _follow(maps, circle, FIRST)
    for search, harmonics in ((SECOND, 7), (LAST, 16)):
        # A spike towards a speck or the other half must not widen the hull.
        calm = Outline(found.x, found.y, _smoothed(found.radii, harmonics))
        guess = around_centroid(_without_dents(calm).points)
        guess = Outline(guess.x, guess.y, _smoothed(guess.radii, harmonics))
        found = _follow(maps, guess, search)
    return found


def _window(picture: Image.Image, box: tuple[int, int, int, int]) -> Field:
    """Beyond the photograph's edge, it is black."""
    part = picture.crop(box)
    return planes_of(part.resize((WINDOW, WINDOW), Image.Resampling.BICUBIC))


def trace(photo: Image.Image, behind: Image.Image, spot: Spot, others: list[Spot]) -> Outline:
    """The edge of the shell at `spot`, in the photograph's pixels."""
    half = round(REACH * spot.radius)
    left, top = round(spot.x) - half, round(spot.y) - half
    box, pixel = (left, top, left + 2 * half, top + 2 * half), 2 * half / WINDOW
    y, x = (np.indices((WINDOW, WINDOW)) + 0.5) * pixel + np.reshape((top, left), (2, 1, 1))
    in_view = (np.minimum(x, photo.width - x) > 2 * pixel) & (
        np.minimum(y, photo.height - y) > 2 * pixel
    )
    paper = _window(behind.resize(photo.size, Image.Resampling.BILINEAR), box)
    planes = np.where(in_view, _window(photo, box), paper)
    apart = np.hypot(x - spot.x, y - spot.y) / spot.radius
    theirs = np.zeros_like(in_view)
    known = in_view & (apart > 1.6)
    for other in others:
        from_other = np.hypot(x - other.x, y - other.y) / other.radius
        theirs |= from_other < apart
        known &= from_other > 1.6
    seen = backdrop.signs(planes, paper, known if known.sum() > 100 else in_view)
    untouched = ramp(np.abs(seen.light), 0.12, 0.04)
    score = np.maximum(seen.colour, 0.55 * seen.detail)
    score -= (0.25 + 0.3 * untouched) * (1 - score)
    score[theirs] = np.minimum(score[theirs], -0.15)
    maps = floats([*blur(1.3 * np.log(planes + 80), 0.8), score])

    found = _close_in(maps)
    if found.clarity < CLEAR:
        # A shell of the paper's own colour: count all that its faint edge encloses as shell.
        enclosed = filled(score[::2, ::2] > 0.1).repeat(2, axis=0).repeat(2, axis=1) & ~theirs
        maps[3][enclosed] = np.maximum(score[enclosed], 0.4)
        found = max(found, _close_in(maps), key=lambda outline: outline.clarity)
    smooth = Outline(found.x, found.y, _smoothed(found.radii, 20))
    placed = around_centroid(floats(smooth.points * pixel + (left, top)))
    return Outline(placed.x, placed.y, placed.radii, found.clarity)
