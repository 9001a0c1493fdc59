import { checkStrings } from './check-strings.js';
import { sentenceSplitter } from './sentences.js';
import { english, isolate, PLACEHOLDER, type Strings, type Translate, type Value } from './translate.js';

const TRANSLATIONS = new Map<string, () => Promise<{ strings: Strings }>>([
  ['ar', () => import('./translations/ar.js')],
  ['de', () => import('./translations/de.js')],
  ['ja', () => import('./translations/ja.js')],
]);
const RIGHT_TO_LEFT_SCRIPTS = ['Arab', 'Hebr', 'Thaa'];

/** By content, since a framework may pass an equal `strings` at each render, and a new translator redraws the thread. */
const translators = new Map<string, Promise<Translate>>();

/** Translates into the shipped language that `lang` names, with the page's own strings on top. */
export function translatorFor(lang: string, own?: Strings | null): Promise<Translate> {
  const locale = localeOf(lang);
  const usable = checkStrings(own);
  const key = JSON.stringify([locale?.toString(), usable]);
  const translator =
    translators.get(key) ??
    shippedStrings(locale).then((shipped) => createTranslator(locale, { ...shipped, ...usable }));
  translators.set(key, translator);
  return translator;
}

/** Without its file a language stays English, but for the page's own strings. */
async function shippedStrings(locale?: Intl.Locale): Promise<Strings | undefined> {
  const file = await TRANSLATIONS.get(locale?.language ?? '')?.().catch(() => undefined);
  return file?.strings;
}

/** Nothing, if `lang` is empty or no language tag. Servers often write `de_DE`. */
function localeOf(lang: string): Intl.Locale | undefined {
  try {
    return new Intl.Locale(lang.trim().replaceAll('_', '-'));
  } catch {
    return undefined;
  }
}

function createTranslator(locale: Intl.Locale | undefined, strings: Strings): Translate {
  const fill = english(locale?.toString());
  const wordings = new Map(Object.entries(strings));
  const plurals = new Intl.PluralRules(fill.locale);
  const comma = String(wordings.get(', ') ?? ', ');
  const isRightToLeft = RIGHT_TO_LEFT_SCRIPTS.includes(locale?.maximize().script ?? '');
  const splitSentences = sentenceSplitter(wordings.keys());

  function write(value: Value): string {
    if (typeof value === 'object') return value.map(write).join(comma);
    return isRightToLeft && typeof value === 'string' && value ? isolate(value) : fill('{value}', value);
  }

  /** English in a right-to-left line would have its punctuation, and the names in it, at the wrong end. */
  function untranslated(text: string): string {
    return isRightToLeft && /[a-z]/i.test(text) ? isolate(text) : text;
  }

  function fillTemplate(text: string, values: Value[]): string {
    const byName = new Map(text.match(PLACEHOLDER)?.map((name, index) => [name, values[index] ?? name]));
    const forms = wordings.get(text) ?? text;
    const wording =
      typeof forms === 'string' ? forms : (forms[plurals.select(Number(byName.get('{count}')))] ?? forms.other);
    const filled = wording.replace(PLACEHOLDER, (name) => write(byName.get(name) ?? name));
    return wordings.has(text) ? filled : untranslated(filled);
  }

  function translate(text?: string, ...values: Value[]): string | undefined {
    if (!text) return text;
    if (values.length || wordings.has(text)) return fillTemplate(text, values);
    return (
      splitSentences(text)
        .map((piece) => (piece.values ? fillTemplate(piece.text, piece.values) : untranslated(piece.text)))
        // A Japanese full stop brings its own space.
        .reduce((shown, next) => `${shown}${shown.endsWith('。') ? '' : ' '}${next}`)
    );
  }

  return Object.assign(translate as Translate, { locale: fill.locale });
}
