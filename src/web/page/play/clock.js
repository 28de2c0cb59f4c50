// Measures the time that a game is in front of the player.

/** A longer gap between ticks means that the computer slept. */
const LONGEST_TICK = 5000;

export class Clock {
  #onTick;
  #timer = 0;
  #lastTick = 0;

  /** @param {(milliseconds: number) => void} onTick Gets the time since the last tick. */
  constructor(onTick) {
    this.#onTick = onTick;
  }

  /** @param {boolean} running */
  run(running) {
    if (running && !this.#timer) {
      this.#lastTick = performance.now();
      this.#timer = setInterval(() => this.#tick(), 250);
    } else if (!running && this.#timer) {
      clearInterval(this.#timer);
      this.#timer = 0;
      this.#tick();
    }
  }

  #tick() {
    const now = performance.now();
    this.#onTick(Math.min(now - this.#lastTick, LONGEST_TICK));
    this.#lastTick = now;
  }
}
