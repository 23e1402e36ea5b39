import { stillness } from "../ground.js";

const GLIDE_MS = 380;
const REST_MS = 140;
const COAST_MS = 260; // in which a fling loses about two thirds of its speed
const SLOWEST = 0.03; // px a millisecond
const LARGEST_SHELL_PX = 200;
// Past these, a stretched layer is too blurred, or a shrunken one too large to paint.
const STRETCH = { least: 0.5, most: 2.5 };

const between = (least, value, most) => Math.max(least, Math.min(value, most));

/**
 * Chromium sorts every shell into layers afresh whenever a transform changes, unless that element
 * has an animation to come. This one never starts. Cancel it when done.
 */
export function keepMovesCheap(element) {
  const never = element.animate({ transform: ["none", "scale(2)"] }, { delay: 1, duration: 1 });
  never.pause();
  return never;
}

/**
 * Which part of a large table is in the window. A view is `{x, y, side}`: the point in the
 * window's middle, in the board's measures, and the whole table's side in pixels. Points in the
 * window are in pixels from its middle.
 *
 * Moving changes one transform and nothing else. The table is laid out again, which sharpens it,
 * only when a zoom has ended or gone far. `on.move()` follows each change, `on.layOut()` each
 * layout, and `on.rest()` each stop.
 */
export class Camera {
  view = { x: 0, y: 0, side: 0 };
  width = 0;
  height = 0;
  laidSide = 0;
  /** Whether a finger or the mouse is down. */
  held = false;
  /** "glide" or "coast" while it moves by itself. */
  motion = null;
  #goal = null;
  #home = null;
  #frame;
  #restTimer;
  #cheapMoves;

  constructor(world, shellSize, on) {
    this.world = world;
    this.shellSize = shellSize;
    this.on = on;
    this.#cheapMoves = keepMovesCheap(world);
  }

  get wholeSide() {
    return 0.975 * Math.min(this.width, this.height);
  }

  get largestSide() {
    return Math.max(LARGEST_SHELL_PX / this.shellSize, 2 * this.wholeSide);
  }

  get shellPx() {
    return this.view.side * this.shellSize;
  }

  /** Where it is heading, or else where it is. */
  get goal() {
    return this.#goal ?? this.view;
  }

  get isVisiting() {
    return this.#home !== null;
  }

  resize(width, height) {
    const wasWhole = (this.#home ?? this.goal).side <= this.wholeSide + 1;
    Object.assign(this, { width, height });
    if (this.#home) this.#home = this.#allowed(wasWhole ? { ...this.#home, side: 0 } : this.#home);
    const { goal } = this;
    this.stop();
    this.#show(this.#home ? goal : this.#allowed(wasWhole ? { ...goal, side: 0 } : goal));
  }

  toTable(point, { x, y, side } = this.view) {
    return { x: x + point.x / side, y: y + point.y / side };
  }

  toWindow(spot, { x, y, side } = this.view) {
    return { x: (spot.x - x) * side, y: (spot.y - y) * side };
  }

  /** A hand has taken what lay at `from` to `to`, and stretched it by `factor`. */
  drag(from, to, factor = 1) {
    this.#home = null;
    this.stop();
    this.#show(this.#allowed(this.#with(this.toTable(from), to, this.view.side * factor), true));
  }

  /** Carries on after a fling. The speed is in pixels a millisecond. */
  coast(speed) {
    if (stillness.matches) return;
    const start = this.view;
    this.#animate("coast", (ms) => {
      const left = Math.exp(-ms / COAST_MS);
      const far = COAST_MS * (1 - left);
      const spot = this.toTable({ x: -speed.x * far, y: -speed.y * far }, start);
      this.#show(this.#allowed({ ...start, ...spot }, true));
      return Math.hypot(speed.x, speed.y) * left > SLOWEST;
    });
  }

