// Where shells lie. Lengths are fractions of the board's side, measured from its middle;
// angles are degrees clockwise from the top. A shell's size is the side of its square picture.

const SIDE_BY_SIDE = 1.03; // between the middles of neighbours in a ring, in sizes
const RING_TO_RING = 0.86;
const RING_TO_RING_AMONG_MANY = 0.95;
const MIDDLE_TO_RIM = 0.44;
const LARGEST = 0.21;
// Anticlockwise from pointing up and to the left, as a right hand would: the first wins a tie.
const HAND_ANGLES = Array.from({ length: 36 }, (_, step) => -30 - 10 * step);

/** Lays out one place for each ring number given, as large as fits without touching. */
export function layOut(ringOfPlace) {
  const counts = [];
  for (const ring of ringOfPlace) counts[ring] = (counts[ring] ?? 0) + 1;
  const step = counts.length > 2 ? RING_TO_RING_AMONG_MANY : RING_TO_RING;
  const inset = (ring) => MIDDLE_TO_RIM + (counts.length - 1 - ring) * step;
  const fits = counts.map((count, ring) => {
    const chord = 2 * Math.sin(Math.PI / Math.max(count, 2));
    return (0.5 * chord) / (SIDE_BY_SIDE + chord * inset(ring));
  });
  const size = Math.min(LARGEST, ...fits);
  const radius = (ring) => 0.5 - inset(ring) * size;

  const laid = counts.map(() => 0);
  const places = ringOfPlace.map((ring) => {
    const angle = (360 * laid[ring]++) / counts[ring];
    const radians = (angle * Math.PI) / 180;
    return {
      ring,
      angle,
      x: radius(ring) * Math.sin(radians),
      y: -radius(ring) * Math.cos(radians),
    };
  });
  const clearing = 2 * (radius(0) - MIDDLE_TO_RIM * size);
  return { size, places, clearing, drawnSize: clearing * 0.77 };
}

/** The same direction, from -180 up to 180, so that a turn takes the short way. */
export function shortWay(angle) {
  return (((angle % 360) + 540) % 360) - 180;
}

function least(candidates, cost) {
  const costs = candidates.map(cost);
  return candidates[costs.indexOf(Math.min(...costs))];
}

/** The way that the hand should point at `place` to cover least of the other shells. */
export function handAngle({ places, size, drawnSize }, open, place) {
  const { x, y } = places[place];
  const others = open.filter((other) => other !== place).map((other) => places[other]);
  const obstacles = [...others, { x: 0, y: 0, size: drawnSize }];
  const covered = (angle, reach) => {
    const radians = (angle * Math.PI) / 180;
    const at = { x: x - reach * size * Math.sin(radians), y: y + reach * size * Math.cos(radians) };
    const offBoard = Math.max(Math.abs(at.x), Math.abs(at.y)) + 0.2 * size - 0.5;
    const depths = obstacles.map(
      (shell) =>
        0.42 * (shell.size ?? size) + 0.22 * size - Math.hypot(shell.x - at.x, shell.y - at.y),
    );
    return [3 * offBoard, ...depths].reduce((sum, depth) => sum + Math.max(0, depth) ** 2, 0);
  };
  return least(HAND_ANGLES, (angle) => covered(angle, 0.75) + covered(angle, 1));
}

/** The place among `open` that lies closest to a point. */
export function nearest(places, open, { x, y }) {
  return least(open, (place) => Math.hypot(places[place].x - x, places[place].y - y));
}

/** The next open place round the ring: `way` is 1 for clockwise, -1 for the other way. */
export function around(places, open, from, way) {
  const { ring, angle } = places[from];
  const others = open.filter((place) => place !== from && places[place].ring === ring);
  return least(others, (place) => (way * (places[place].angle - angle) + 360) % 360);
}

/** The closest open place in the next ring that has one: `way` is 1 outwards, -1 inwards. */
export function across(places, open, from, way) {
  const { ring, angle } = places[from];
  const ringsAway = (place) => way * (places[place].ring - ring);
  return least(
    open.filter((place) => ringsAway(place) > 0),
    (place) => 360 * ringsAway(place) + Math.abs(shortWay(places[place].angle - angle)),
  );
}
