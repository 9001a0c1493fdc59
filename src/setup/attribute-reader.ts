import { fitsField, wantedFor, type Field } from '../core/index.js';

/** An attribute's value, or what a framework set in its place. */
export type Typed = string | number | null | undefined;

export function text(value: Typed): string | undefined {
  return String(value ?? '').trim() || undefined;
}

export function attributeOf(property: string): string {
  return property.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
}

/** Parted by bars or line breaks, or else by commas, or else by spaces. */
function wordsIn(typed: string): string[] {
  const separator = [/[|\n]/, /[,，、،]/].find((pattern) => pattern.test(typed)) ?? /\s/;
  return typed.split(separator).flatMap((word) => text(word) ?? []);
}

const lettersOf = (name: string): string => name.toLowerCase().replace(/[\s_-]/g, '');

/** Reads values as people type them. A wrong one reads as absent, and is named in `problems`. */
export class AttributeReader {
  readonly problems: string[] = [];

  /** The value of a setting or of an agent's field, from its attribute's text or from its property. */
  field(name: string, field: Field, value: unknown): unknown {
    if (value === undefined || value === null) return undefined;
    const attribute = attributeOf(name);
    if (typeof value === 'string' || typeof value === 'number') return this.#fromText(attribute, field, String(value));
    if (fitsField(field, value)) return value;
    this.problems.push(`${name} must be ${wantedFor(field)}.`);
    return undefined;
  }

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

  #fromText(attribute: string, field: Field, typed: string): unknown {
    if (field.choices) return this.choice(attribute, typed, field.choices);
    switch (field.type) {
      case 'text':
      case 'any':
        return text(typed);
      case 'count':
        return this.count(attribute, typed);
      case 'amount':
        return this.decimal(attribute, typed);
      case 'flag': {
        const choice = this.choice(attribute, text(typed) ?? 'true', ['true', 'false']);
        return choice && choice === 'true';
      }
      case 'words':
        return typed.trim().startsWith('[') ? this.#json(attribute, field, typed) : wordsIn(typed.trim());
      case 'object':
      case 'list':
        return text(typed) && this.#json(attribute, field, typed);
    }
  }

  /** The problem does not quote the text, which may hold a key. */
  #json(attribute: string, field: Field, typed: string): unknown {
    try {
      const value: unknown = JSON.parse(typed);
      if (fitsField(field, value)) return value;
    } catch (error) {
      if (!(error instanceof SyntaxError)) throw error;
    }
    this.problems.push(`The attribute ${attribute} must be ${wantedFor(field)}, written as JSON.`);
    return undefined;
  }

  #matching(attribute: string, value: Typed, pattern: RegExp, wanted: string): string | undefined {
    const typed = text(value);
    if (!typed || pattern.test(typed)) return typed;
    this.problems.push(`${attribute}="${typed}" must be ${wanted}.`);
    return undefined;
  }
}
