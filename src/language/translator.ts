import type { Problem } from '../core/index.js';
import { joinSentences, sentencesOf, sentenceSplitter } from './sentences.js';
import { isolate, PLACEHOLDER, type PluralForms, type Strings, type Translate, type Value } from './translate.js';

const RIGHT_TO_LEFT_SCRIPTS = ['Arab', 'Hebr', 'Thaa'];
const RIGHT_TO_LEFT_LETTER = /[\u0590-\u08ff]/;

type ValuesByName = Readonly<Record<string, Value | undefined>>;

/** `own` are the strings of the page and its extensions, which come before the shipped ones. */
export function createTranslator(locale?: Intl.Locale, shipped: Strings = {}, own: Strings = {}): Translate {
  const tag = locale?.toString();
  const wordings = new Map(Object.entries({ ...shipped, ...own }));
  const comma = String(wordings.get(', ') ?? ', ');
  // An empty widget in English needs none of the browser's locale data, which takes a fifth of its start to set up.
  const isEnglish = !tag || /^en(?:-[A-Z]{2})?$/.test(tag);
  const isRightToLeft = !isEnglish && RIGHT_TO_LEFT_SCRIPTS.includes(locale?.maximize().script ?? '');
  const findOwnSentences = sentenceSplitter(Object.keys(own));
  let plurals: Intl.PluralRules | undefined;

  function write(value: Value): string {
    if (typeof value === 'number')
      return isEnglish && /^\d{1,3}$/.test(`${value}`) ? `${value}` : value.toLocaleString(tag);
    if (Array.isArray(value)) return value.map(write).join(comma);
    const text = String(value);
    return text && (isRightToLeft || RIGHT_TO_LEFT_LETTER.test(text)) ? isolate(text) : text;
  }

  function fillIn(wording: string | PluralForms, values: ValuesByName): string {
    const form =
      typeof wording === 'string'
        ? wording
        : (wording[(plurals ??= new Intl.PluralRules(tag)).select(Number(values.count))] ?? wording.other);
    return form.replace(PLACEHOLDER, (placeholder) => write(values[placeholder.slice(1, -1)] ?? placeholder));
  }

  /** English in a right-to-left line would have its punctuation, and the names in it, at the wrong end. */
  function untranslated(text: string): string {
    return isRightToLeft && /[a-z]/i.test(text) ? isolate(text) : text;
  }

  function translate(text?: string, ...values: Value[]): string | undefined {
    if (!text) return text;
    const names = text.match(PLACEHOLDER) ?? [];
    const byName = Object.fromEntries(names.map((name, index) => [name.slice(1, -1), values[index]]));
    const wording = wordings.get(text);
    if (wording !== undefined) return fillIn(wording, byName);
    return untranslated(values.length ? fillIn(text, byName) : text);
  }

  function failure(text?: string, problem?: Problem): string | undefined {
    const wording = problem && wordings.get(problem.code);
    const translated = wording === undefined ? undefined : fillIn(wording, problem?.values ?? {});
    if (!text || (problem && Object.hasOwn(own, problem.code))) return translated ?? text;
    if (Object.hasOwn(own, text)) return translate(text);
    return withOwnSentences(text, translated) ?? translated ?? untranslated(text);
  }

  /** Nothing, if the page replaces no sentence of `text`. The others come from `translated`, where it has as many. */
  function withOwnSentences(text: string, translated?: string): string | undefined {
    const pieces = findOwnSentences(text);
    if (!pieces.some((piece) => piece.values)) return undefined;
    const others = sentencesOf(translated ?? '');
    const linesUp = !!translated && others.length === pieces.flatMap((piece) => sentencesOf(piece.text)).length;
    return joinSentences(
      pieces.map((piece) => {
        const counterpart = others.splice(0, sentencesOf(piece.text).length);
        if (piece.values) return translate(piece.text, ...piece.values) ?? '';
        return linesUp ? joinSentences(counterpart) : untranslated(piece.text);
      }),
    );
  }

  return Object.assign(translate, { failure, locale: tag }) as Translate;
}

/** Fills placeholders, and translates nothing. */
export const fill = createTranslator();
