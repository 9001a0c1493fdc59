/** Keeps actions in the order in which they were asked for, although some have to wait for code or stored data. */
export class ActionOrder {
  /** Resolves when the last of the actions that wait has had its turn. */
  #line?: Promise<unknown>;

  get isWaiting(): boolean {
    return !!this.#line;
  }

  /**
   * Calls `act` with what `prepare` gives, at once if nothing has to be waited for. Later actions wait until `act` has
   * been called, and not for its result.
   */
  run<Result, Prepared = undefined>(
    act: (prepared: Prepared) => Result | Promise<Result>,
    prepare?: () => Prepared | Promise<Prepared>,
  ): Result | Promise<Result> {
    const prepared = (this.#line ? this.#line.then(prepare) : prepare?.()) as Prepared | Promise<Prepared>;
    if (!(prepared instanceof Promise)) return act(prepared);
    const result = prepared.then(act);
    const leave = (): void => {
      if (this.#line === line) this.#line = undefined;
    };
    const line = prepared.then(leave, leave);
    this.#line = line;
    return result;
  }
}
