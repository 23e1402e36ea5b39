"""The site's own pictures: the home page's pair, the link preview and the icon."""

from pathlib import Path

import numpy as np
from PIL import Image, ImageFilter

from games.shells.drawing import draw_pair, encode
from games.shells.fields import noise, tint
from games.shells.marks import designs

# Not the built-in set's seed, so that these pictures give no pair away.
SEED = 794
HOME_PAIR = 76
FELT = (150, 30, 36)
SHADOW = (40, 4, 8)
# The shells round the card's pair: number, centre, size, and degrees turned anticlockwise.
CARD_SHELLS = (
    (37, (105, 120), 215, -115),
    (6, (375, 50), 205, -150),
    (5, (825, 45), 205, 150),
    (3, (1095, 115), 215, 115),
    (9, (1100, 505), 215, 65),
    (8, (835, 600), 205, 30),
    (11, (365, 600), 205, -30),
    (7, (100, 505), 215, -65),
)


def _felt(width: int, height: int) -> Image.Image:
    rng = np.random.default_rng(SEED)
    x, y = np.meshgrid(np.linspace(-1, 1, width), np.linspace(-1, 1, height))
    nap = 0.012 * noise(rng, (height // 2, width // 2), (height, width))
    planes = tint(FELT) * (1.06 - 0.16 * (x * x + y * y) + nap)
    return Image.fromarray((np.dstack(list(planes)) * 255).astype(np.uint8))


def _lay(felt: Image.Image, shell: Image.Image, centre: tuple[int, int], turn: int = 0) -> None:
    size = shell.width
    layer = Image.new("RGBA", felt.size)
    turned = shell.rotate(turn, Image.Resampling.BICUBIC, expand=True)
    layer.paste(turned, (centre[0] - turned.width // 2, centre[1] - turned.height // 2))
    shadow = layer.getchannel("A").filter(ImageFilter.GaussianBlur(size / 32))
    felt.paste(SHADOW, (size // 60, size // 32), shadow.point(lambda alpha: alpha * 0.7))
    felt.paste(layer, mask=layer)


def write_artwork(folder: Path) -> list[Path]:
    """Write the four pictures into `folder`, and return their paths."""
    folder.mkdir(parents=True, exist_ok=True)
    paths = [folder / name for name in ("ground.webp", "drawn.webp", "card.jpg", "icon.png")]
    ground_path, drawn_path, card_path, icon_path = paths
    plans = {plan.number: plan for plan in designs(SEED, HOME_PAIR)}
    home = plans[HOME_PAIR]
    for path, half in zip((ground_path, drawn_path), draw_pair(home), strict=True):
        path.write_bytes(encode(half))

    card = _felt(1200, 630)
    for number, centre, size, turn in CARD_SHELLS:
        _lay(card, draw_pair(plans[number], size * 2)[0].reduce(2), centre, turn)
    for half, x in zip(draw_pair(home, 740), (408, 792), strict=True):
        _lay(card, half.reduce(2), (x, 312))
    card.save(card_path, quality=80, optimize=True, progressive=True)

    icon = Image.new("RGB", (180, 180), FELT)
    _lay(icon, draw_pair(home, 320)[0].reduce(2), (90, 87))
    icon.quantize(128).save(icon_path, optimize=True)
    return paths
