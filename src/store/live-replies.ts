import { atom, type WritableAtom } from 'nanostores';
import { findMessage, partsOf, type Growth, type Part, type State } from '../core/index.js';
import { contained } from './contained.js';

/** The replies in progress, each in an atom of its own so that a token touches nothing else. */
export class LiveReplies {
  /** Told of each token of this store's own replies. */
  readonly watchers = new Set<(messageId: string) => void>();

  /** A retry keeps its message's id, so each atom is tied to a turn as well. */
  readonly #replies = new Map<string, { turnId?: string; $parts: WritableAtom<readonly Part[]> }>();
  readonly #getState: () => State;
  #growth?: Growth;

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

  /** The token that listeners are being told of. */
  get growth(): Growth | undefined {
    return this.#growth;
  }

  /** One of this store's own replies has changed. */
  write(messageId: string, parts: readonly Part[], growth?: Growth): void {
    this.#growth = growth;
    contained(() => this.atomOf(messageId).set(parts));
    this.#growth = undefined;
    for (const watcher of this.watchers) watcher(messageId);
  }

  /** Lets go of the replies that have ended. */
  prune(): void {
    if (this.#replies.size === 0) return;
    const running = new Set(this.#getState().head.job?.turns.map(({ id }) => id));
    for (const [messageId, { turnId = '' }] of this.#replies) if (!running.has(turnId)) this.#replies.delete(messageId);
  }
}
