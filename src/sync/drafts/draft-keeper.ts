import { findMessage, latestById, type ConversationStorage, type FilePart } from '../../core/index.js';
import { createId, hasWords, Queue, type Conversation, type Words } from '../../store/index.js';
import { inTime } from '../in-time.js';
import { Retry } from '../retry.js';
import {
  draftsOfFiles,
  formatDrafts,
  parseDrafts,
  parseFiles,
  type StoredDraft,
  type DraftFile,
} from './stored-drafts.js';

export type DraftStorage = Pick<ConversationStorage, 'readDraft' | 'writeDraft' | 'readDraftFiles' | 'writeDraftFiles'>;

/** Which of the stored drafts belong in the composer. */
export interface Claim {
  /** The names under which this person may have written. */
  writers?: readonly (string | undefined)[];
  /** Changes that will be sent or put back by other means. */
  unsentIds?: readonly string[];
}

const fileIdsOf = (drafts: readonly StoredDraft[]): Set<string> => new Set(drafts.flatMap(({ fileIds }) => fileIds));
const asLeft = (draft: StoredDraft): StoredDraft => ({ ...draft, isLeft: true });

/**
 * Keeps a composer's words in a storage until they are stored as a message. It replaces only the drafts that it wrote
 * or restored, so those of other tabs and other people stay.
 */
export class DraftKeeper {
  readonly #conversation: Conversation;
  readonly #storage: DraftStorage;
  readonly #onSaved: () => void;
  readonly #queue = new Queue();
  readonly #retry: Retry;
  #writer?: string;
  #claim?: Claim;
  /** What the storage held when it was last read or written. */
  #stored: readonly StoredDraft[] = [];
  /** What the composer holds and is sending. */
  #own: readonly StoredDraft[] = [];
  /** The drafts of those who have signed out, until a storage has them. */
  #parked: readonly StoredDraft[] = [];
  /** Stored drafts for which `#own` stands. */
  #replacedIds = new Set<string>();
  readonly #files = new Map<string, FilePart>();
  #areFilesUnsaved = false;

