"""What each month shows."""

from collections.abc import Callable
from dataclasses import dataclass

from games.shells.fields import Colour
from games.shells.paintings import clumps, trees
from games.shells.paintings import creatures as a
from games.shells.paintings import pigments as p
from games.shells.paintings import scenery as s
from games.shells.paintings.canvas import Canvas
from games.shells.paintings.trees import Bearer, Tree

BLUE_PAPER, ROSE_PAPER = p.mix(p.PALE_BLUE, p.PAPER, 0.4), p.mix(p.PINK, p.PAPER, 0.5)
DARK_PAPER = p.mix(p.INDIGO, p.SKY, 0.3)


@dataclass(frozen=True)
class Month:
    plant: Tree | Bearer
    token: Bearer  # One flower or leaf, to scatter.
    colours: tuple[Colour, ...]
    settings: tuple[s.Setting, s.Setting, s.Setting, s.Setting, s.Setting]
    company: tuple[a.Company, ...]
    prop: Callable[[Canvas, complex, complex], None] = s.fence
    earth: Colour = p.MALACHITE
    papers: tuple[Colour, ...] = (p.PAPER, BLUE_PAPER, ROSE_PAPER)
    sheds: bool = False
    beast: a.Beast | None = None  # Takes the birds' place where there is ground to stand on.


YEAR = (
    Month(
        trees.PINE,
        trees.pine_tuft,
        (p.MALACHITE,),
        (s.bare_gold, s.sun, s.lake, s.snowy_peak, s.mist),
        (a.CRANES,),
        earth=p.YOUNG_GREEN,
        beast=a.standing_crane,
    ),
    Month(
        trees.PLUM,
        trees.plum_flower,
        (p.WHITE, p.VERMILION, p.CRIMSON, p.PINK),
        (s.bare_gold, s.stream, s.night, s.mist, s.moon),
        (a.WARBLER,),
        papers=(BLUE_PAPER, DARK_PAPER),
    ),
    Month(
        trees.CHERRY,
        trees.cherry_flower,
        (p.PINK, p.mix(p.PINK, p.ROSE, 0.4)),
        (s.bare_gold, s.hills, s.night, s.stream, s.snowy_peak),
        (a.BUTTERFLIES, a.BLUEBIRD),
        papers=(BLUE_PAPER, DARK_PAPER, p.VERDIGRIS),
        sheds=True,
    ),
    Month(
        trees.WISTERIA,
        trees.wisteria_floret,
        (p.VIOLET, p.mix(p.VIOLET, p.SKY, 0.4), p.mix(p.VIOLET, p.ROSE, 0.3)),
        (s.bare_gold, s.lake, s.moon, s.mist, s.hills),
        (a.SWALLOWS, a.BUTTERFLIES),
    ),
    Month(
        clumps.irises,
        clumps.iris_flower,
        (p.AZURITE, p.VIOLET, p.mix(p.CRIMSON, p.VIOLET, 0.6), p.WHITE),
        (s.bare_gold, s.stream, s.mist, s.rain, s.lake),
        (a.SWALLOWS, a.BLUEBIRD, a.BUTTERFLIES),
        prop=s.bridge,
        beast=a.standing_crane,
    ),
    Month(
        clumps.hydrangeas,
        clumps.hydrangea_floret,
        (p.SKY, p.AZURITE, p.VIOLET, p.ROSE),
        (s.bare_gold, s.rain, s.fireflies, s.stream, s.mist),
        (a.BUTTERFLIES,),
    ),
    Month(
        clumps.bamboos,
        clumps.bamboo_leaves,
        (p.VERMILION, p.VIOLET, p.ROSE),
        (s.bare_gold, s.stars, s.moon, s.stream, s.mist),
        (a.SPARROWS,),
        prop=s.rocks,
    ),
    Month(
        clumps.grasses,
        clumps.bellflower,
        (p.VIOLET, p.AZURITE),
        (s.moon, s.night, s.dusk, s.hills, s.stream),
        (a.GEESE, a.GEESE, a.DRAGONFLIES),
        beast=a.hare,
    ),
    Month(
        clumps.chrysanthemums,
        clumps.chrysanthemum_flower,
        (p.YELLOW, p.VERMILION, p.ROSE, p.CRIMSON),
        (s.bare_gold, s.stream, s.night, s.mist, s.hills),
        (a.BUTTERFLIES, a.DRAGONFLIES),
        papers=(BLUE_PAPER, DARK_PAPER, p.PAPER),
    ),
    Month(
        trees.MAPLE,
        trees.maple_leaf,
        (p.VERMILION, p.VERMILION, p.CRIMSON, p.ORANGE),
        (s.bare_gold, s.stream, s.hills, s.moon, s.lake),
        (a.BLUEBIRD, a.GEESE),
        sheds=True,
        beast=a.deer,
    ),
    Month(
        clumps.wave,
        clumps.spray,
        (p.AZURITE, p.mix(p.AZURITE, p.DEEP_GREEN, 0.4)),
        (s.bare_gold, s.sun, s.night, s.snowy_peak, s.dusk),
        (a.PLOVERS,),
        prop=s.rocks,
        earth=p.AZURITE,
    ),
    Month(
        trees.CAMELLIA,
        trees.camellia_flower,
        (p.VERMILION, p.mix(p.VERMILION, p.CRIMSON, 0.5), p.ROSE),
        (s.bare_gold, s.snowfall, s.night, s.stream, s.snowy_peak),
        (a.SPARROWS, a.WARBLER),
        papers=(p.PALE_BLUE, DARK_PAPER),
        earth=p.WHITE,
        sheds=True,
        beast=a.hare,
    ),
)
