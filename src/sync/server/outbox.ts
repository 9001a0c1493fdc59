import type { Change } from '../../core/index.js';
import type { PostedChange } from '../../protocol/index.js';
import type { UnsentShelf } from './unsent-shelf.js';

interface Entry {
  change: PostedChange;
  personId?: string;
  isShelved?: boolean;
  /** Stays on the shelf when the store lets go of it. */
  isLeft?: boolean;
}

/** The server stamps a change itself, and reads a version's branch from its own records. */
function forPosting({ at, owner, ...change }: Change): PostedChange {
  if (change.type !== 'show-version') return change;
  const { branch, ...rest } = change;
  return Object.assign(rest, { versionId: branch[0]?.id });
}

/** A store's unconfirmed changes and who made each. In a browser they are also on the shelf, in case the page closes. */
export class Outbox {
  /** Who the server last said this is. */
  #personId?: string;
  #conversationId = '';
  readonly #entries = new Map<string, Entry>();
  readonly #shelf?: UnsentShelf;

  constructor(shelf?: UnsentShelf) {
    this.#shelf = shelf;
  }

  note(conversationId: string, pending: readonly Change[]): void {
    this.#conversationId = conversationId;
    const gone = new Set(this.#entries.keys());
    for (const change of pending) {
      if (gone.delete(change.id) || change.type === 'seed' || change.type === 'open') continue;
      this.#add({ change: forPosting(change), personId: this.#personId });
    }
    for (const id of gone) {
      if (!this.#entries.get(id)?.isLeft) this.#shelf?.take(id).catch(() => undefined);
      this.#entries.delete(id);
    }
  }

  has(changeId: string): boolean {
    return this.#entries.has(changeId);
  }

  /** Changes that were made while it was not known who is here become this person's. */
  identify(personId: string | undefined): void {
    this.#personId = personId;
    if (!personId) return;
    for (const entry of this.#entries.values()) if (!entry.personId) this.#add({ ...entry, personId });
  }

  /**
   * What to post for these changes, in runs by the same person. Those of someone who has since left are dropped here
   * and stay on the shelf for their return.
   */
  bodiesFor(changes: readonly Change[]): { changes: PostedChange[]; personId?: string }[] {
    const bodies: ReturnType<Outbox['bodiesFor']> = [];
    for (const { id } of changes) {
      const entry = this.#entries.get(id);
      if (!entry) continue;
      const { change, personId, isShelved } = entry;
      const last = bodies.at(-1);
      entry.isLeft = isShelved && !!this.#personId && personId !== this.#personId;
      if (entry.isLeft) continue;
      if (last && last.personId === personId) last.changes.push(change);
      else bodies.push({ changes: [change], personId });
    }
    return bodies;
  }

  #add(entry: Entry): void {
    this.#entries.set(entry.change.id, entry);
    // Without the shelf a change is still sent, as long as the page stays open.
    this.#shelf?.put({ ...entry, conversationId: this.#conversationId }).then(
      () => (entry.isShelved = true),
      () => undefined,
    );
  }
}
