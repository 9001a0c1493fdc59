/** Runs pieces of work one at a time, in the order of their asking. One that fails does not hold up the next. */
export class Queue {
  #last: Promise<unknown> = Promise.resolve();
  readonly #due = new Set<() => unknown>();

  run<Result>(work: () => Result | Promise<Result>): Promise<Result> {
    const result = this.#last.then(work);
    this.#last = result.catch(() => undefined);
    return result;
  }

  /** Runs `work` once more, however often it is asked for before it starts. */
  request(work: () => unknown): void {
    if (this.#due.has(work)) return;
    this.#due.add(work);
    this.run(() => {
      this.#due.delete(work);
      return work();
    }).catch(console.error);
  }

  /** Resolves when all that was asked for so far has ended. */
  async drained(): Promise<void> {
    await this.#last;
  }
}
