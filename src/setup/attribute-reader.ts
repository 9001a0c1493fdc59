/** An attribute's value, or what a framework set in its place. */
export type Typed = string | number | null | undefined;

export function text(value: Typed): string | undefined {
  return String(value ?? '').trim() || undefined;
}

const lettersOf = (name: string): string => name.toLowerCase().replace(/[\s_-]/g, '');

/** Reads values as people type them. A wrong one reads as absent, and is named in `problems`. */
export class AttributeReader {
  readonly problems: string[] = [];

  /** `Round Robin` and `round_robin` both choose `round-robin`. */
  choice<Name extends string>(attribute: string, value: Typed, names: readonly Name[]): Name | undefined {
    const typed = text(value);
    if (!typed) return undefined;
    const name = names.find((name) => name === typed) ?? names.find((name) => lettersOf(name) === lettersOf(typed));
    if (!name) this.problems.push(`Unknown ${attribute} "${typed}". Use one of: ${names.join(', ')}.`);
    return name;
  }

  /** A number from 0 up, with a decimal point or comma. */
  decimal(attribute: string, value: Typed): number | undefined {
    const typed = this.#matching(attribute, value, /^\d*[.,]?\d+$/, 'a number from 0 up, such as 0.7');
    return typed ? Number(typed.replace(',', '.')) : undefined;
  }

  /** A whole number from 1 up, with or without separators between thousands. */
  count(attribute: string, value: Typed): number | undefined {
    const typed = this.#matching(attribute, value, /^[1-9]\d*([\s,._]\d{3})*$/, 'a whole number, such as 500');
    return typed ? Number(typed.replace(/\D/g, '')) : undefined;
  }

  #matching(attribute: string, value: Typed, pattern: RegExp, wanted: string): string | undefined {
    const typed = text(value);
    if (!typed || pattern.test(typed)) return typed;
    this.problems.push(`${attribute}="${typed}" must be ${wanted}.`);
    return undefined;
  }
}