  zoomBy(factor, at = { x: 0, y: 0 }, ms = GLIDE_MS) {
    this.goTo(this.#with(this.toTable(at, this.goal), at, this.goal.side * factor), ms);
  }

  /** Goes where the person asked, and so forgets any way back. */
  goTo(view, ms = GLIDE_MS) {
    this.#home = null;
    this.#glide(this.#allowed({ ...this.goal, ...view }), ms);
  }

  /** Brings a spot to a point of the window until `comeBack`, unless the person is moving it. */
  visit(spot, at, leastSide) {
    if (this.held) return;
    this.#home ??= this.goal;
    this.#glide(this.#with(spot, at, Math.max(this.#home.side, leastSide)), GLIDE_MS);
  }

  comeBack() {
    if (this.#home) this.goTo(this.#home);
  }

  stop() {
    cancelAnimationFrame(this.#frame);
    this.motion = this.#goal = null;
  }

  close() {
    this.stop();
    clearTimeout(this.#restTimer);
    this.#cheapMoves.cancel();
    this.world.removeAttribute("style");
  }

  #with(spot, at, wantedSide) {
    const side = between(this.wholeSide, wantedSide, this.largestSide);
    return { x: spot.x - at.x / side, y: spot.y - at.y / side, side };
  }

  /** The nearest view that keeps shells in the window. `gently` never jumps back from outside. */
  #allowed(view, gently = false) {
    const side = between(this.wholeSide, view.side, this.largestSide);
    const now = gently && side === this.view.side ? this.view : { x: 0, y: 0 };
    const slack = 0.3 * this.wholeSide * (1 - this.wholeSide / side);
    const along = (axis, length) => {
      const reach = Math.max(Math.abs(now[axis]), 0.5 - (length / 2 - slack) / side);
      return between(-reach, view[axis], reach);
    };
    const [x, y] = [along("x", this.width), along("y", this.height)];
    const pull = Math.min(1, Math.max(0.5, Math.hypot(now.x, now.y)) / Math.hypot(x, y));
    return { x: x * pull, y: y * pull, side };
  }

  #glide(goal, lengthMs) {
    if (stillness.matches || !this.view.side) {
      this.stop();
      return this.#show(goal);
    }
    const start = this.view;
    this.#animate("glide", (ms) => {
      const done = 1 - (1 - Math.min(1, ms / lengthMs)) ** 3;
      const mix = (from, to) => from + (to - from) * done;
      // Mixing the inverse keeps the point zoomed on where it is.
      const side = 1 / mix(1 / start.side, 1 / goal.side);
      this.#show(done < 1 ? { x: mix(start.x, goal.x), y: mix(start.y, goal.y), side } : goal);
      return done < 1;
    });
    this.#goal = goal;
  }

  #animate(motion, step) {
    this.stop();
    this.motion = motion;
    const startedAt = performance.now();
    const frame = () => {
      if (step(performance.now() - startedAt)) this.#frame = requestAnimationFrame(frame);
      else this.stop();
    };
    this.#frame = requestAnimationFrame(frame);
  }

  #show(view) {
    if (!this.width) return;
    this.view = view;
    const stretch = view.side / this.laidSide;
    if (stretch < STRETCH.least || stretch > STRETCH.most) this.#layOut();
    this.#place();
    clearTimeout(this.#restTimer);
    this.#restTimer = setTimeout(() => this.#rest(), REST_MS);
  }

  #place() {
    const corner = this.toWindow({ x: -0.5, y: -0.5 });
    // Whole device pixels keep the layer crisp.
    const px = (length) => `${Math.round(length * devicePixelRatio) / devicePixelRatio}px`;
    const shift = `${px(corner.x + this.width / 2)}, ${px(corner.y + this.height / 2)}`;
    this.world.style.transform = `translate(${shift}) scale(${this.view.side / this.laidSide})`;
    this.on.move();
  }

  #layOut() {
    this.laidSide = this.view.side;
    this.world.style.setProperty("--world", `${this.laidSide}px`);
    this.on.layOut();
  }

  #rest() {
    if (this.motion) return;
    if (this.laidSide !== this.view.side) this.#layOut();
    this.#place();
    this.on.rest();
  }
}
