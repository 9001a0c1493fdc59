import type { Message } from '../../../core/index.js';
import type { ConversationStore } from '../../../store/index.js';

/** How many messages are loaded, or looked through, in one task. */
const SLICE = 1000;

const nextTask = (): Promise<void> => new Promise((resolve) => setTimeout(resolve));

/** Matches the words in any letter case, also across line breaks and the Markdown markers that the reader never sees. */
export function patternFor(query: string): RegExp {
  const words = query.trim().split(/\s+/);
  return new RegExp(words.map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')).join('[\\s*_`~]+'), 'iu');
}

/** The messages of the whole thread that match, newest first, a slice of the thread at a time. */
export async function* findMessages(store: ConversationStore, pattern: RegExp): AsyncGenerator<Message[]> {
  for (let end = store.$earlier.get() + store.$messages.get().length; end > 0; await nextTask()) {
    if (store.$earlier.get() >= end) await store.loadEarlier(SLICE);
    const earlier = store.$earlier.get();
    const start = Math.max(earlier, end - SLICE);
    if (start >= end) return;
    const slice = store.$messages.get().slice(start - earlier, end - earlier);
    yield slice.filter(({ text, deleted }) => !deleted && pattern.test(text)).reverse();
    end = start;
  }
}

/** The first match in the text under `element`, which may span several nodes. */
export function rangeOfMatch(element: Element, pattern: RegExp): Range | undefined {
  const match = pattern.exec(element.textContent);
  if (!match) return undefined;
  const range = new Range();
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  let start = match.index;
  let end = start + match[0].length;
  while (end > 0 && walker.nextNode()) {
    const node = walker.currentNode as Text;
    if (start >= 0 && start < node.length) range.setStart(node, start);
    if (end <= node.length) range.setEnd(node, end);
    start -= node.length;
    end -= node.length;
  }
  return range;
}
