import { PLACEHOLDER, type Strings } from './translate.js';

/** A problem's code does not show which values it has. */
const CODE = /^[a-z][a-z\d]*(-[a-z\d]+)+$/;

/** The page's strings that can be used. The console gets what is wrong with each other one. */
export function checkStrings(strings: unknown): Strings {
  if (strings === undefined || strings === null) return {};
  if (typeof strings !== 'object' || Array.isArray(strings)) {
    console.error('"strings" must be an object that maps each English text to its replacement.');
    return {};
  }
  const usable = Object.entries(strings).filter(([text, wording]) => {
    const mistake = mistakeIn(text, wording);
    if (mistake) console.error(`The replacement for "${text}" is not used: ${mistake}.`);
    return !mistake;
  });
  return Object.fromEntries(usable);
}

function mistakeIn(text: string, wording: unknown): string | undefined {
  const forms: unknown[] = wording instanceof Object && 'other' in wording ? Object.values(wording) : [wording];
  if (!forms.every((form) => typeof form === 'string')) return 'it must be a string, or plural forms with "other"';
  if (CODE.test(text)) return undefined;
  const unknown = forms.flatMap((form) => form.match(PLACEHOLDER) ?? []).find((name) => !text.includes(name));
  return unknown && `the English text has no ${unknown}`;
}
