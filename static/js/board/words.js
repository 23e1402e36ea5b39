// The page holds every string, already translated, with {slots} for values.

const phrases = new Map(
  [...document.querySelectorAll("[data-word]")].map((node) => [
    node.dataset.word,
    node.textContent.trim(),
  ]),
);

export function word(key, values = {}) {
  return phrases.get(key).replace(/\{(\w+)\}/g, (_, slot) => values[slot]);
}

/** Writes a phrase with its name in an element of its own, so that only the name is cut short. */
export function writeNamed(element, key, name) {
  const parts = phrases
    .get(key)
    .split(/(\{name\})/)
    .filter(Boolean)
    .map((text) => {
      const part = document.createElement(text === "{name}" ? "bdi" : "span");
      part.textContent = text === "{name}" ? name : text;
      return part;
    });
  element.replaceChildren(...parts);
}

/** Names that nobody chose arrive in English, whoever reads them. */
export function seatName({ name, cpu }) {
  if (cpu) return name.replace(/^Computer/, word("computer"));
  return name === "Former player" ? word("former") : name;
}

/** Says that a seat is a computer's, unless its name already does. */
export function computerLabel(seat) {
  return seat.cpu && !seatName(seat).startsWith(word("computer")) ? word("computer") : "";
}

/** Leaves unchanged text alone, as a screen reader may read it out again. */
export function write(element, text) {
  if (element.textContent !== String(text)) element.textContent = text;
}
