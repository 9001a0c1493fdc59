import { atom } from 'nanostores';
import { lengthOfFiles, MAX_FILES, MAX_FILES_LENGTH } from '../../../../core/attachments.js';
import type { FilePart } from '../../../../core/types.js';
import { fill } from '../../../../language/translate.js';
import type { ConversationStore } from '../../../../store/types.js';
import { readFile } from './read-file.js';
import { strings } from './strings.js';

function describeRefusal(name: string, reason: string): string {
  return reason.includes(name) ? reason : `${fill(strings.refused, name)} ${reason}`;
}

/** What goes with the draft: its files, and whom it is whispered to. */
export class Outbox {
  readonly $files = atom<readonly FilePart[]>([]);
  /** It outlasts a message, and an addressee's removal, so that nothing becomes public by surprise. */
  readonly $to = atom<readonly string[] | undefined>(undefined);
  /** Why files of the last pick were not attached. */
  readonly $refusals = atom<readonly string[]>([]);
  /** Whether files are being read. */
  readonly $reading = atom(false);
  readonly #store: ConversationStore;
  #queue = Promise.resolve();

  constructor(store: ConversationStore) {
    this.#store = store;
    // A stored draft may arrive with its addressees at any time.
    store.$settings.subscribe(({ draftTo }) => this.$to.set(draftTo));
    this.$to.listen((draftTo) => draftTo !== store.$settings.get().draftTo && store.configure({ draftTo }));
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
    this.$files.set(this.$files.get().filter((each) => each !== file));
  }

  /** If the store rejects the message, its files come back. */
  async send(text: string): Promise<void> {
    const to = this.$to.get();
    if (this.$reading.get()) {
      await this.#queue;
      if (this.$refusals.get().length) throw new Error(strings.notSent);
    }
    const agents = this.#store.$agents.get();
    if (to?.some((id) => !agents.some((agent) => agent.id === id))) throw new Error(strings.addresseeGone);
    const files = this.$files.get();
    this.$files.set([]);
    this.$refusals.set([]);
    try {
      await this.#store.send(text, { to, files: files.length ? files : undefined });
    } catch (error) {
      this.$files.set([...files, ...this.$files.get()]);
      throw error;
    }
  }

  async #add(picked: File): Promise<void> {
    const closed = this.#store.$restrictions.get().messages;
    if (closed) throw new Error(closed);
    if (this.$files.get().length >= MAX_FILES) throw new RangeError(fill(strings.tooMany, MAX_FILES));
    const file = await readFile(picked);
    const refusal = this.#store.refusesFile(file);
    if (refusal) throw new Error(refusal);
    const files = [...this.$files.get(), file];
    if (lengthOfFiles(files) > MAX_FILES_LENGTH)
      throw new RangeError(fill(strings.tooLargeTogether, MAX_FILES_LENGTH / 1e6));
    this.$files.set(files);
  }
}

const outboxes = new WeakMap<ConversationStore, Outbox>();

/** Like the draft it belongs to the conversation, so it stays behind when a panel shows another. */
export function outboxOf(store: ConversationStore): Outbox {
  const outbox = outboxes.get(store) ?? new Outbox(store);
  outboxes.set(store, outbox);
  return outbox;
}
