import { write } from "../board/words.js";
import { get } from "../live/http.js";

/** The rules, in a dialog over a game that goes on. */
export class Rules {
  constructor(button, showHints) {
    this.dialog = document.querySelector("#rules-dialog").content.firstElementChild.cloneNode(true);
    this.sheet = this.dialog.querySelector("[data-sheet]");
    this.noAnswer = this.dialog.querySelector("[data-no-answer]");
    this.call = this.dialog.querySelector(".rules-call");
    button.hidden = false;
    button.addEventListener("click", () => this.#open());
    this.dialog.querySelector("[data-show-hints]").addEventListener("click", showHints);
  }

  /** `call` says that it is the reader's turn, as the table is out of sight and hearing. */
  draw({ phase }, call) {
    write(this.call, call);
    if (phase === "finished" || phase === "abandoned") this.dialog.close();
  }

  async #open() {
    if (!this.dialog.isConnected) document.body.append(this.dialog);
    this.noAnswer.hidden = true;
    this.dialog.showModal();
    if (this.sheet.firstChild) return;
    const answer = await get(this.sheet.dataset.sheet).catch(() => null);
    const fresh = document.createElement("template");
    fresh.innerHTML = answer?.text ?? "";
    // Anything else is a lost connection or a proxy's own page.
    const rules = fresh.content.querySelector(".rules-sheet");
    this.noAnswer.hidden = Boolean(rules);
    if (rules) this.sheet.replaceChildren(rules);
  }
}
