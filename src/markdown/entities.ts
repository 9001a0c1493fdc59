import { characterEntitiesHtml4 } from 'character-entities-html4';

const REPLACEMENT_CHARACTER = 0xfffd;

/** The character for what stands between `&` and `;`, such as `copy`, `#169` or `#xa9`. */
export function characterOf(reference: string): string | undefined {
  if (!reference.startsWith('#')) return characterEntitiesHtml4[reference];
  const code = Number(`0${reference.slice(1)}`);
  const isSurrogate = code >= 0xd800 && code <= 0xdfff;
  return String.fromCodePoint(code > 0 && code <= 0x10ffff && !isSurrogate ? code : REPLACEMENT_CHARACTER);
}
