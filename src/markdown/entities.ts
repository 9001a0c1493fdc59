import { characterEntitiesHtml4 } from 'character-entities-html4';

const REPLACEMENT_CHARACTER = 0xfffd;

const NAMED = new Map(Object.entries({ ...characterEntitiesHtml4, apos: "'" }));

export function decodeEntities(text: string): string {
  return text.replace(
    /&(#\d{1,7}|#x[\da-f]{1,6}|[a-z]\w{1,9});/gi,
    (entity, name: string) => characterOf(name) ?? entity,
  );
}

/** The character for what stands between `&` and `;`, such as `copy`, `#169` or `#xa9`. */
function characterOf(reference: string): string | undefined {
  if (!reference.startsWith('#')) return NAMED.get(reference);
  const code = Number(`0${reference.slice(1)}`);
  const isSurrogate = code >= 0xd800 && code <= 0xdfff;
  return String.fromCodePoint(code > 0 && code <= 0x10ffff && !isSurrogate ? code : REPLACEMENT_CHARACTER);
}
