import type { Message } from './types/index.js';

/** Messages by depth. Most depths have a single one; the rest also have those of other branches. */
export type Levels = (Message | Message[])[];

/** Puts each message at its depth, in place of the one with its id. */
export function fileByDepth(levels: Levels, messages: readonly Message[]): void {
  for (const message of messages) {
    const level = levels[message.depth];
    const others = level && [level].flat().filter(({ id }) => id !== message.id);
    levels[message.depth] = others?.length ? [...others, message] : message;
  }
}
