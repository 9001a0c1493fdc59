import { problems } from './problems.js';

/** A module that is fetched at its first use. This is the one way in which code loads late. */
export class OnDemand<Module> {
  module?: Module;
  /** Whether the last attempt failed. `load` tries again. */
  failed = false;
  readonly #import: () => Promise<Module>;
  readonly #callers = new WeakSet<() => unknown>();
  #loading?: Promise<Module | undefined>;

  constructor(importModule: () => Promise<Module>) {
    this.#import = importModule;
  }

  get pending(): boolean {
    return !this.module && !this.failed;
  }

  /** The module, if it is here. If not, each `redraw` gets one attempt to fetch it, and is called when that ends. */
  need(redraw: () => unknown): Module | undefined {
    if (!this.module && !this.#callers.has(redraw)) {
      this.#callers.add(redraw);
      void this.load().then(redraw);
    }
    return this.module;
  }

  /** For work that cannot go on without the module. Rejects with `code-not-loaded`. */
  async require(): Promise<Module> {
    const module = await this.load();
    if (!module) throw problems.error('code-not-loaded');
    return module;
  }

  /** Never rejects. Callers go on in the order in which they asked, which separate `import()` calls do not promise. */
  load(): Promise<Module | undefined> {
    return (this.#loading ??= this.#import().then(
      (module) => (this.module = module),
      () => {
        this.failed = true;
        return (this.#loading = undefined);
      },
    ));
  }
}
