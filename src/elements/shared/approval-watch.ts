import type { Part } from '../../core/index.js';
import type { ConversationStore } from '../../store/index.js';

/** A form without an id is another person's to answer. */
export function asksForApproval(parts: readonly Part[]): boolean {
  return parts.some((part) => part.type === 'tool' && part.state === 'approval' && (!part.form || !!part.form.id));
}

/** Follows whether a reply in progress waits for the person. It leaves `$messages` unlistened, as a hidden store's is. */
export class ApprovalWatch {
  isAsking = false;
  readonly #store: ConversationStore;
  readonly #onChange: () => void;
  readonly #unlistenFloor: () => void;
  #unlistenReplies: (() => void)[] = [];

  constructor(store: ConversationStore, onChange: () => void) {
    this.#store = store;
    this.#onChange = onChange;
    this.#unlistenFloor = store.$floor.subscribe(() => this.#followReplies());
  }

  readonly release = (): void => {
    this.#unlistenFloor();
    for (const unlisten of this.#unlistenReplies) unlisten();
  };

  #followReplies(): void {
    const store = this.#store;
    const replies = store.$messages
      .get()
      .flatMap(({ id, status }) => (status === 'streaming' ? store.liveParts(id) : []));
    const look = (): void => {
      const wasAsking = this.isAsking;
      this.isAsking = replies.some(($parts) => asksForApproval($parts.get()));
      if (this.isAsking !== wasAsking) this.#onChange();
    };
    for (const unlisten of this.#unlistenReplies) unlisten();
    this.#unlistenReplies = replies.map(($parts) => $parts.listen(look));
    look();
  }
}
