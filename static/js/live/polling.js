import { backoffMs, get, post } from "./http.js";

const EVERY_MS = 800;
const LONGEST_WAIT_MS = 5000;

/**
 * The protocol over plain requests, one at a time so that commands and answers keep their order.
 * `onAnswer` gets each list of messages, or null for a request that failed.
 */
export class Polling {
  running = false;
  #busy = false;
  #again = false;
  #commands = [];
  #failures = 0;
  #timer;

  constructor(address, held, onAnswer) {
    Object.assign(this, { address, held, onAnswer });
  }

  start() {
    if (this.running) return;
    this.running = true;
    this.once();
  }

  stop() {
    this.running = this.#again = false;
    this.#commands = [];
    clearTimeout(this.#timer);
  }

  /** Fetches a snapshot now, whether or not polling is running. */
  once() {
    this.#again = true;
    this.#next();
  }

  send(command) {
    this.#commands = [...this.#commands.filter(({ type }) => type !== command.type), command];
    this.#next();
  }

  async #next() {
    if (this.#busy) return;
    clearTimeout(this.#timer);
    this.#busy = true;
    const messages = await this.#exchange(this.#commands.shift());
    this.#busy = false;
    // An answer with nothing but a refusal was turned away at the door.
    const served = messages?.some(({ type }) => type !== "refused") ?? false;
    this.#failures = served ? 0 : this.#failures + 1;
    const waitMs = served ? EVERY_MS : EVERY_MS + backoffMs(this.#failures, LONGEST_WAIT_MS);
    if (this.#commands.length || this.#again) this.#timer = setTimeout(() => this.#next());
    else if (this.running) this.#timer = setTimeout(() => this.#next(), waitMs);
    this.onAnswer(messages, served);
  }

  async #exchange(command) {
    const { game, revision } = this.held();
    const query = game ? `?${new URLSearchParams({ game, revision })}` : "";
    if (!command) this.#again = false;
    try {
      const { text } = await (command
        ? post(this.address, { "Content-Type": "application/json" }, JSON.stringify(command))
        : get(this.address + query));
      const messages = JSON.parse(text);
      return Array.isArray(messages) ? messages : null;
    } catch {
      // No network, or a proxy's error page.
      return null;
    }
  }
}
