import { atom } from 'nanostores';
import {
  failureOf,
  lengthOfFiles,
  MAX_FILES,
  MAX_FILES_LENGTH,
  throwIfRefused,
  type Failure,
  type FilePart,
} from '../../core/index.js';
import { stateFor } from '../../elements/index.js';
import type { Panel } from '../../setup/index.js';
import type { ConversationStore } from '../../store/index.js';
import { problems } from './problems.js';
import { readAttachment } from './readers.js';

export interface Refusal extends Failure {
  fileName: string;
}

/** Reads picked files into a store's draft, in the order in which they were picked. */
class Intake {
  /** Why files of the last pick were not attached. */
  readonly $refusals = atom<readonly Refusal[]>([]);
  readonly #store: ConversationStore;
  #reading?: Promise<void>;

  constructor(store: ConversationStore) {
    this.#store = store;
    // They are about the draft, and go when it is sent.
    store.$draft.listen((text) => text || this.$refusals.set([]));
    store.$settings.listen((now, before) => before?.draftFiles && !now.draftFiles && this.$refusals.set([]));
  }

  get #files(): readonly FilePart[] {
    return this.#store.$settings.get().draftFiles ?? [];
  }

  /** Rejects if one was refused, so that a message that waited for it does not go without it. */
  async add(picked: readonly File[]): Promise<void> {
    if (!this.#reading) this.$refusals.set([]);
    const reading = (this.#reading = this.#readAfter(this.#reading, picked));
    await reading;
    if (reading === this.#reading) this.#reading = undefined;
    if (this.$refusals.get().length) throw problems.error('attachment-refused-on-send');
  }

  /** Without another to take its place, the file is removed. */
  replace(file: FilePart, other?: FilePart): void {
    const files = this.#files.flatMap((each) => (each === file ? (other ?? []) : each));
    this.#store.configure({ draftFiles: files.length ? files : undefined });
  }

  async #readAfter(earlier: Promise<void> | undefined, picked: readonly File[]): Promise<void> {
    await earlier;
    for (const file of picked) {
      await this.#read(file).catch((error: unknown) =>
        this.$refusals.set([...this.$refusals.get(), { ...failureOf(error), fileName: file.name }]),
      );
    }
  }

  async #read(picked: File): Promise<void> {
    const store = this.#store;
    throwIfRefused(store.$refusals.get().send);
    if (this.#files.length >= MAX_FILES) throw problems.error('attachments-too-many', { count: MAX_FILES });
    const file = await readAttachment(picked);
    const refusal = store.refusesFile(file);
    if (refusal) throw new Error(refusal);
    const draftFiles = [...this.#files, file];
    if (lengthOfFiles(draftFiles) > MAX_FILES_LENGTH)
      throw problems.error('attachments-too-large', { megabytes: MAX_FILES_LENGTH / 1e6 });
    store.configure({ draftFiles });
  }
}

/** Like the draft it belongs to the conversation, so it stays behind when a panel shows another. */
export const intakeOf = stateFor((store: ConversationStore) => new Intake(store));

export function attach(panel: Panel, files: readonly File[]): void {
  if (files.length) panel.holdDraft(intakeOf(panel.store).add(files));
}
