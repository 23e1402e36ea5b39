const OPEN_WITHIN_MS = 10000;
const IDLE_MS = 10000;
const ANSWER_WITHIN_MS = 2000;
const PONG_WITHIN_MS = 4000;

/** One WebSocket with a heartbeat. It calls `onLost(code)` once, when it closes or goes silent. */
export class Socket {
  #socket;
  #timer;
  #awaiting = null;

  constructor(address, onMessage, onLost) {
    this.onLost = onLost;
    this.#socket = new WebSocket(address);
    this.#socket.onclose = (event) => this.#lose(event.code);
    this.#socket.onmessage = (event) => {
      this.#await(null, IDLE_MS, () => this.ping());
      onMessage(JSON.parse(event.data));
    };
    this.#await("snapshot", OPEN_WITHIN_MS, () => this.#lose());
  }

  send(command) {
    if (this.#socket.readyState !== WebSocket.OPEN) return;
    this.#socket.send(JSON.stringify(command));
    // Some commands change nothing and get no answer, so silence is only a reason to ask.
    if (!this.#awaiting) this.#await("answer", ANSWER_WITHIN_MS, () => this.ping());
  }

  ping() {
    if (this.#awaiting === "pong") return;
    this.#await("pong", PONG_WITHIN_MS, () => this.#lose());
    this.send({ type: "ping" });
  }

  /** Lets go at once: on a dead network the closing handshake can take minutes. */
  close() {
    clearTimeout(this.#timer);
    this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket.close();
  }

  #await(what, ms, otherwise) {
    clearTimeout(this.#timer);
    this.#awaiting = what;
    this.#timer = setTimeout(otherwise, ms);
  }

  #lose(code) {
    this.close();
    this.onLost(code);
  }
}