  /** `onSaved` has to get the other tabs to call `check`. */
  constructor(conversation: Conversation, storage: DraftStorage, onSaved: () => void) {
    this.#conversation = conversation;
    this.#storage = storage;
    this.#onSaved = onSaved;
    const { signal } = conversation.lifetime;
    this.#retry = new Retry(() => this.#queue.request(this.#sync), signal);
    conversation.composer.watchers.add(this.#note);
    this.#note();
    globalThis.addEventListener?.('pagehide', () => this.#saveAtOnce(), { signal });
    globalThis.addEventListener?.('visibilitychange', () => this.check(), { signal });
  }

  /** Puts stored words back into the composer. Resolves after the first attempt. */
  restore(claim: Claim = {}): Promise<void> {
    this.#claim = claim;
    return this.#queue.run(this.#sync);
  }

  /** Another tab has saved, and may have replaced a draft that this one shows too. */
  check(): void {
    if (this.#own.length > 0) this.#retry.now();
  }

  /** Whose the composer's words are, where a server tells people apart. */
  get writer(): string | undefined {
    return this.#writer;
  }

  writeAs(writer: string | undefined): void {
    if (writer === this.#writer) return;
    this.#writer = writer;
    this.#note();
  }

  /** Empties the composer, and keeps its words for their writer. */
  park(): void {
    this.#claim = undefined;
    this.#parked = [...this.#parked, ...this.#describe(this.#conversation.composer.draft).map(asLeft)];
    this.#conversation.composer.empty();
  }

  /** The stored drafts have been erased, and none may come back. */
  discard(): void {
    const { composer } = this.#conversation;
    this.#replace([...this.#stored, ...this.#parked]);
    this.#parked = this.#stored = [];
    for (const changeId of [...composer.sending.keys()]) composer.letGo(changeId);
    composer.empty();
  }

  close(): Promise<void> {
    this.#conversation.composer.watchers.delete(this.#note);
    this.#own = this.#own.map(asLeft);
    this.#claim = undefined;
    return this.#queue.run(this.#sync);
  }

  readonly #note = (): void => {
    const { draft, sending } = this.#conversation.composer;
    const sent = [...sending].flatMap(([changeId, words]) => this.#describe(words, changeId));
    this.#replace(this.#own);
    this.#own = [...sent, ...this.#describe(draft)];
    if (this.#own.length + this.#replacedIds.size > 0 && !this.#retry.isWaiting) this.#retry.now();
  };

  #replace(drafts: readonly StoredDraft[]): void {
    for (const { id } of drafts) this.#replacedIds.add(id);
  }

  #describe(words: Words, changeId?: string): StoredDraft[] {
    if (!hasWords(words) && !words.to) return [];
    const fileIds = (words.files ?? []).map((file) => {
      const id = [...this.#files].find(([, known]) => known === file)?.[0] ?? createId();
      this.#files.set(id, file);
      return id;
    });
    return [
      { id: createId(), text: words.text, to: words.to && [...words.to], fileIds, writer: this.#writer, changeId },
    ];
  }

  /** The drafts that the storage should hold. */
  #wanted(): StoredDraft[] {
    const others = this.#stored.filter(({ id }) => !this.#replacedIds.has(id));
    return latestById([...others, ...this.#parked, ...this.#own]);
  }

  readonly #sync = async (): Promise<void> => {
    try {
      const text = (await inTime(async () => this.#storage.readDraft?.(this.#conversation.id))) ?? '';
      this.#stored = parseDrafts(text);
      if (this.#claim) await this.#restore(this.#claim);
      await this.#save(text);
      this.#retry.succeeded();
    } catch {
      // The words are still in the composer, and a failing storage has its own notice.
      this.#retry.failed();
    }
  };

  async #readFiles(): Promise<DraftFile[]> {
    return parseFiles(await inTime(async () => this.#storage.readDraftFiles?.(this.#conversation.id)));
  }

  async #restore(claim: Claim): Promise<void> {
    const files = await this.#readFiles();
    if (claim !== this.#claim) return;
    this.#claim = undefined;
    if (this.#stored.length === 0) this.#stored = draftsOfFiles(files);
    const { composer } = this.#conversation;
    const theirs = this.#wanted().filter(
      (draft) => !this.#own.includes(draft) && (!draft.writer || claim.writers?.includes(draft.writer)),
    );
    // After a reload the tab gets its own draft, and not those that other tabs still show.
    const hasLeft = theirs.some(({ isLeft, changeId }) => isLeft && !changeId);
    const taken = theirs.filter(({ isLeft, changeId }) => !hasLeft || isLeft || changeId);
    const unposted = taken.filter(({ changeId }) => !changeId || !this.#isPosted(changeId, claim));
    const [wasEmpty, shownFiles] = [this.#own.length === 0, new Set<string>()];

    for (const [place, draft] of [...unposted.entries()].reverse()) {
      const { text, to, fileIds } = draft;
      // A tab that was opened with another's draft has the same words, and maybe more.
      const isCopy = unposted.some(
        (other, otherPlace) =>
          (other.text === text ? otherPlace > place : other.text.startsWith(text)) &&
          !draft.changeId &&
          String(other.to) === String(to),
      );
      const own = fileIds.filter((id) => !shownFiles.has(id)).flatMap((id) => this.#filesNamed(id, files));
      for (const id of fileIds) shownFiles.add(id);
      const words = { text: isCopy ? '' : text, to, files: own };
      if (hasWords(words) || to) composer.putBack(words);
    }
    this.#replace(taken);
    this.#parked = this.#parked.filter((draft) => !taken.includes(draft));
    // Under their old ids, so that two tabs which show one draft store it once.
    if (wasEmpty && this.#own.length > 0) this.#own = unposted.map(({ isLeft, ...draft }) => draft);
    // A tab that still shows one of the others says so again. One that has crashed leaves it to the next visit.
    this.#stored = this.#stored.map((draft) => (theirs.includes(draft) ? asLeft(draft) : draft));
  }

  #filesNamed(id: string, stored: readonly DraftFile[]): FilePart[] {
    const known = this.#files.get(id);
    if (known) return [known];
    const files = stored.flatMap(({ id: storedId, ...file }) => (storedId === id ? [file] : []));
    if (files.length === 1) this.#files.set(id, files[0] as FilePart);
    return files;
  }

  #isPosted(changeId: string, { unsentIds = [] }: Claim): boolean {
    const { state } = this.#conversation;
    const { changeIds, waiting } = state.head;
    return (
      [...unsentIds, ...changeIds, ...waiting.map(({ id }) => id)].includes(changeId) || !!findMessage(state, changeId)
    );
  }

  async #save(storedText: string): Promise<void> {
    const [storage, { id }] = [this.#storage, this.#conversation];
    const [wanted, parked, replacedIds] = [this.#wanted(), this.#parked, [...this.#replacedIds]];
    const [fileIds, storedFileIds] = [fileIdsOf(wanted), fileIdsOf(this.#stored)];
    const text = formatDrafts(wanted);
    if (text !== storedText && storage.writeDraft) {
      this.#areFilesUnsaved ||=
        fileIds.size !== storedFileIds.size || [...fileIds].some((it) => !storedFileIds.has(it));
      await inTime(async () => storage.writeDraft?.(id, text));
      this.#stored = wanted;
      this.#onSaved();
    }
    if (this.#areFilesUnsaved) await this.#saveFiles(fileIds);
    for (const replacedId of replacedIds) this.#replacedIds.delete(replacedId);
    if (storage.writeDraft) this.#parked = this.#parked.filter((draft) => !parked.includes(draft));
    const shownFileIds = fileIdsOf([...this.#own, ...this.#parked]);
    for (const fileId of this.#files.keys()) if (!shownFileIds.has(fileId)) this.#files.delete(fileId);
  }

  async #saveFiles(ids: ReadonlySet<string>): Promise<void> {
    const own = [...this.#files].flatMap(([id, file]) => (ids.has(id) ? [{ ...file, id }] : []));
    const stored = own.length < ids.size ? await this.#readFiles() : [];
    const others = stored.filter(({ id }) => ids.has(id) && !this.#files.has(id));
    await inTime(async () => this.#storage.writeDraftFiles?.(this.#conversation.id, [...others, ...own]));
    this.#areFilesUnsaved = false;
  }

  /** A page that is closing does not live to read first. */
  #saveAtOnce(): void {
    if (this.#own.length + this.#replacedIds.size === 0) return;
    this.#own = this.#own.map(asLeft);
    this.#storage.writeDraft?.(this.#conversation.id, formatDrafts(this.#wanted())).catch(() => this.#retry.failed());
  }
}
