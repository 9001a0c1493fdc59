import { backOff, sleep } from '../http/index.js';
import { problems } from './problems.js';

const WAITS = { firstMs: 250, longestMs: 30_000 };
/** Enough for a dropped connection, and over in a moment where the file is gone. */
const ATTEMPTS_FOR_AN_ACTION = 3;
/** About two minutes of trying for what the page shows without it. */
const ATTEMPTS_FOR_A_VIEW = 10;

const waitAfter = (failures: number): Promise<void> => sleep(backOff(failures - 1, WAITS));

/** A module that is fetched at its first use. This is the one way in which code loads late. */
export class OnDemand<Module> {
  readonly #import: () => Promise<Module>;
  #module?: Module;
  #failure?: { cause: unknown };
  #attempt?: Promise<Module | undefined>;
  readonly #asked = new WeakSet<() => unknown>();
  readonly #waiting = new Set<() => unknown>();

  constructor(importModule: () => Promise<Module>) {
    this.#import = importModule;
  }

  get module(): Module | undefined {
    return this.#module;
  }

  /** Whether it is not here although it was asked for. Asking again makes another attempt. */
  get failed(): boolean {
    return !this.#module && !!this.#failure;
  }

  get pending(): boolean {
    return !this.#module && !this.#failure;
  }

  /** For a view: the module, if it is here. If not, `redraw` is called when it comes, or first fails to. */
  need(redraw: () => unknown): Module | undefined {
    if (this.#module || this.#asked.has(redraw)) return this.#module;
    this.#asked.add(redraw);
    this.#waiting.add(redraw);
    if (this.#waiting.size === 1) void this.#keepTrying();
    return undefined;
  }

  /** For an action that cannot go on without the module. Rejects with `code-not-loaded`. */
  async require(): Promise<Module> {
    for (let failures = 1; ; failures++) {
      const module = await this.load();
      if (module) return module;
      if (failures === ATTEMPTS_FOR_AN_ACTION) throw problems.error('code-not-loaded', undefined, this.#failure);
      await waitAfter(failures);
    }
  }

  /** Makes one attempt, and never rejects. Callers go on in the order in which they asked. */
  load(): Promise<Module | undefined> {
    return (this.#attempt ??= this.#import().then(
      (module) => {
        this.#module = module;
        this.#redrawWaiting();
        this.#waiting.clear();
        return module;
      },
      (cause: unknown) => {
        const isFirst = !this.#failure;
        this.#failure = { cause };
        this.#attempt = undefined;
        if (isFirst) console.warn('A part of agent-roundtable did not load.', cause);
        if (isFirst) this.#redrawWaiting();
        return undefined;
      },
    ));
  }

  async #keepTrying(): Promise<void> {
    for (let failures = 1; !(await this.load()) && failures < ATTEMPTS_FOR_A_VIEW; failures++)
      await waitAfter(failures);
    this.#waiting.clear();
  }

  /** Each apart, so that one which throws does not hold up the rest. */
  #redrawWaiting(): void {
    for (const redraw of this.#waiting) queueMicrotask(redraw);
  }
}
