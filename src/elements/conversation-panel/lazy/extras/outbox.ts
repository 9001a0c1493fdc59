import { atom } from 'nanostores';
import { lengthOfFiles, MAX_FILES, MAX_FILES_LENGTH, type FilePart } from '../../../../core/index.js';
import { fill } from '../../../../language/index.js';
import type { ConversationStore } from '../../../../store/index.js';
import { readFile } from './read-file.js';
import { strings } from './strings.js';

function describeRefusal(name: string, reason: string): string {
  return reason.includes(name) ? reason : `${fill(strings.refused, name)} ${reason}`;
}

/** Attaches files to a store's draft, and sends the draft with its files and to its addressees. */
export class Outbox {
  /** Why files of the last pick were not attached. */
  readonly $refusals = atom<readonly string[]>([]);
  /** Whether files are being read. */
  readonly $reading = atom(false);
  readonly #store: ConversationStore;
  #queue = Promise.resolve();

  constructor(store: ConversationStore) {
    this.#store = store;
  }

  get #files(): readonly FilePart[] {
    return this.#store.$settings.get().draftFiles ?? [];
  }

  set #files(files: readonly FilePart[]) {
    if (files.length || this.#files.length) this.#store.configure({ draftFiles: files.length ? files : undefined });
  }

  attach(picked: readonly File[]): Promise<void> {
    if (!this.$reading.get()) this.$refusals.set([]);
    this.$reading.set(true);
    const queue = this.#queue.then(async () => {
      for (const file of picked) {
        await this.#add(file).catch(({ message }: Error) =>
          this.$refusals.set([...this.$refusals.get(), describeRefusal(file.name, message)]),
        );
      }
      if (queue === this.#queue) this.$reading.set(false);
    });
    return (this.#queue = queue);
  }

  remove(file: FilePart): void {
    this.#files = this.#files.filter((each) => each !== file);
  }

  /** If the store rejects the message, its files come back. */
  async send(text: string): Promise<void> {
    // They outlast a message, and an addressee's removal, so that nothing becomes public by surprise.
    const to = this.#store.$settings.get().draftTo;
    if (this.$reading.get()) {
      await this.#queue;
      if (this.$refusals.get().length) throw new Error(strings.notSent);
    }
    const agents = this.#store.$agents.get();
    if (to?.some((id) => !agents.some((agent) => agent.id === id))) throw new Error(strings.addresseeGone);
    const files = this.#files;
    this.#files = [];
    this.$refusals.set([]);
    try {
      await this.#store.send(text, { to, files: files.length ? files : undefined });
    } catch (error) {
      this.#files = [...files, ...this.#files];
      throw error;
    }
  }

  async #add(picked: File): Promise<void> {
    const closed = this.#store.$restrictions.get().messages;
    if (closed) throw new Error(closed);
    if (this.#files.length >= MAX_FILES) throw new RangeError(fill(strings.tooMany, MAX_FILES));
    const file = await readFile(picked);
    const refusal = this.#store.refusesFile(file);
    if (refusal) throw new Error(refusal);
    const files = [...this.#files, file];
    if (lengthOfFiles(files) > MAX_FILES_LENGTH)
      throw new RangeError(fill(strings.tooLargeTogether, MAX_FILES_LENGTH / 1e6));
    this.#files = files;
  }
}

const outboxes = new WeakMap<ConversationStore, Outbox>();

/** Like the draft it belongs to the conversation, so it stays behind when a panel shows another. */
export function outboxOf(store: ConversationStore): Outbox {
  const outbox = outboxes.get(store) ?? new Outbox(store);
  outboxes.set(store, outbox);
  return outbox;
}
