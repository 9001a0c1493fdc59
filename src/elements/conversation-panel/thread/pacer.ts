/** Frames are the main cost of streaming, so text flows at 21 updates a second and not at the screen's rate. */
const INTERVAL_MS = 48;

/** Runs the redraws of all of a thread's replies together. It does nothing in a background tab or when idle. */
export class Pacer {
  readonly #jobs = new Set<() => void>();
  #paused = false;
  /** When the next redraw may happen. */
  #due = 0;
  #timer?: ReturnType<typeof setTimeout>;
  #frame = 0;
  readonly #afterJobs?: () => void;

  constructor(afterJobs?: () => void) {
    this.#afterJobs = afterJobs;
  }

  /** An urgent job runs on the next frame. */
  request(job: () => void, urgent: boolean): void {
    this.#jobs.add(job);
    if (this.#paused || this.#frame) return;
    if (urgent) this.#requestFrame();
    else this.#timer ??= setTimeout(this.#handleDue, this.#due - performance.now());
  }

  cancel(job: () => void): void {
    this.#jobs.delete(job);
  }

  setPaused(paused: boolean): void {
    if (this.#paused && !paused && this.#jobs.size) this.#requestFrame();
    this.#paused = paused;
  }

  /** A redraw that changes nothing then costs no frame. A hidden tab gets no frames, so there it waits for one. */
  readonly #handleDue = (): void => {
    this.#timer = undefined;
    if (document.hidden) this.#requestFrame();
    else this.#run();
  };

  #requestFrame(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#frame ||= requestAnimationFrame(this.#run);
  }

  readonly #run = (): void => {
    const now = performance.now();
    this.#frame = 0;
    // Counting from the last due time keeps a late timer from slowing the pace.
    this.#due = (Math.abs(now - this.#due) < INTERVAL_MS / 2 ? this.#due : now) + INTERVAL_MS;
    const jobs = [...this.#jobs];
    this.#jobs.clear();
    for (const job of jobs) job();
    if (jobs.length) this.#afterJobs?.();
  };
}
