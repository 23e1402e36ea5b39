"""Which way a shell points, from its outline alone."""

from dataclasses import dataclass

import numpy as np

from games.shells.photos.outline import Outline

ORDERS = np.arange(2, 8)
# Those harmonics of the log radius, for the drawn ground shells' average outline, beak up.
HAMAGURI = np.array(
    [
        -0.0501 + 0.0282j,
        0.0427 + 0.0142j,
        0.0175 + 0.0029j,
        -0.0016 + 0.0079j,
        0.0025 + 0.0088j,
        0.0022 + 0.0041j,
    ]
)
# The second harmonic is only length, and tells nothing of which long side has the beak.
WEIGHTS = np.array([0.5, 1, 1.5, 2, 2, 2])
TURNS = np.arange(0, 360, 0.5)


@dataclass(frozen=True)
class Beak:
    bearing: float  # Of the shell's "up", in degrees clockwise from the photograph's.
    leans_right: bool  # As the built-in drawn shells do; ground shells lean left.
    is_clear: bool


def harmonics(outline: Outline) -> np.ndarray:
    return np.fft.rfft(np.log(outline.radii), norm="forward")[ORDERS]


def find_beak(outline: Outline) -> Beak:
    turned = harmonics(outline) * np.exp(1j * np.outer(np.radians(TURNS), ORDERS)) * WEIGHTS
    fits = np.array([(turned @ model).real for model in (HAMAGURI.conj(), HAMAGURI)])
    mirrored, best = np.unravel_index(fits.argmax(), fits.shape)
    elsewhere = np.abs((TURNS - TURNS[best] + 180) % 360 - 180) > 60
    lead = (fits.max() - fits[:, elsewhere].max()) / (np.abs(HAMAGURI) ** 2 @ WEIGHTS)
    return Beak(float(TURNS[best]), bool(mirrored), bool(lead > 0.15))
