// Fingers, the mouse, the wheel, buttons and keys, as moves of the camera.

import { HOLD_MS, listener } from "../input.js";

const SLOP_PX = 8;
const FLING_WINDOW_MS = 90;
const WHEEL = { lineHeightPx: 16, pxPerDoubling: 240, pinchPxPerDoubling: 70, glideMs: 140 };
const ZOOM_STEP = 1.7;
const PAN_STEP = 0.3; // of the window
const ZOOM_KEYS = { "+": "in", "=": "in", "-": "out", _: "out", 0: "whole" };
const PAN_KEYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const distance = (one, other) => Math.hypot(one.x - other.x, one.y - other.y);

function inWindow({ clientX, clientY, timeStamp }, { x, y, width, height }) {
  return { x: clientX - x - width / 2, y: clientY - y - height / 2, at: timeStamp };
}

/** The middle of the first two fingers, and how far apart they are. */
function grip(fingers) {
  const [one, other = one] = fingers.values();
  return { x: (one.x + other.x) / 2, y: (one.y + other.y) / 2, span: distance(one, other) };
}

/**
 * `tap(point, pointerType)` is a press that neither moved, lingered nor met a second finger.
 * `look(point)` is a hover or a hold, and `look(null)` its end.
 */
export function listenToGestures(ground, { tap, look }) {
  const { camera, frame } = ground;
  const on = listener(ground, frame);
  const fingers = new Map();
  let box;
  let holdTimer;
  let mayTap = false;
  let dragging = false;
  let trail = [];

  const startDragging = () => {
    clearTimeout(holdTimer);
    [mayTap, dragging] = [false, true];
    look(null);
  };

  on("pointerdown", (event) => {
    if (event.button !== 0) return;
    // A lost "pointerup" must not leave a finger down for good.
    if (event.isPrimary) fingers.clear();
    box = frame.getBoundingClientRect();
    const point = inWindow(event, box);
    fingers.set(event.pointerId, point);
    frame.setPointerCapture(event.pointerId);
    camera.held = true;
    trail = [];
    if (fingers.size > 1) return startDragging();
    // Nobody can aim at a table that is moving.
    [mayTap, dragging] = [camera.motion === null, false];
    if (camera.motion === "coast") camera.drag(point, point);
    if (event.pointerType === "mouse") return;
    holdTimer = setTimeout(() => {
      mayTap = false;
      look(point);
    }, HOLD_MS);
  });

  on("pointermove", (event) => {
    const last = fingers.get(event.pointerId);
    if (!last) {
      if (event.pointerType === "mouse") look(inWindow(event, frame.getBoundingClientRect()));
      return;
    }
    const point = inWindow(event, box);
    if (!dragging && distance(point, last) < SLOP_PX) return;
    if (!dragging) startDragging();
    const from = grip(fingers);
    fingers.set(event.pointerId, point);
    const to = grip(fingers);
    camera.drag(from, to, from.span && to.span ? to.span / from.span : 1);
    trail = [...trail.filter(({ at }) => point.at - at < FLING_WINDOW_MS), point];
  });

  const lift = (event) => {
    const point = fingers.get(event.pointerId);
    if (!fingers.delete(event.pointerId)) return;
    clearTimeout(holdTimer);
    const first = trail.find(({ at }) => event.timeStamp - at < FLING_WINDOW_MS);
    trail = [];
    if (fingers.size) return;
    camera.held = false;
    if (event.pointerType !== "mouse") look(null);
    if (event.type === "pointercancel") return;
    if (mayTap) return tap(point, event.pointerType);
    const ms = first && point.at - first.at;
    if (ms > 0) camera.coast({ x: (point.x - first.x) / ms, y: (point.y - first.y) / ms });
  };
  on("pointerup", lift);
  on("pointercancel", lift);
  on("pointerleave", () => look(null));
  on("contextmenu", (event) => event.preventDefault());

  listener(ground, frame, { passive: false })("wheel", (event) => {
    event.preventDefault();
    look(null);
    const unit = event.deltaMode ? WHEEL.lineHeightPx : 1;
    const point = inWindow(event, frame.getBoundingClientRect());
    if (Math.abs(event.deltaX) > Math.abs(event.deltaY)) {
      return camera.drag(point, { ...point, x: point.x - event.deltaX * unit });
    }
    // A trackpad reports a pinch as the wheel with Ctrl.
    const perDoubling = event.ctrlKey ? WHEEL.pinchPxPerDoubling : WHEEL.pxPerDoubling;
    camera.zoomBy(2 ** ((-event.deltaY * unit) / perDoubling), point, WHEEL.glideMs);
  });
}

export function listenToZoomControls(ground) {
  const { camera, root } = ground;
  const zoom = (way) => {
    if (way === "whole") return camera.goTo({ side: 0 });
    const focused = ground.placeOf(root.querySelector(".ground-shell:focus-visible"));
    const spot = ground.layout.places[focused];
    const at = spot && camera.toWindow(spot, camera.goal);
    const inView = at && Math.abs(at.x) < camera.width / 2 && Math.abs(at.y) < camera.height / 2;
    camera.zoomBy(way === "in" ? ZOOM_STEP : 1 / ZOOM_STEP, inView ? at : undefined);
  };
  // Capturing, as the arrows would otherwise move from shell to shell.
  const on = listener(ground, root, { capture: true });

  on("click", ({ target }) => {
    const way = target.closest("[data-zoom]")?.dataset.zoom;
    if (way) zoom(way);
  });
  on("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key in ZOOM_KEYS) {
      zoom(ZOOM_KEYS[event.key]);
    } else if (event.shiftKey && event.key in PAN_KEYS) {
      const [x, y] = PAN_KEYS[event.key].map((way) => way * PAN_STEP * camera.wholeSide);
      camera.goTo(camera.toTable({ x, y }, camera.goal));
    } else {
      return;
    }
    event.preventDefault();
    event.stopPropagation();
  });
}
