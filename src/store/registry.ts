import { atom } from 'nanostores';

type Entries<Value> = readonly (readonly [name: string, value: Value])[];

/** Things by name, for the whole page. Of several with one name the latest counts, at the place of the first. */
export class Registry<Value> {
  readonly $values = atom<readonly Value[]>([]);
  readonly #additions = new Set<Entries<Value>>();
  #byName = new Map<string, Value>();

  constructor(builtIn: Entries<Value> = []) {
    this.add(builtIn);
  }

  get names(): string[] {
    return [...this.#byName.keys()];
  }

  find(name: string): Value | undefined {
    return this.#byName.get(name);
  }

  /** Returns the function that takes them away again, whatever has come or gone since. */
  add(entries: Entries<Value>): () => void {
    const addition = [...entries];
    this.#additions.add(addition);
    this.#settle();
    return () => void (this.#additions.delete(addition) && this.#settle());
  }

  #settle(): void {
    this.#byName = new Map([...this.#additions].flat());
    this.$values.set([...this.#byName.values()]);
  }
}
