import { write } from "./words.js";

const URGENT_SECONDS = 5;
// Snapshots of one deadline differ by their time in transit; following each would jitter.
const TOLERANCE_MS = 300;

/** The shrinking rings and the number. They never read the time of day, which may be wrong. */
export class Clock {
  #dueAt = null;
  #timer;
  #animations = [];

  constructor(root) {
    this.root = root;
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
    for (const animation of this.#animations.splice(0)) animation.cancel();
    this.root.dataset.clock = "stopped";
    if (!running) return write(this.number, "");

    for (const arc of this.arcs) {
      const animation = arc.animate(
        { strokeDashoffset: [0, -100] },
        { duration: state.ms_total, fill: "both" },
      );
      animation.currentTime = state.ms_total - (dueAt - performance.now());
      this.#animations.push(animation);
    }
    this.#tick();
  }

  #tick() {
    const msLeft = Math.max(0, this.#dueAt - performance.now());
    const seconds = Math.ceil(msLeft / 1000);
    write(this.number, seconds);
    this.root.dataset.clock = seconds <= URGENT_SECONDS ? "urgent" : "running";
    if (msLeft > 0) this.#timer = setTimeout(() => this.#tick(), (msLeft % 1000) + 5);
  }
}
