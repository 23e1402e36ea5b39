import { Captions } from "./captions.js";
import { Clock } from "./clock.js";
import { Ground, isComparing } from "./ground.js";
import { listenToKeys, listenToPointer } from "./input.js";
import { Magnifier } from "./magnifier.js";
import { Scores } from "./scores.js";

/**
 * Draws any snapshot after any other, and reports what the person does. It holds no rules.
 * `actions` may have `choose(place)`, `check()` and `loaded(game)`.
 */
export class Board {
  #shown = null;

  constructor(root, actions = {}) {
    this.root = root;
    this.actions = actions;
    this.ground = new Ground(root.querySelector(".board"));
    this.magnifier = new Magnifier(root, this.ground);
    this.clock = new Clock(root);
    this.scores = new Scores(root);
    this.captions = new Captions(root);
    this.checkButton = root.querySelector(".check-button");

    const choose = (place) => this.#shown?.mayChoose && actions.choose(place);
    const check = () => this.#mayCheck && actions.check();
    listenToPointer(this.ground, this.magnifier, choose);
    listenToKeys(root, this.ground, this.magnifier, check);
    this.checkButton?.addEventListener("click", check);
    addEventListener("resize", () => this.magnifier.hide());
  }

  /**
   * `table` and `state` are the protocol's messages, and `seenAt` is the `performance.now()` at
   * which the state was true. `you` is the viewer's seat or null, and `away` lists absent seats.
   */
  draw({ table, state, seenAt = performance.now(), you = null, away = [], mayChoose = false }) {
    const before = this.#shown?.state;
    const view = { table, state, you, away, mayChoose };
    this.#shown = view;

    if (before?.game !== state.game) {
      this.magnifier.hide();
      this.ground.deal(table.places).then(() => this.actions.loaded?.(state.game));
    } else if (before.verdict === "match" && state.try === before.try + 1 && state.drawn) {
      this.ground.flyPairTo(this.scores.cardOf(before.turn), before.hand);
    }

    const inPlay = ["choosing", "checking", "result"].includes(state.phase);
    Object.assign(this.root.dataset, { phase: state.phase, try: state.try, game: state.game });
    this.root.classList.toggle("is-your-turn", inPlay && you !== null && state.turn === you);
    this.root.classList.toggle("is-watching", you === null);
    this.root.classList.toggle("is-untimed", !table.rules.time_limit);
    this.ground.draw(state, mayChoose);
    this.scores.draw(view);
    this.captions.draw(view);
    this.clock.draw(state, seenAt);
    // Not `disabled`, which would drop the keyboard's focus.
    this.checkButton?.setAttribute("aria-disabled", !this.#mayCheck);

    this.magnifier.usable = inPlay && !isComparing(state);
    this.magnifier.show(this.magnifier.place);
  }

  /** Puts the keyboard on the board. */
  focus() {
    this.ground.board.focus();
  }

  get #mayCheck() {
    return Boolean(this.#shown?.mayChoose) && this.#shown.state.hand !== null;
  }
}
