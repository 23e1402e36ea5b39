import { picture } from "./pictures.js";

const SEARCH_STEP_PX = 8;

function circleOf(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2, radius: element.offsetWidth / 2 };
}

/** The spot on screen nearest the drawn shell that covers neither it nor the shell in question. */
function clearSpot(radius, drawn, shell) {
  let best = { x: radius, y: radius, cost: Infinity };
  for (let y = radius; y <= innerHeight - radius; y += SEARCH_STEP_PX) {
    for (let x = radius; x <= innerWidth - radius; x += SEARCH_STEP_PX) {
      const fromDrawn = Math.hypot(x - drawn.x, y - drawn.y);
      if (fromDrawn < radius + drawn.radius) continue;
      if (Math.hypot(x - shell.x, y - shell.y) < radius + shell.radius * 1.2) continue;
      // The rest of the hand hides what lies below the finger.
      const cost = fromDrawn + 3 * Math.max(0, y - shell.y);
      if (cost < best.cost) best = { x, y, cost };
    }
  }
  return best;
}

/** Enlarges one ground shell, upright, on this screen alone. */
export class Magnifier {
  place = null;
  usable = false;
  ground = null;

  constructor(root) {
    this.lens = root.querySelector(".lens");
    this.stand = root.querySelector(".lens-stand");
  }

  show(place) {
    if (!this.usable || !this.ground.open.includes(place)) return this.hide();
    if (place === this.place) return;
    this.place = place;
    const shell = this.ground.shells[place];
    const onStand = this.stand.offsetWidth > 0;
    const width = onStand ? this.stand.offsetWidth : this.ground.board.offsetWidth * 0.5;
    const { x, y } = onStand
      ? circleOf(this.stand)
      : clearSpot(width / 2, circleOf(this.ground.drawn), circleOf(shell));
    this.lens.replaceChildren(picture(this.ground.places[place].image));
    this.lens.style.width = `${width}px`;
    this.lens.style.left = `${x - width / 2}px`;
    this.lens.style.top = `${y - width / 2}px`;
    this.lens.hidden = false;
  }

  hide() {
    this.place = null;
    this.lens.hidden = true;
  }
}
