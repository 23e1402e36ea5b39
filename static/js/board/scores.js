import { word, write } from "./words.js";

function span(text) {
  return Object.assign(document.createElement("span"), { textContent: text });
}

/** A card for each seat. */
export class Scores {
  constructor(root) {
    this.list = root.querySelector(".scores");
    this.blank = root.querySelector("#score-card").content.firstElementChild;
  }

  cardOf(seat) {
    return this.list.children[seat];
  }

  draw({ table, state, you, away }) {
    const { seats } = table;
    if (this.list.children.length !== seats.length) {
      this.list.replaceChildren(...seats.map(() => this.blank.cloneNode(true)));
      this.list.dataset.seats = seats.length;
    }
    seats.forEach(({ name, cpu }, seat) => {
      const card = this.cardOf(seat);
      const absence = state.gone.includes(seat) ? "left" : away.includes(seat) ? "away" : "";
      const notes = [
        absence && word(absence),
        seat === you && word("you"),
        cpu && word("computer"),
        cpu && word(cpu),
        seats.length === 1 && word("tries", { count: state.tries[seat] }),
      ];
      card.dataset.absence = absence;
      card.setAttribute("aria-current", seat === state.turn);
      card.title = name;
      write(card.querySelector(".score-name"), name);
      card.querySelector(".score-note").replaceChildren(...notes.filter(Boolean).map(span));
      write(card.querySelector(".score-pairs"), state.scores[seat]);
    });
  }
}
