import type { Message } from '../../../core/index.js';

/** The depth after the last of `messages`. Those that are deleted or not loaded count too. */
export function branchLength(messages: readonly Message[], earlier = 0): number {
  return (messages.at(-1)?.depth ?? earlier - 1) + 1;
}
