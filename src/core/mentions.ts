import { foldName, isSpacedLetter } from './names.js';
import type { Agent } from './types/index.js';

const CODE = /(```|~~~)[^]*?(?:\1|$)|`[^`\n]*`/g;

/** No name has these, and normalising them takes quadratic time. */
const withoutStackedMarks = (text: string): string => text.replace(/\p{M}{9,}/gu, ' ');
const isInWord = (character: string): boolean => character === '_' || isSpacedLetter(character);

export function withoutCode(text: string): string {
  return text.replace(CODE, ' ');
}

/**
 * The agents that `text` mentions with `@`, in order. The longest name wins; code, e-mail addresses and paths do not
 * count. With `followedBy`, only names that it matches after do.
 */
export function mentionedIds(text: string, agents: readonly Pick<Agent, 'id' | 'name'>[], followedBy = /^/): string[] {
  if (!/[@＠]/.test(text)) return [];
  const prose = foldName(withoutStackedMarks(withoutCode(text)));
  const names = agents.map(({ id, name }) => ({ id, name: foldName(name) }));
  names.sort((first, second) => second.name.length - first.name.length);

  const ids = new Set<string>();
  let readUpTo = 0;
  for (const { index } of prose.matchAll(/@/g)) {
    const before = prose.charAt(index - 1);
    const isInPath = before === '/' && !(ids.size > 0 && index === readUpTo + 1);
    if (index < readUpTo || isInPath || isInWord(before)) continue;
    const mentioned = names.find(({ name }) => {
      if (!prose.startsWith(name, index + 1)) return false;
      const after = prose.slice(index + 1 + name.length, index + 3 + name.length);
      const runsOn = isInWord(after.charAt(0)) && isInWord(name.slice(-1));
      return (
        !runsOn &&
        !/^[./][a-z]/.test(after) &&
        followedBy.test(prose.slice(index + 1 + name.length, index + 30 + name.length))
      );
    });
    if (!mentioned) continue;
    ids.add(mentioned.id);
    readUpTo = index + 1 + mentioned.name.length;
  }
  return [...ids];
}
