/** Keeps the screen on while that is wanted. Browsers offer it only on HTTPS and localhost. */
export class Wakefulness {
  #wanted = false;
  #asking = false;
  #lock = null;
  #timer = null;

  constructor() {
    // A hidden page loses its lock.
    document.addEventListener("visibilitychange", () => this.#settle());
  }

  letGoAfter(ms) {
    this.#timer ??= setTimeout(() => this.want(false), ms);
  }

  want(wanted) {
    clearTimeout(this.#timer);
    this.#timer = null;
    if (wanted === this.#wanted) return;
    this.#wanted = wanted;
    this.#settle();
  }

  async #settle() {
    if (this.#asking || !navigator.wakeLock) return;
    if (this.#wanted && !document.hidden && (this.#lock?.released ?? true)) {
      this.#asking = true;
      // A phone that is saving its battery refuses.
      this.#lock = await navigator.wakeLock.request("screen").catch(() => null);
      this.#asking = false;
    }
    if (this.#wanted) return;
    this.#lock?.release();
    this.#lock = null;
  }
}
