import { isTextual } from './parts.js';
import type { Signal } from './storage.js';
import type { Part } from './types/index.js';

export type ReplyDelta = Omit<Extract<Signal, { type: 'reply' }>, 'type' | 'messageId'>;

/** A step in which a reply's parts changed only by `text`, at the end of one of them. */
export interface Growth {
  from: readonly Part[];
  to: readonly Part[];
  text: string;
}

/**
 * What a receiver that has `sent` needs in order to have `parts`. Where `latest` is that very step, the text is not read:
 * reading a string that has just been joined copies all of it.
 */
export function deltaBetween(sent: readonly Part[], parts: readonly Part[], latest?: Growth): ReplyDelta {
  const differs = parts.findIndex((part, index) => part !== sent[index]);
  const index = differs < 0 ? parts.length : differs;
  const [before, after] = [sent[index], parts[index]];
  const rest = parts.slice(index);
  if (!isTextual(before) || !isTextual(after)) return { index, offset: 0, parts: rest };
  const text = latest?.from === sent && latest.to === parts ? latest.text : textAdded(before.text, after.text);
  if (text === undefined) return { index, offset: 0, parts: rest };
  return { index, offset: before.text.length, parts: rest.with(0, { ...after, text }) };
}

/** `startsWith` goes character by character, which for a long reply costs more than all the rest. */
function textAdded(before: string, after: string): string | undefined {
  return after.slice(0, before.length) === before ? after.slice(before.length) : undefined;
}

/** The parts after a delta, or nothing if an earlier one was missed. */
export function applyDelta(known: readonly Part[], { index, offset, parts }: ReplyDelta): Part[] | undefined {
  const [before, [first, ...rest]] = [known[index], parts];
  if (known.length < index) return undefined;
  if (offset === 0) return [...known.slice(0, index), ...parts];
  if (!isTextual(before) || !isTextual(first) || before.text.length < offset) return undefined;
  return [...known.slice(0, index), { ...first, text: before.text.slice(0, offset) + first.text }, ...rest];
}
