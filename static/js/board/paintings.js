import { spotOf, stillness, TRAY, transform } from "./ground.js";
import { picture } from "./pictures.js";

const FLIGHT = { duration: 650, easing: "cubic-bezier(0.4, 0, 0.4, 1)" };

/** The insides of a matched pair, and the latest painting, which stays on show. */
export class Paintings {
  #halves = [];
  #showing = null;
  #kept = null;

  constructor(root) {
    this.board = root.querySelector(".board");
    this.keepsake = root.querySelector(".keepsake");
    const putDown = (down) => this.keepsake.classList.toggle("is-put-down", down);
    addEventListener("keydown", ({ key }) => key === "Escape" && putDown(true));
    for (const type of ["pointerenter", "focus"]) {
      this.keepsake.addEventListener(type, () => putDown(false));
    }
  }

  draw({ table, state }) {
    const { game, verdict, inside, collected } = state;
    // A replay can go back to before the painting was won.
    if (this.#kept?.game !== game || this.#kept.pairs > collected.length) this.#kept = null;
    if (inside) this.#kept = { game, inside, pairs: collected.length };
    const hidden = !this.#kept || verdict === "match" || state.phase === "paused";
    if (hidden && document.activeElement === this.keepsake) this.board.focus();
    this.keepsake.hidden = hidden;
    if (this.#kept && this.keepsake.firstChild?.getAttribute("src") !== this.#kept.inside) {
      this.keepsake.replaceChildren(picture(this.#kept.inside));
    }

    const showing = verdict === "match" ? state.drawn : null;
    if (showing === this.#showing) return;
    this.#showing = showing;
    this.board.classList.toggle("is-matched", showing !== null);
    for (const half of this.#halves) half.remove();
    const outlines = showing ? [showing, table.places[state.hand].image] : [];
    this.#halves = outlines.map((outline, side) => paintedHalf(outline, inside, side));
    this.board.append(...this.#halves);
  }

  /** Sends the pair on show to `target`. Call it before the next `draw`. */
  flyTo(target) {
    if (stillness.matches) return;
    const landing = transform(TRAY[0].size, { ...spotOf(target, this.board), size: 0.07 });
    for (const half of this.#halves.splice(0)) {
      const frames = [
        { opacity: 1, offset: 0.85 },
        { opacity: 0, transform: landing },
      ];
      const flight = half.animate(frames, FLIGHT);
      flight.onfinish = flight.oncancel = () => half.remove();
    }
  }
}

function paintedHalf(outline, inside, side) {
  const half = document.createElement("div");
  half.className = "painted-half";
  half.dataset.half = side ? "ground" : "drawn";
  half.style.transform = transform(TRAY[side].size, TRAY[side]);
  const face = half.appendChild(document.createElement("div"));
  face.appendChild(document.createElement("i")).style.setProperty("--outline", `url("${outline}")`);
  if (inside) face.append(picture(inside));
  return half;
}
