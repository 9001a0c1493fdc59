import { characterEntitiesHtml4 } from 'character-entities-html4';
import type { Message } from '../../core/index.js';

const FENCE = /^[ >]*(?<fence>`{3,}|~{3,})[^`\n]*$(?<block>[^]*?)(?:^[ >]*\k<fence>|(?![^]))/;
const CODE_SPAN = /(?<!`)(?<ticks>`{1,2})(?<span>[^`\n]+)\k<ticks>/;
const ESCAPE = /\\(?<escaped>[!-/:-@[-`{-~])/;
const ENTITY = /&(?:(?<name>[a-zA-Z\d]{2,8})|#(?<number>\d{1,6}|x[\da-fA-F]{1,5}));/;
const LINK = /!?\[(?<label>[^[\]\n]*)\]\([^()\s]*(?: "[^"\n]*")?\)/;
const MARKUP = new RegExp([FENCE, CODE_SPAN, ESCAPE, ENTITY, LINK].map(({ source }) => source).join('|'), 'gm');

/** Much cheaper than parsing, which a search would have to do for every message. Emphasis is left for `Query` to skip. */
function withoutMarkup(markdown: string): string {
  return markdown.replace(MARKUP, (source, ...rest) => {
    const { block, span, escaped, name, number, label } = rest.at(-1) as Partial<Record<string, string>>;
    if (name) return Object.hasOwn(characterEntitiesHtml4, name) ? (characterEntitiesHtml4[name] as string) : source;
    if (number) return String.fromCodePoint(Number(`0${number}`));
    return block ?? span ?? escaped ?? withoutMarkup(label ?? '');
  });
}

/** A message's words as the thread shows them. */
export function shownTextOf({ role, text, deleted }: Pick<Message, 'role' | 'text' | 'deleted'>): string {
  if (deleted) return '';
  return role === 'user' ? text : withoutMarkup(text);
}
