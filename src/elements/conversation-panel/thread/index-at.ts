import type { Message } from '../../../core/index.js';

/** The index of the first message at or past `depth`. */
export function indexAt(messages: readonly Message[], depth: number): number {
  let low = 0;
  let high = messages.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((messages[middle] as Message).depth < depth) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The message as it is now, if it is still among `messages`. */
export function findAgain(messages: readonly Message[], { id, depth }: Message): Message | undefined {
  const found = messages[indexAt(messages, depth)];
  return found?.id === id ? found : undefined;
}
