import type { Rights } from '../../core/index.js';
import { freeIfIdle, whenPersonLeaves } from '../../setup/index.js';
import type { ConversationStore } from '../../store/index.js';
import { ApprovalWatch } from '../shared/approval-watch.js';

export type Activity = 'replying' | 'asking';

interface Listener {
  onChange(): void;
  onSaved(): void;
  /** The person of the store on screen is no longer here. */
  onPersonLeft(): void;
}

/** The store on screen, and those that have left the screen and are still at work. */
export class OpenStores {
  current?: ConversationStore;
  #rightsBefore?: Rights;
  readonly #key?: string;
  readonly #listener: Listener;
  readonly #followed = new Map<ConversationStore, { approvals: ApprovalWatch; unfollow(): void }>();

  /** With a `key`, the stores are the page's own for that `persist`, and are freed when they are idle and off screen. */
  constructor(key: string | undefined, listener: Listener) {
    this.#key = key;
    this.#listener = listener;
  }

  get all(): ConversationStore[] {
    return [...this.#followed.keys()];
  }

  /** What a server allows in the conversation on screen, or while that connects, in the one before. */
  get rights(): Rights | undefined {
    return this.current?.$settings.get().rights ?? this.#rightsBefore;
  }

  find(id: string): ConversationStore | undefined {
    return this.all.findLast((store) => store.id === id);
  }

  activityOf(store: ConversationStore): Activity | undefined {
    if (this.#followed.get(store)?.approvals.isAsking) return 'asking';
    return store.$floor.get().busy ? 'replying' : undefined;
  }

  show(store: ConversationStore): void {
    if (store === this.current) return;
    this.#rightsBefore = this.rights;
    this.current = store;
    if (!this.#followed.has(store)) this.#follow(store);
    this.#freeSoon();
  }

  close(): void {
    for (const { unfollow } of this.#followed.values()) unfollow();
    this.#followed.clear();
  }

  #follow(store: ConversationStore): void {
    const { onChange, onSaved, onPersonLeft } = this.#listener;
    const handleChange = (): void => {
      if (store.$save.get() === 'saved') onSaved();
      this.#freeSoon();
      onChange();
    };
    const handleLeaving = (): void => {
      if (store !== this.current) return;
      this.#freeSoon();
      onPersonLeft();
    };
    const atoms = [store.$title, store.$floor, store.$save, store.$waiting, store.$handovers, store.$refusals];
    const stops = [...atoms.map(($atom) => $atom.listen(handleChange)), whenPersonLeaves(store, handleLeaving)];
    const approvals = new ApprovalWatch(store, onChange);
    this.#followed.set(store, { approvals, unfollow: () => [...stops, approvals.release].forEach((stop) => stop()) });
  }

  /** Waits for the elements to let go of the store that they showed. */
  #freeSoon(): void {
    setTimeout(() => {
      for (const [store, { unfollow }] of this.#followed) {
        if (store === this.current) continue;
        if (this.#key === undefined ? store.$floor.get().busy : !freeIfIdle(this.#key, store)) continue;
        unfollow();
        this.#followed.delete(store);
      }
    });
  }
}
