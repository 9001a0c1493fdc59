import { branchLength } from '../../../elements/index.js';
import { shownTextOf, type Query } from '../../../elements/text-search/index.js';
import { sleep } from '../../../http/index.js';
import type { ConversationStore } from '../../../store/index.js';

/** How many messages are loaded, or looked through, in one task. */
const SLICE = 1000;

/** The match with this `index` among those of the message at `depth`. */
export interface Match {
  depth: number;
  index: number;
}

/** The matches in the whole thread, last first, a slice of the thread at a time. */
export async function* findMatches(store: ConversationStore, query: Query): AsyncGenerator<Match[]> {
  for (let end = branchLength(store.$messages.get(), store.$earlier.get()); end > 0; await sleep(0)) {
    if (store.$earlier.get() >= end) await store.loadEarlier(SLICE);
    const start = Math.max(store.$earlier.get(), end - SLICE);
    if (start >= end) return;
    // By depth, since a deleted message leaves a gap.
    yield store.$messages
      .get()
      .filter(({ depth }) => depth >= start && depth < end)
      .flatMap((message) =>
        Array.from({ length: query.countIn(shownTextOf(message)) }, (_, index) => ({ depth: message.depth, index })),
      )
      .reverse();
    end = start;
  }
}
