import { picture, whenLoaded } from "../pictures.js";

const CELL_PX = 96;
const CELLS_IN_A_ROW = 20;
// A cell bears a little stretching before the full picture is worth its bytes.
const SHARPEN_ABOVE_PX = 1.2 * CELL_PX;

/** Shows each shell from its sheet, and from its full picture while it is large and in view. */
export class Detail {
  #ready = false;
  #sharp = new Set();

  constructor(ground) {
    this.ground = ground;
  }

  /** Resolves once every shell can be seen. */
  async load() {
    const { places, shells, rings } = this.ground;
    const sheets = new Map();
    const sheetAt = (address) => {
      if (!sheets.has(address)) {
        // On the page, so that it is asked for again if it fails.
        sheets.set(address, whenLoaded(rings.appendChild(picture(address))));
        rings.lastChild.hidden = true;
      }
      return sheets.get(address);
    };
    await Promise.all(
      places.map(async ({ image, sheet, cell }, place) => {
        const shell = shells[place];
        if (!sheet) return whenLoaded(shell.appendChild(picture(image)));
        await sheetAt(sheet);
        shell.style.setProperty("--sheet", `url("${sheet}")`);
        shell.style.setProperty("--column", cell % CELLS_IN_A_ROW);
        shell.style.setProperty("--row", Math.floor(cell / CELLS_IN_A_ROW));
        shell.classList.add("has-cell");
      }),
    );
    this.#ready = true;
    this.sharpen();
  }

  sharpen() {
    const { camera, layout, open, places, shells } = this.ground;
    if (!this.#ready || camera.isVisiting) return;
    const isLarge = camera.shellPx * devicePixelRatio > SHARPEN_ABOVE_PX;
    const isWanted = (place) => {
      const { x, y } = camera.toWindow(layout.places[place]);
      const outside = Math.max(Math.abs(x) - camera.width / 2, Math.abs(y) - camera.height / 2);
      return isLarge && places[place].sheet && outside < camera.shellPx / 2;
    };
    const wanted = new Set(open.filter(isWanted));
    // Decoded, all 360 pictures would take about 150 MB.
    for (const place of this.#sharp) if (!wanted.has(place)) shells[place].replaceChildren();
    for (const place of wanted) {
      if (!this.#sharp.has(place)) shells[place].append(picture(places[place].image));
    }
    this.#sharp = wanted;
  }
}
