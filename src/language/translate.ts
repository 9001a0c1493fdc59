import type { Problem } from '../core/index.js';

/** A number is written as the language writes it, and a list of names with its commas. */
export type Value = string | number | readonly string[];

/** One wording for each plural category of the language, chosen by `{count}`. */
export type PluralForms = Partial<Record<Intl.LDMLPluralRule, string>> & { other: string };

/** What to show in place of each English text or problem code, such as `{ 'Skip {name}': 'Pass over {name}' }`. */
export type Strings = Readonly<Record<string, string | PluralForms>>;

/** Gives an English text in the reader's language. `values` fill its `{placeholders}`, in their English order. */
export interface Translate {
  (text: string, ...values: Value[]): string;
  (text: string | undefined): string | undefined;
  /** An error or a notice, by its problem's code. Without a translation for that, it is shown as `text` has it. */
  failure(text: string, problem?: Problem): string;
  failure(text: string | undefined, problem?: Problem): string | undefined;
  /** For `Intl`. Absent where the page names no language. */
  locale?: string;
}

/** The two English wordings of a text with a `{count}`. */
export interface Counted {
  one: string;
  other: string;
}

export const PLACEHOLDER = /{\w+}/g;

/** Keeps a name of another direction from reordering the words around it. */
export function isolate(text: string): string {
  return `\u2068${text}\u2069`;
}

export function plural({ one, other }: Counted, count: number): string {
  return count === 1 ? one : other;
}
