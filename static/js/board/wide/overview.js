import { listener } from "../input.js";
import { keepMovesCheap } from "./camera.js";

const COLOURS = { shell: "#e9dec3", chosen: "#ffd75e" };

/** A small map of the shells that are left, with a frame round the part in view. */
export class Overview {
  #drawn;

  constructor(element, ground) {
    this.element = element;
    this.ground = ground;
    this.canvas = element.querySelector("canvas");
    this.frame = element.querySelector(".overview-frame");
    keepMovesCheap(this.frame);

    const on = listener(ground, element);
    const goThere = ({ clientX, clientY }) => {
      const { x, y, width } = element.getBoundingClientRect();
      ground.camera.goTo({ x: (clientX - x) / width - 0.5, y: (clientY - y) / width - 0.5 }, 160);
    };
    on("pointerdown", (event) => {
      element.setPointerCapture(event.pointerId);
      goThere(event);
    });
    on("pointermove", (event) => element.hasPointerCapture(event.pointerId) && goThere(event));
  }

  draw(marked) {
    const { layout, open } = this.ground;
    const picture = [marked, ...open].join();
    if (picture === this.#drawn) return;
    this.#drawn = picture;
    const side = this.canvas.width;
    const pen = this.canvas.getContext("2d");
    const dot = (place, radius, colour) => {
      const { x, y } = layout.places[place];
      pen.fillStyle = colour;
      pen.beginPath();
      pen.arc((x + 0.5) * side, (y + 0.5) * side, radius * side, 0, 2 * Math.PI);
      pen.fill();
    };
    pen.clearRect(0, 0, side, side);
    pen.globalAlpha = 0.6;
    for (const place of open) dot(place, 0.3 * layout.size, COLOURS.shell);
    pen.globalAlpha = 1;
    if (marked !== null) dot(marked, Math.max(0.04, 0.4 * layout.size), COLOURS.chosen);
  }

  layOut() {
    const { width, height, laidSide } = this.ground.camera;
    this.frame.style.width = `${(100 * width) / laidSide}%`;
    this.frame.style.height = `${(100 * height) / laidSide}%`;
  }

  move() {
    const { view, width, height, laidSide, wholeSide } = this.ground.camera;
    const shift = (along, length) => `${(100 * along * laidSide) / length - 50}%`;
    const place = `translate(${shift(view.x, width)}, ${shift(view.y, height)})`;
    this.frame.style.transform = `${place} scale(${laidSide / view.side})`;
    this.element.classList.toggle("is-needed", view.side > 1.15 * wholeSide);
  }
}
