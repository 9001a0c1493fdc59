import { isTextual } from './parts.js';
import type { Signal } from './storage.js';
import type { Part } from './types/index.js';

export type ReplyDelta = Omit<Extract<Signal, { type: 'reply' }>, 'type' | 'messageId'>;

/** What a receiver that has `sent` needs in order to have `parts`. */
export function deltaBetween(sent: readonly Part[], parts: readonly Part[]): ReplyDelta {
  const differs = parts.findIndex((part, index) => part !== sent[index]);
  const index = differs < 0 ? parts.length : differs;
  const [before, after] = [sent[index], parts[index]];
  const rest = parts.slice(index);
  // `startsWith` goes character by character, which for each token of a long reply costs more than all the rest.
  if (!isTextual(before) || !isTextual(after) || after.text.slice(0, before.text.length) !== before.text)
    return { index, offset: 0, parts: rest };
  const offset = before.text.length;
  return { index, offset, parts: rest.with(0, { ...after, text: after.text.slice(offset) }) };
}

/** The parts after a delta, or nothing if an earlier one was missed. */
export function applyDelta(known: readonly Part[], { index, offset, parts }: ReplyDelta): Part[] | undefined {
  const [before, [first, ...rest]] = [known[index], parts];
  if (known.length < index) return undefined;
  if (offset === 0) return [...known.slice(0, index), ...parts];
  if (!isTextual(before) || !isTextual(first) || before.text.length < offset) return undefined;
  return [...known.slice(0, index), { ...first, text: before.text.slice(0, offset) + first.text }, ...rest];
}
