import { isPublic } from './actor.js';
import type { Message } from './types/index.js';

const COMPARED_REPLIES = 8;
const COMPARED_LENGTH = 2000;

/** The words, and the single characters of scripts that have no spaces between words. */
function unitsOf(text: string): string[] {
  return (
    text.match(
      /[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Thai}\p{sc=Laoo}\p{sc=Khmr}\p{sc=Mymr}\p{So}]|(?:(?![\p{sc=Han}\p{sc=Hira}\p{sc=Kana}])[\p{L}\p{N}\p{M}])+/gu,
    ) ?? [text]
  );
}

/** Every run of three units. Two texts on one subject share many words, but few of these. */
function phrasesOf(text: string): Set<string> {
  const units = unitsOf(text.slice(0, COMPARED_LENGTH).normalize('NFKC').toLowerCase());
  const phrases = new Set<string>();
  for (let start = 0; start < Math.max(1, units.length - 2); start++)
    phrases.add(`${units[start]} ${units[start + 1]} ${units[start + 2]}`);
  return phrases;
}

const phrasesByMessage = new WeakMap<Message, Set<string>>();

/** From 0 to 1: the share of `text` that the latest public replies in `thread` had said. Undefined if there are none. */
export function repetitionOf(text: string, thread: readonly Message[]): number | undefined {
  const replies = thread
    .slice(-5 * COMPARED_REPLIES)
    .filter((message) => message.role === 'agent' && message.status === 'complete' && isPublic(message));
  // The window only moves forward, so phrases that have left it need not be kept.
  for (const old of replies.slice(0, -COMPARED_REPLIES)) phrasesByMessage.delete(old);
  const earlier = replies.slice(-COMPARED_REPLIES).map((reply) => {
    const phrases = phrasesByMessage.get(reply) ?? phrasesOf(reply.text);
    phrasesByMessage.set(reply, phrases);
    return phrases;
  });
  if (earlier.length === 0) return undefined;
  const phrases = [...phrasesOf(text)];
  const repeated = phrases.filter((phrase) => earlier.some((said) => said.has(phrase)));
  return Math.round((100 * repeated.length) / phrases.length) / 100;
}

/** The `repetition` of the latest replies, oldest first. */
export function latestRepetition(thread: readonly Message[], count: number): number[] {
  return thread
    .slice(-5 * count)
    .flatMap(({ repetition }) => repetition ?? [])
    .slice(-count);
}
