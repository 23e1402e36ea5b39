"""Six ways to place a tree, and six to place clumps. The weight lies left; half get flipped."""

from collections.abc import Callable
from dataclasses import dataclass

from games.shells.fields import Colour
from games.shells.paintings import pigments as p
from games.shells.paintings import scenery
from games.shells.paintings.canvas import Canvas
from games.shells.paintings.curves import UP, Curve, circle, curve
from games.shells.paintings.months import Month
from games.shells.paintings.trees import Tree


@dataclass(frozen=True)
class View:
    paint: Callable[[Canvas, Month, Colour], None]
    sky: complex  # The middle of the space that it leaves empty.
    footing: complex | None = None  # Where an animal has room to stand.


# A bough leaves the trunk at a share of its length, and goes through these offsets.
Bough = tuple[float, list[complex]]


def _grow(
    c: Canvas,
    month: Month,
    colour: Colour,
    trunk: list[complex],
    boughs: list[Bough],
    width: float,
    scale: float,
) -> None:
    tree = month.plant
    assert isinstance(tree, Tree)
    sway = min(2.8, 3 * scale)
    path = tree.limb(c, [knot + c.stray(sway) for knot in trunk], width)
    ends = tree.twigs(c, path[len(path) // 3 :], scale)
    for share, offsets in boughs:
        fork, lift = path[int(share * len(path))], c.swing(0.16) * c.between(0.88, 1.08)
        knots = [fork, *(fork + offset * lift + c.stray(sway / 2) for offset in offsets)]
        ends += tree.twigs(c, tree.limb(c, knots, width * 0.5 * (1.1 - share)), scale)
    for end in sorted(ends, key=lambda end: end.imag):
        tree.bear(c, end, scale * c.between(0.88, 1.08), colour)


def _scatter(c: Canvas, month: Month, colour: Colour, spots: list[complex], scale: float) -> None:
    for spot in spots:
        month.token(c, spot + c.stray(4), scale * c.between(0.7, 1), colour)


def old_tree(c: Canvas, month: Month, colour: Colour) -> None:
    trunk = [24 + 92j, 29 + 73j, 22 + 57j, 32 + 41j, 48 + 28j]
    boughs = [
        (0.36, [14 - 2j, 28 + 3j, 50 - 1j]),
        (0.66, [10 + 1j, 22 - 2j]),
        (0.45, [-7 - 3j, -13 - 4j]),
    ]
    _grow(c, month, colour, trunk, boughs, 9, 0.9)
    scenery.bank(c, 25 + 76j, 42, month.earth)


def hanging_bough(c: Canvas, month: Month, colour: Colour) -> None:
    trunk = [8 + 34j, 28 + 42j, 46 + 39j, 62 + 45j, 82 + 49j]
    boughs = [(0.2, [-1 + 12j, -6 + 24j]), (0.34, [4 + 13j, 12 + 27j]), (0.5, [6 - 6j, 15 - 8j])]
    _grow(c, month, colour, trunk, boughs, 5, 1.1)
    if month.sheds:
        _scatter(c, month, colour, [34 + 76j, 50 + 79j, 82 + 72j], 0.9)


def spray(c: Canvas, month: Month, colour: Colour) -> None:
    trunk = [8 + 80j, 26 + 68j, 33 + 52j, 45 + 36j]
    _grow(c, month, colour, trunk, [(0.3, [16 - 3j, 30 - 1j, 44 - 4j])], 4.2, 1.55)


def grove(c: Canvas, month: Month, colour: Colour) -> None:
    for foot, size in ((48 + 54j, 0.65), (75 + 72j, 0.8), (28 + 75j, 1.1)):
        foot += c.stray(3)
        scenery.hill(c, foot - 2j, 30 * size, 15, month.earth)
        trunk = [foot + knot * size for knot in (0, 2 - 9j, -2 - 18j, 1 - 28j)]
        boughs = [(0.35, [7 * size - 3j, 15 * size - 4j]), (0.5, [-6 * size - 1j, -13 * size - 4j])]
        _grow(c, month, colour, trunk, boughs, 3.4 * size, 0.66 * size)


def leaning_tree(c: Canvas, month: Month, colour: Colour) -> None:
    trunk = [2 + 76j, 22 + 70j, 38 + 56j, 48 + 40j, 70 + 33j]
    boughs = [(0.42, [-3 - 12j, -7 - 24j]), (0.6, [12 + 1j, 24 + 0j, 36 + 3j])]
    _grow(c, month, colour, trunk, boughs, 7, 0.95)
    scenery.bank(c, 10 + 72j, 44, month.earth)
    if month.sheds:
        _scatter(c, month, colour, [46 + 74j, 56 + 79j], 0.9)


def _paper(c: Canvas) -> tuple[Curve, Curve]:
    """A folding fan, a round fan or a poem card: its outline, and its sticks in pairs of ends."""
    tilt, kind = c.swing(0.3), c.rng.randrange(5)
    if kind == 0:
        return 47 + 52j + 27 * circle(64), 47 + 52j + tilt * curve([26j, 44j])
    if kind == 1:
        return 47 + 55j + tilt * curve([-22 - 25j, 22 - 25j, 22 + 25j, -22 + 25j]), curve([])
    pivot, sweep = 49 + 32j + tilt * 50j, UP * tilt * circle(25, -0.92, 0.92)
    sticks = [pivot + way * reach for way in sweep[::3] for reach in (-4, 20)]
    return curve([*(pivot + 50 * sweep), *(pivot + 18 * sweep[::-1])]), curve(sticks)


def on_paper(c: Canvas, month: Month, colour: Colour) -> None:
    outline, sticks = _paper(c)
    _scatter(c, month, colour, [13 + 64j, 25 + 73j, 72 + 74j, 87 + 62j], 1.2)
    paper = c.blank(c.rng.choice(month.papers))
    scenery.dust(paper, 58 + 42j, 70, p.GOLD)
    if isinstance(month.plant, Tree):
        trunk = [12 + 62j, 32 + 53j, 48 + 47j, 68 + 48j]
        _grow(
            paper,
            month,
            colour,
            trunk,
            [(0.35, [4 - 8j, 11 - 14j]), (0.4, [8 + 6j, 18 + 11j])],
            3.6,
            1,
        )
    else:
        for foot, scale in ((61 + 82j, 0.85), (37 + 81j, 1.2)):
            month.plant(paper, foot + c.stray(2), scale, colour)
    for start, end in sticks.reshape(-1, 2):
        c.line([start, end], p.BARK, 0.8 if len(sticks) > 2 else 1.8)
    c.fill(outline + 0.8j, p.thin(p.BARK, 0.35))
    c.inlay(paper, outline)
    c.line([*outline, outline[0]], p.PALE_GOLD, 1.5)
    c.line([*outline, outline[0]], c.rng.choice((p.VERMILION, p.BARK, p.CRIMSON)), 0.7)


def _plant(c: Canvas, month: Month, colour: Colour, *clumps: tuple[complex, float]) -> None:
    assert not isinstance(month.plant, Tree)
    for foot, scale in clumps:
        hue = colour if c.chance(0.7) else c.rng.choice(month.colours)
        month.plant(c, foot + c.stray(2.5), scale * c.between(0.92, 1.08), hue)


def on_a_bank(c: Canvas, month: Month, colour: Colour) -> None:
    _plant(c, month, colour, (20 + 80j, 0.95), (54 + 88j, 0.8), (36 + 83j, 1.3))
    scenery.bank(c, 30 + 80j, 46, month.earth)


def procession(c: Canvas, month: Month, colour: Colour) -> None:
    steps = ((32 + 60j, 0.8), (18 + 76j, 0.8), (44 + 80j, 0.9), (62 + 87j, 0.85), (81 + 84j, 0.7))
    scenery.hill(c, 26 + 54j, 30, 16, month.earth)
    _plant(c, month, colour, *steps)


def close_up(c: Canvas, month: Month, colour: Colour) -> None:
    _plant(c, month, colour, (64 + 96j, 0.9), (37 + 90j, 1.7))


def near_and_far(c: Canvas, month: Month, colour: Colour) -> None:
    scenery.hill(c, 76 + 62j, 28, 14, month.earth)
    _plant(c, month, colour, (70 + 66j, 0.5), (84 + 69j, 0.45), (26 + 86j, 1.35), (52 + 96j, 0.8))


def with_prop(c: Canvas, month: Month, colour: Colour) -> None:
    _plant(c, month, colour, (22 + 76j, 0.95), (42 + 74j, 1.2))
    month.prop(c, 2 + 79j, complex(c.between(80, 98), 83))
    _plant(c, month, colour, (24 + 95j, 0.8), (74 + 94j, 0.75))


TREE_VIEWS = (
    View(old_tree, 70 + 40j),
    View(hanging_bough, 68 + 64j, 67 + 79j),
    View(grove, 68 + 37j),
    View(spray, 69 + 40j),
    View(on_paper, 72 + 36j),
    View(leaning_tree, 70 + 63j, 66 + 79j),
)
CLUMP_VIEWS = (
    View(on_a_bank, 70 + 44j, 72 + 76j),
    View(procession, 65 + 38j),
    View(close_up, 72 + 44j, 71 + 78j),
    View(with_prop, 67 + 40j),
    View(on_paper, 72 + 36j),
    View(near_and_far, 62 + 34j),
)
