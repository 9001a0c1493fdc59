/** A number is written as the language writes it, and a list of names with its commas. */
export type Value = string | number | readonly string[];

/** One wording for each plural category of the language, chosen by `{count}`. */
export type PluralForms = Partial<Record<Intl.LDMLPluralRule, string>> & { other: string };

/** What to show in place of each English text, such as `{ 'Skip {name}': 'Pass over {name}' }`. */
export type Strings = Readonly<Record<string, string | PluralForms>>;

/** Gives an English text in the reader's language. `values` fill its `{placeholders}`, in their English order. */
export interface Translate {
  (text: string, ...values: Value[]): string;
  (text: string | undefined): string | undefined;
  /** For `Intl`. Absent where the page names no language. */
  locale?: string;
}

export const PLACEHOLDER = /{\w+}/g;
const RIGHT_TO_LEFT = /[\u0590-\u08ff]/;

/** Keeps a name of another direction from reordering the words around it. */
export function isolate(text: string): string {
  return `\u2068${text}\u2069`;
}

/** Fills placeholders, and translates nothing. */
export function english(locale?: string): Translate {
  const write = (value: string | number): string =>
    RIGHT_TO_LEFT.test(value as string) ? isolate(value as string) : value.toLocaleString(locale);
  const translate = (text?: string, ...values: Value[]): string | undefined =>
    text?.replace(PLACEHOLDER, (placeholder) => [values.shift() ?? placeholder].flat().map(write).join(', '));
  return Object.assign(translate as Translate, { locale });
}

/** For an error or a notice, which is kept in English and translated where it is shown. */
export const fill = english();
