import { across, around } from "./geometry.js";

export const HOLD_MS = 350;
const ARROWS = {
  ArrowRight: [around, 1],
  ArrowLeft: [around, -1],
  ArrowUp: [across, 1],
  ArrowDown: [across, -1],
};

/** Listens until the ground is cleared for the next game. */
export function listener({ signal }, target, options) {
  return (type, handle) => target.addEventListener(type, handle, { signal, ...options });
}

/** A tap or click chooses. Holding a finger down, or hovering, only magnifies. */
export function listenToPointer(ground, magnifier, choose) {
  const on = listener(ground, ground.rings);
  let holdTimer;
  let holding = false;
  let held = false;

  on("pointerdown", (event) => {
    held = false;
    if (event.pointerType === "mouse") return;
    clearTimeout(holdTimer);
    holdTimer = setTimeout(() => {
      holding = held = true;
      magnifier.show(ground.placeOf(event.target));
    }, HOLD_MS);
  });
  on("pointermove", (event) => {
    if (event.pointerType !== "mouse" && !holding) return;
    // A touch keeps its first target, so look at what is under it now.
    const place = ground.placeOf(document.elementFromPoint(event.clientX, event.clientY));
    if (place !== null) magnifier.show(place);
  });
  // A finger that lifts, or that the browser takes over, leaves too.
  on("pointerleave", () => {
    clearTimeout(holdTimer);
    holding = false;
    magnifier.hide();
  });
  on("contextmenu", (event) => event.preventDefault());
  on("click", (event) => {
    const place = ground.placeOf(event.target);
    const byKey = event.detail === 0;
    if (place === null || (held && !byKey)) return;
    ground.moveCursor(place, false);
    choose(place);
  });
}

export function listenToKeys(ground, magnifier, check) {
  const on = listener(ground, ground.root);
  let magnifying = false;

  on("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || !ground.open.length) return;
    // With a Japanese input method or another alphabet, only the key's position is known.
    const letter = /^[a-z]$/i.test(event.key) ? `Key${event.key.toUpperCase()}` : event.code;
    const from = ground.placeOf(document.activeElement);
    if (event.key in ARROWS) {
      const [step, way] = ARROWS[event.key];
      const to = from === null ? ground.cursor : step(ground.layout.places, ground.open, from, way);
      ground.moveCursor(to ?? from, true);
    } else if (letter === "KeyM") {
      magnifying = magnifier.place === null || !magnifying;
      ground.moveCursor(from ?? ground.cursor, true);
    } else if (event.key === "Escape") {
      magnifying = false;
    } else if (letter === "KeyC") {
      check();
      return;
    } else {
      return;
    }
    event.preventDefault();
    magnifier.show(magnifying ? ground.cursor : null);
  });
  on("focusout", () => magnifying && magnifier.hide());
}
