import type { Links, Tokens } from 'marked';

/** A text's link definitions and footnotes, and what its drawn parts have assumed of them. */
export class Definitions {
  /** For marked, which looks labels up in it. */
  readonly links: Links = new Proxy(
    {},
    {
      get: (_, label: string) => this.#lookUp(label),
      getOwnPropertyDescriptor: (_, label: string) => this.#lookUp(label) && { configurable: true },
    },
  );
  readonly #known = new Map<string, Tokens.Def>();
  /** The labels that were asked for, each with the source of the definition that it got. */
  readonly #answers = new Map<string, string | undefined>();

  /** The first definition of a label wins, but its title may arrive a line later. */
  readonly add = (found: Tokens.Def): void => {
    const known = this.#known.get(found.tag);
    if (!known || (!known.title && found.raw.startsWith(`${known.raw}\n`))) this.#known.set(found.tag, found);
  };

  clear(): void {
    this.#known.clear();
  }

  /** Whether a label would now get another answer than it did. Each change is told once. */
  takeChange(): boolean {
    for (const [label, answer] of this.#answers) {
      if (this.#known.get(label)?.raw === answer) continue;
      this.#answers.clear();
      return true;
    }
    return false;
  }

  #lookUp(label: string): Tokens.Def | undefined {
    const definition = this.#known.get(label);
    this.#answers.set(label, definition?.raw);
    return definition;
  }
}
