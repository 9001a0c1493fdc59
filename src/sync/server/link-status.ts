import type { Failure } from '../../core/index.js';
import { contained, type Conversation, type LinkState } from '../../store/index.js';
import type { Outbox } from './outbox.js';

/** Shows how a store stands with its server: in `$link`, in `$save` and in notices. */
export class LinkStatus {
  /** Why the stream cannot be opened for now. */
  failure?: Failure;
  readonly #conversation: Conversation;
  readonly #outbox: Outbox;
  #refusal?: Failure;

  constructor(conversation: Conversation, outbox: Outbox) {
    this.#conversation = conversation;
    this.#outbox = outbox;
  }

  showLink(state: LinkState): void {
    contained(() => this.#conversation.$link.set(state));
  }

  /** Why this person may not read the conversation, or nothing once they may. */
  showRefusal(refusal: Failure | undefined): void {
    const { notices } = this.#conversation;
    const shown = this.#refusal?.error;
    this.#refusal = refusal;
    if (refusal?.error === shown) return;
    if (refusal) notices.report('fault', refusal);
    else notices.dismiss('fault', shown);
  }

  showSaveState(): void {
    const conversation = this.#conversation;
    const failure = this.failure ?? this.#outbox.failure;
    const wasFailing = conversation.$save.get() === 'unsaved';
    // A server that has not answered holds nothing of this person's, although nothing waits for it either.
    const atRest = conversation.$link.get() === 'connected' ? 'saved' : 'off';
    conversation.showSaveState(failure ? 'unsaved' : this.#outbox.isEmpty ? atRest : 'saving');
    if (failure && !wasFailing) conversation.notices.report('unsaved', failure);
    if (!failure && wasFailing) conversation.notices.dismiss('unsaved');
  }
}
