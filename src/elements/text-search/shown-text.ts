import type { Message } from '../../core/index.js';
import { decodeEntities } from '../../markdown/index.js';

const FENCE = /^[ >]*(?<fence>`{3,}|~{3,})[^`\n]*$(?<block>[^]*?)(?:^[ >]*\k<fence>|(?![^]))/;
const CODE_SPAN = /(?<!`)(?<ticks>`{1,2})(?<span>[^`\n]+)\k<ticks>/;
const ESCAPE = /\\(?<escaped>[!-/:-@[-`{-~])/;
const ENTITY = /(?<entity>&#?\w{1,10};)/;
const LINK = /!?\[(?<label>[^[\]\n]*)\]\([^()\s]*(?: "[^"\n]*")?\)/;
const MARKUP = new RegExp([FENCE, CODE_SPAN, ESCAPE, ENTITY, LINK].map(({ source }) => source).join('|'), 'gm');

/** Much cheaper than parsing, which a search would have to do for every message. Emphasis is left for `Query` to skip. */
function withoutMarkup(markdown: string): string {
  return markdown.replace(MARKUP, (...rest) => {
    const { block, span, escaped, entity, label } = rest.at(-1) as Partial<Record<string, string>>;
    if (entity) return decodeEntities(entity);
    return block ?? span ?? escaped ?? withoutMarkup(label ?? '');
  });
}

/** A message's words as the thread shows them. */
export function shownTextOf({ role, text, deleted }: Pick<Message, 'role' | 'text' | 'deleted'>): string {
  if (deleted) return '';
  return role === 'user' ? text : withoutMarkup(text);
}
