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

/** A file that takes a while to read. */
export interface Progress {
  fileName: string;
  done: number;
  total?: number;
  cancel(): void;
}

/** Reads picked files into a store's draft, in the order in which they were picked. */
class Intake {
  /** Why files of the last pick were not attached. */
  readonly $refusals = atom<readonly Refusal[]>([]);
  readonly $progress = atom<Progress | undefined>();
  readonly #store: ConversationStore;
  #reading?: Promise<void>;
  #cancellations = 0;

  constructor(store: ConversationStore) {
    this.#store = store;
    // They are about the draft, and go when it is sent.
    store.$draft.listen((text) => text || this.$refusals.set([]));
    store.$settings.listen((now, before) => before?.draftFiles && !now.draftFiles && this.$refusals.set([]));
  }

  get #files(): readonly FilePart[] {
    return this.#store.$settings.get().draftFiles ?? [];
  }

  /** Rejects if one was refused or cancelled, so that a message that waited for it does not go without it. */
  async add(picked: readonly File[]): Promise<void> {
    if (!this.#reading) this.$refusals.set([]);
    const cancellations = this.#cancellations;
    const reading = (this.#reading = this.#readAfter(this.#reading, picked));
    await reading;
    if (reading === this.#reading) this.#reading = undefined;
    if (this.$refusals.get().length) throw problems.error('attachment-refused-on-send');
    if (this.#cancellations > cancellations) throw problems.error('attachment-cancelled-on-send');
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
    const file = await this.#readUnlessCancelled(picked);
    if (!file) return void this.#cancellations++;
    const refusal = store.refusesFile(file);
    if (refusal) throw new Error(refusal);
    const draftFiles = [...this.#files, file];
    if (lengthOfFiles(draftFiles) > MAX_FILES_LENGTH)
      throw problems.error('attachments-too-large', { megabytes: MAX_FILES_LENGTH / 1e6 });
    store.configure({ draftFiles });
  }

  /** Cancelling does not wait for a reader that pays the signal no heed. */
  #readUnlessCancelled(picked: File): Promise<FilePart | undefined> {
    const reading = new AbortController();
    const { signal } = reading;
    return new Promise<FilePart | undefined>((resolve, reject) => {
      const cancel = (): void => resolve(undefined);
      const onProgress = (done: number, total?: number): void => {
        if (!signal.aborted) this.$progress.set({ fileName: picked.name, done, total, cancel });
      };
      readAttachment(picked, { signal, onProgress }).then(resolve, reject);
    }).finally(() => {
      reading.abort();
      this.$progress.set(undefined);
    });
  }
}

/** Like the draft it belongs to the conversation, so it stays behind when a panel shows another. */
export const intakeOf = stateFor((store: ConversationStore) => new Intake(store));

export function attach(panel: Panel, files: readonly File[]): void {
  if (files.length) panel.holdDraft(intakeOf(panel.store).add(files));
}
