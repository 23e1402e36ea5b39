import { write } from "./words.js";

export const URGENT_SECONDS = 5;
// A step is about a pixel of the ring. Painting every frame would look the same and drain phones.
const STEPS = 600;
// Snapshots of one deadline differ by their time in transit; following each would jitter.
const TOLERANCE_MS = 300;

/** The shrinking rings and the number. They never read the time of day, which may be wrong. */
export class Clock {
  #dueAt = null;
  #timer;

  /** `hurry(seconds)` is called as each of the last seconds begins. */
  constructor(root, hurry) {
    this.root = root;
    this.hurry = hurry;
    this.number = root.querySelector(".clock-number");
    this.arcs = [...root.querySelectorAll(".clock-arc")];
  }

  /** `seenAt` is the `performance.now()` at which the snapshot was true. */
  draw(state, seenAt) {
    const running = state.phase === "choosing" && state.ms_left !== null;
    const dueAt = running ? seenAt + state.ms_left : null;
    if (running && this.#dueAt !== null && Math.abs(dueAt - this.#dueAt) < TOLERANCE_MS) return;
    this.#dueAt = dueAt;
    clearTimeout(this.#timer);
    if (running) return this.#tick(state.ms_total);
    this.root.dataset.clock = "stopped";
    write(this.number, "");
  }

  #tick(msTotal) {
    const msLeft = Math.max(0, this.#dueAt - performance.now());
    const seconds = Math.ceil(msLeft / 1000);
    const isNew = this.number.textContent !== String(seconds);
    if (isNew && seconds > 0 && seconds <= URGENT_SECONDS) this.hurry(seconds);
    write(this.number, seconds);
    this.root.dataset.clock = seconds <= URGENT_SECONDS ? "urgent" : "running";
    for (const arc of this.arcs) arc.style.strokeDashoffset = 100 * (msLeft / msTotal - 1);
    if (msLeft === 0) return;
    const waitMs = Math.min(msTotal / STEPS, (msLeft % 1000) + 1);
    this.#timer = setTimeout(() => this.#tick(msTotal), waitMs);
  }
}
