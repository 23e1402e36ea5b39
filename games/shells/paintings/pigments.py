"""The painter's colours: ground minerals, shell white, ink and metal."""

from games.shells.fields import Colour

Paint = Colour | tuple[int, int, int, int]

MALACHITE = (50, 118, 80)
DEEP_GREEN = (22, 74, 56)
YOUNG_GREEN = (122, 162, 88)
VERDIGRIS = (112, 168, 140)
AZURITE = (28, 60, 138)
SKY = (92, 134, 196)
PALE_BLUE = (172, 200, 226)
INDIGO = (18, 30, 72)
VIOLET = (92, 58, 150)
LILAC = (178, 154, 216)
VERMILION = (214, 58, 32)
CRIMSON = (160, 26, 42)
ORANGE = (234, 120, 40)
ROSE = (226, 112, 130)
PINK = (248, 200, 202)
YELLOW = (250, 208, 70)
WHITE = (253, 250, 241)
PAPER = (244, 234, 208)
SILVER = (204, 210, 212)
INK = (32, 26, 26)
BARK = (62, 42, 32)
RUSSET = (146, 76, 42)
STRAW = (196, 150, 88)
GOLD = (218, 176, 86)
PALE_GOLD = (246, 218, 138)


def mix(one: Colour, other: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(one, other, strict=True))
    return red, green, blue


def thin(colour: Colour, strength: float) -> Paint:
    return (*colour, round(255 * strength))
