import { OnDemand } from '../loading/index.js';
import { checkStrings } from './check-strings.js';
import { registeredStringsFor } from './registered-strings.js';
import type { Strings, Translate } from './translate.js';
import { createTranslator } from './translator.js';

type LanguageFile = OnDemand<{ strings: Strings }>;

const LANGUAGE_FILES = new Map<string, LanguageFile>([
  ['ar', new OnDemand(() => import('./translations/ar/index.js'))],
  ['de', new OnDemand(() => import('./translations/de/index.js'))],
  ['ja', new OnDemand(() => import('./translations/ja/index.js'))],
]);

/** By content, since a framework may pass an equal `strings` at each render, and a new translator redraws the thread. */
const translators = new Map<string, Translate>();

/** The shipped translation for `lang`, if there is one. */
export function languageFileFor(lang: string): LanguageFile | undefined {
  return LANGUAGE_FILES.get(localeOf(lang)?.language ?? '');
}

/**
 * Translates into the language that `lang` names, with the extensions' strings on top, and the page's on top of those.
 * Until its file has loaded, a shipped language counts as one that has none.
 */
export function translatorFor(lang: string, pageStrings?: Strings | null): Translate {
  const locale = localeOf(lang);
  const shipped = languageFileFor(lang)?.module?.strings;
  const own = { ...registeredStringsFor(locale), ...checkStrings(pageStrings) };
  const key = JSON.stringify([locale?.toString(), !!shipped, own]);
  const translator = translators.get(key) ?? createTranslator(locale, shipped, own);
  translators.set(key, translator);
  return translator;
}

/** Nothing, if `lang` is empty or no language tag. Servers often write `de_DE`. */
function localeOf(lang: string): Intl.Locale | undefined {
  if (!lang) return undefined;
  try {
    return new Intl.Locale(lang.trim().replaceAll('_', '-'));
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}
