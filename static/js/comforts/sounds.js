import { recall, remember } from "./memory.js";

const KEY = "kaioi:muted";
const ATTACK_S = 0.004;
const SILENCE = 0.0001;

/** Each note is [start in seconds, pitch in hertz, loudness out of 1, length in seconds]. */
const SOUNDS = {
  // Two plucked strings, a fourth apart.
  turn: [
    [0, 587, 0.09, 0.5],
    [0, 1174, 0.02, 0.2],
    [0.13, 784, 0.09, 0.8],
    [0.13, 1568, 0.02, 0.3],
  ],
  // A wooden clapper, far off.
  tick: [
    [0, 880, 0.05, 0.07],
    [0, 1390, 0.02, 0.04],
  ],
  // The halves touch and then close. Pitches out of harmony sound hard, like shell.
  match: [
    [0, 2350, 0.06, 0.03],
    [0, 3720, 0.03, 0.02],
    [0.07, 1760, 0.11, 0.09],
    [0.07, 2870, 0.06, 0.05],
    [0.07, 4410, 0.03, 0.03],
  ],
};

/** Quiet synthesised sounds, and the button that mutes them. */
export class Sounds {
  #audio = null;

  constructor(button) {
    if (!window.AudioContext) return;
    this.button = button;
    button.hidden = false;
    button.addEventListener("click", () => {
      remember(KEY, this.#muted ? "" : "yes");
      this.#drawButton();
      this.#wake();
      this.play("tick");
    });
    addEventListener("storage", () => this.#drawButton());
    // A browser lets sound start only from a gesture, and a phone stops it again for a call.
    for (const type of ["pointerup", "keydown"]) addEventListener(type, () => this.#wake(), true);
    if (navigator.userActivation?.hasBeenActive) this.#wake();
    this.#drawButton();
  }

  play(name) {
    const audio = this.#audio;
    // Notes given to a sleeping context would all sound when it woke.
    if (this.#muted || audio?.state !== "running") return;
    for (const [delay, frequency, loudness, length] of SOUNDS[name]) {
      const start = audio.currentTime + delay;
      const tone = new OscillatorNode(audio, { frequency });
      const volume = new GainNode(audio, { gain: 0 });
      volume.gain.setValueAtTime(0, start);
      volume.gain.linearRampToValueAtTime(loudness, start + ATTACK_S);
      volume.gain.exponentialRampToValueAtTime(SILENCE, start + length);
      tone.connect(volume).connect(audio.destination);
      tone.start(start);
      tone.stop(start + length);
    }
  }

  get #muted() {
    return recall(KEY) === "yes";
  }

  #wake() {
    if (this.#muted) return;
    this.#audio ??= new AudioContext();
    if (this.#audio.state !== "running") this.#audio.resume().catch(() => {});
  }

  #drawButton() {
    this.button.setAttribute("aria-pressed", !this.#muted);
  }
}
