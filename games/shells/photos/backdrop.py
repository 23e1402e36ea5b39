"""The paper or cloth behind a shell, and what sets a shell apart from it.

A shadow is the backdrop's own colour, darker, and soft. So darkness alone counts for little,
while another hue, fine detail or more light than the backdrop has all speak for a shell.
"""

from dataclasses import dataclass

import numpy as np

from games.shells.fields import Field, floats, ramp
from games.shells.photos.grids import Mask, blur, grow, rim

DEGREE = 4
# Added to every level, so that noise in the dark is not mistaken for a large ratio.
FLOOR = 24


def _terms(shape: tuple[int, ...], degree: int) -> Field:
    y, x = (floats(np.linspace(-1, 1, length)) for length in shape)
    powers = [(i, j) for i in range(degree + 1) for j in range(degree + 1 - i)]
    return floats([np.outer(y**j, x**i) for i, j in powers]).reshape(len(powers), -1).T


def fit(planes: Field, known: Mask, degree: int = DEGREE) -> Field:
    """The backdrop as a smooth surface through the known cells, less those that stand out."""
    terms, values = _terms(known.shape, degree), np.log(planes + FLOOR).reshape(3, -1).T
    cells = np.flatnonzero(known)
    cells = cells[:: max(1, len(cells) // 4000)]
    # Lamps change a sheet's hue little. Unless left out, a strip of table would bend the surface.
    away = values[cells] - np.median(values[cells], axis=0)
    alike = (np.ptp(away, axis=1) < 0.25) & (np.abs(away.mean(axis=1)) < 0.6)
    cells = cells[alike] if alike.mean() > 0.3 else cells
    at, seen = terms[cells], values[cells]
    miss = np.abs(seen - np.median(seen, axis=0)).sum(axis=1)
    for _ in range(6):
        weight = 1 / (1 + (miss / (2.5 * np.median(miss) + 0.01)) ** 4)
        weighted = at * weight[:, None]
        # The ridge keeps the surface level across the middle, where little is known.
        ridge = np.diag([1e-6] + [2e-4 * len(cells)] * (at.shape[1] - 1))
        surface = np.linalg.solve(weighted.T @ at + ridge, weighted.T @ seen)
        miss = np.abs(seen - at @ surface).sum(axis=1)
    return floats(np.exp(floats(surface).T @ terms.T).reshape(planes.shape) - FLOOR)


@dataclass(frozen=True)
class Signs:
    """For each cell, from 0 to 1. `light` is instead the log of its ratio to the backdrop."""

    hue: Field
    detail: Field
    light: Field

    @property
    def colour(self) -> Field:
        brighter, far_darker = ramp(self.light, 0.2, 0.45), ramp(self.light, -0.85, -1.2)
        return floats(np.maximum.reduce([self.hue, brighter, far_darker]))


def signs(planes: Field, behind: Field, known: Mask) -> Signs:
    """Thresholds rise with the backdrop's own grain, measured in the known cells."""
    behind = np.maximum(behind, 0)
    ratios = floats(np.log((planes + FLOOR) / (behind + FLOOR)))
    light = blur(ratios.mean(axis=0), 1.0)
    shaded = behind * np.minimum(planes.sum(axis=0) / (behind.sum(axis=0) + 1), 1)
    beside_shade = blur(floats(np.log((planes + FLOOR) / (shaded + FLOOR))), 1.0)
    tint = np.linalg.norm(beside_shade - beside_shade.mean(axis=0), axis=0)
    # A shadow is lit by the rest of the room, whose colour differs a little from the lamp's.
    allowed = 2 * np.median(tint[known]) + 0.085 * np.maximum(-light, 0)
    allowed += 3.5 / (shaded.mean(axis=0) + FLOOR)  # JPEG rounds colour by a few levels.
    fine = blur(ratios.mean(axis=0), 0.7)
    detail = blur(np.abs(fine - blur(fine, 1.5)), 1.2)
    grain = 0.0015 + 1.7 * float(np.median(detail[known]))
    return Signs(ramp(floats(tint / allowed), 0.8, 1.7), ramp(detail / grain, 1, 2), light)


def survey(planes: Field) -> tuple[Field, Field]:
    """The backdrop of a whole photograph, and how much each cell looks like something on it."""
    known = edge = rim(planes.shape[1:], max(2, min(planes.shape[1:]) // 30))
    for degree in (2, DEGREE, DEGREE):
        behind = fit(planes, known, degree)
        seen = signs(planes, behind, known)
        standing_out = np.maximum(seen.colour, seen.detail)
        clear = ~grow(standing_out > 0.5, 4)
        known = clear if clear.mean() > 0.1 else edge
    return behind, standing_out
