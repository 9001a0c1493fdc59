import { foldName, MAX_NAME_LENGTH, mentionedIds, type Agent } from '../../../core/index.js';

/** A mention that is being typed. */
export interface OpenMention {
  /** Where its `@` is. */
  start: number;
  agents: readonly Agent[];
  /** Whether what was typed is already a whole name. */
  isWhole: boolean;
}

/** Completion ignores accents, so that a name can be found from a keyboard that lacks them. */
function loosely(text: string): string {
  return foldName(text)
    .normalize('NFD')
    .replace(/[\u0300-\u036f]/g, '');
}

/** The agents that could complete the end of `before`, which is the text up to the caret. Best first. */
export function openMention(before: string, roster: readonly Agent[]): OpenMention | undefined {
  const start = Math.max(before.lastIndexOf('@'), before.lastIndexOf('＠'));
  const typed = before.slice(start + 1);
  if (start < 0 || typed.length > MAX_NAME_LENGTH || /^\s|\n/.test(typed)) return undefined;
  // The store decides where a mention may stand, so that nothing is offered in an address or in code.
  const stand = { id: 'any', name: '\ue000' };
  if (!mentionedIds(`${before.slice(0, start)}@${stand.name}`, [stand]).length) return undefined;

  const query = loosely(typed);
  const whole = roster.filter(({ name }) => foldName(name) === foldName(typed.trimEnd()));
  const starting = roster.filter(({ name }) => loosely(name).startsWith(query));
  const containing = roster.filter(({ name }) => loosely(name).includes(` ${query}`));
  if (!starting.length && !containing.length) return undefined;
  return { start, agents: [...new Set([...whole, ...starting, ...containing])], isWhole: whole.length > 0 };
}
