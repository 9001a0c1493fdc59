import { atom, type WritableAtom } from 'nanostores';
import { findMessage, partsOf, type Part, type State } from '../core/index.js';

/** The replies in progress, each in an atom of its own so that a token touches nothing else. */
export class LiveReplies {
  /** Told of each token of this store's own replies. */
  readonly watchers = new Set<(messageId: string) => void>();

  /** A retry keeps its message's id, so each atom is tied to a turn as well. */
  readonly #replies = new Map<string, { turnId?: string; $parts: WritableAtom<readonly Part[]> }>();
  readonly #getState: () => State;

  constructor(getState: () => State) {
    this.#getState = getState;
  }

  atomOf(messageId: string): WritableAtom<readonly Part[]> {
    const known = this.#replies.get(messageId);
    if (known) return known.$parts;
    const message = findMessage(this.#getState(), messageId);
    const $parts = atom(message ? partsOf(message) : []);
    if (message?.status === 'streaming') this.#replies.set(messageId, { turnId: message.turnId, $parts });
    return $parts;
  }

  /** One of this store's own replies has grown. */
  noteGrowth(messageId: string): void {
    for (const watcher of this.watchers) watcher(messageId);
  }

  /** Lets go of the replies that have ended. */
  prune(): void {
    if (this.#replies.size === 0) return;
    const running = new Set(this.#getState().head.job?.turns.map(({ id }) => id));
    for (const [messageId, { turnId = '' }] of this.#replies) if (!running.has(turnId)) this.#replies.delete(messageId);
  }
}
