import { handAngle, layOut, nearest, shortWay } from "./geometry.js";
import { picture, whenLoaded } from "./pictures.js";
import { word } from "./words.js";

const COMPARED = { x: 0.228, y: 0, angle: 0, size: 0.45 };
const FLIGHT_MS = 650;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/** Whether the chosen shell lies beside the drawn one. */
export function isComparing({ phase, hand, verdict }) {
  return hand !== null && (phase === "checking" || (phase === "result" && verdict !== "timeout"));
}

/** Percentages are of the element's own size, so a resize moves nothing. */
function put(element, ownSize, { x, y, angle, size = ownSize }) {
  const shift = `${(100 * x) / ownSize}%, ${(100 * y) / ownSize}%`;
  element.style.transform = `translate(${shift}) rotate(${angle}deg) scale(${size / ownSize})`;
}

/** The shells and the hand. */
export class Ground {
  /** The places that still hold a shell. */
  open = [];
  shells = [];
  #cursor = 0;
  #drawnAddress = null;
  #handAngle = 0;

  constructor(board) {
    this.board = board;
    this.rings = board.querySelector(".board-rings");
    this.hollows = board.querySelector(".board-hollows");
    this.drawn = board.querySelector(".drawn-shell");
    this.hand = board.querySelector(".board-hand");
  }

  /** Sets out a new game. Resolves once every picture has loaded. */
  deal(places) {
    const hadFocus = this.rings.contains(document.activeElement);
    this.layout = layOut(places.map((place) => place.ring));
    for (const name of ["size", "drawnSize", "clearing"]) {
      this.board.style.setProperty(`--${name}`, this.layout[name]);
    }
    this.shells = places.map(({ image }, place) => {
      const shell = document.createElement("button");
      shell.type = "button";
      shell.className = "ground-shell";
      shell.dataset.place = place;
      shell.append(picture(image));
      put(shell, this.layout.size, this.#resting(place));
      return shell;
    });
    this.rings.replaceChildren(...this.shells);
    this.hollows.replaceChildren(
      ...places.map((_, place) => {
        const hollow = document.createElement("i");
        put(hollow, this.layout.size, this.#resting(place));
        return hollow;
      }),
    );
    this.#cursor = 0;
    if (hadFocus) this.board.focus();
    return Promise.all(this.shells.map((shell) => whenLoaded(shell.firstChild)));
  }

  draw(state, mayChoose) {
    const comparing = isComparing(state);
    const compared = comparing ? state.hand : null;
    const collected = new Set(state.collected);
    const focused = this.placeOf(document.activeElement);
    this.open = [...this.shells.keys()].filter((at) => !collected.has(at) || at === compared);
    this.board.classList.toggle("is-comparing", comparing);

    this.shells.forEach((shell, place) => {
      const missed = state.missed.includes(place);
      const { ring } = this.layout.places[place];
      const label = word(missed ? "shell-missed" : "shell", { place: place + 1, ring: ring + 1 });
      shell.hidden = collected.has(place) && place !== compared;
      shell.classList.toggle("is-compared", place === compared);
      shell.classList.toggle("is-missed", missed);
      shell.setAttribute("aria-label", label);
      shell.setAttribute("aria-pressed", place === state.hand);
      shell.setAttribute("aria-disabled", !mayChoose);
      put(shell, this.layout.size, place === compared ? COMPARED : this.#resting(place));
      this.hollows.children[place].hidden = !collected.has(place) && place !== compared;
    });
    this.moveCursor(focused ?? this.#cursor, focused !== null);
    this.#drawDrawn(state.drawn, comparing);
    this.#drawHand(state.hand);
  }

  placeOf(node) {
    const shell = node?.closest?.(".ground-shell");
    return shell ? Number(shell.dataset.place) : null;
  }

  /** The one shell that Tab stops at. */
  get cursor() {
    return this.#cursor;
  }

  /** Moves the cursor to `place`, or to the nearest shell if that one has been taken. */
  moveCursor(place, focus) {
    this.#cursor = nearest(this.layout.places, this.open, place) ?? place;
    this.shells.forEach((shell, at) => {
      shell.tabIndex = at === this.#cursor ? 0 : -1;
    });
    if (focus) (this.open.length ? this.shells[this.#cursor] : this.board).focus();
  }

  /** Sends copies of the two compared shells to `target`. Call it before they are redrawn. */
  flyPairTo(target, place) {
    if (stillness.matches) return;
    const board = this.board.getBoundingClientRect();
    const { x, y, width, height } = target.getBoundingClientRect();
    const landing = {
      x: (x + width / 2 - board.x) / board.width - 0.5,
      y: (y + height / 2 - board.y) / board.width - 0.5,
      angle: 0,
      size: 0.07,
    };
    [this.drawn, this.shells[place]].forEach((shell, side) => {
      if (!shell.firstChild) return;
      const copy = document.createElement("div");
      copy.className = "flying-shell";
      copy.append(shell.firstChild.cloneNode());
      put(copy, COMPARED.size, { ...COMPARED, x: side ? COMPARED.x : -COMPARED.x });
      const start = { transform: copy.style.transform, offset: 0 };
      put(copy, COMPARED.size, landing);
      this.board.append(copy);
      const flight = copy.animate([start, { opacity: 1, offset: 0.85 }, { opacity: 0 }], {
        duration: FLIGHT_MS,
        easing: "cubic-bezier(0.4, 0, 0.4, 1)",
      });
      flight.onfinish = flight.oncancel = () => copy.remove();
    });
  }

  #resting(place) {
    const { x, y, angle } = this.layout.places[place];
    return { x, y, angle: shortWay(angle + 180) };
  }

  #drawDrawn(address, comparing) {
    if (address !== this.#drawnAddress) {
      // A new element, so that the last shell neither lingers nor slides back as the next loads.
      const next = this.drawn.cloneNode();
      if (address) next.append(picture(address));
      next.hidden = !address;
      this.drawn.replaceWith(next);
      this.drawn = next;
      this.#drawnAddress = address;
    }
    const lying = comparing ? { ...COMPARED, x: -COMPARED.x } : { x: 0, y: 0, angle: 0 };
    put(this.drawn, this.layout.drawnSize, lying);
  }

  #drawHand(place) {
    this.hand.hidden = place === null;
    if (place === null) return;
    this.#handAngle += shortWay(handAngle(this.layout, this.open, place) - this.#handAngle);
    put(this.hand, this.layout.size, { ...this.layout.places[place], angle: this.#handAngle });
  }
}
