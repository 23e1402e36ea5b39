import { word, write, writeNamed } from "./words.js";

function headline({ phase, turn }, you) {
  if (phase === "waiting" || phase === "paused") return phase;
  if (turn === null) return "over";
  return turn === you ? "your-turn" : "their-turn";
}

function hint({ phase, hand, turn }, you, seat) {
  if (phase === "checking") return "comparing";
  if (phase === "choosing" && turn === you) return hand === null ? "choose" : "confirm";
  return phase === "choosing" && seat.cpu ? "computer" : null;
}

/** Whose turn it is, the verdict and the reason for a pause: on screen and for screen readers. */
export class Captions {
  #moment;

  constructor(root) {
    this.turn = root.querySelector(".turn-headline");
    this.hint = root.querySelector(".turn-hint");
    this.left = root.querySelector(".pairs-left");
    this.verdict = root.querySelector(".board-verdict");
    this.verdictWord = root.querySelector(".verdict-word");
    this.pause = root.querySelector(".board-pause");
    this.pauseReason = root.querySelector(".pause-reason");
    // Outside the table, which is hidden by the time that the game's end is announced.
    this.announcer = document.querySelector("#table-announcer");
  }

  draw({ table, state, you }) {
    const seat = table.seats[state.turn];
    const name = seat?.name;
    const key = headline(state, you);
    const hintKey = hint(state, you, seat);
    writeNamed(this.turn, key, name);
    write(this.hint, hintKey ? word(hintKey) : "");
    write(this.left, word("pairs-left", { count: table.places.length - state.collected.length }));

    this.verdict.hidden = !state.verdict;
    this.verdict.dataset.verdict = state.verdict ?? "";
    write(this.verdictWord, state.verdict ? word(state.verdict) : "");

    const paused = state.phase === "paused";
    this.pause.hidden = !paused;
    write(this.pauseReason, paused ? word(`paused-${state.pause}`) : "");

    const moment = [state.game, state.try, state.phase].join();
    if (moment === this.#moment) return;
    this.#moment = moment;
    let news = word(key, { name });
    if (paused) news = this.pauseReason.textContent;
    if (state.phase === "checking") news = word("say-check", { name, place: state.hand + 1 });
    if (state.verdict)
      news = word(`say-${state.verdict}`, { name, count: state.scores[state.turn] });
    this.announcer.textContent = news;
  }
}
