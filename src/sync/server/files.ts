import {
  failureOf,
  isBulky,
  keptApart,
  mapAllFiles,
  mapFiles,
  valueFrom,
  type Edit,
  type FileMapper,
  type FilePart,
  type StoredValue,
} from '../../core/index.js';
import type { PostedChange } from '../../protocol/index.js';
import { contained, loadFile, type Conversation } from '../../store/index.js';
import { isRefusal, ServerError, type ServerApi } from './api.js';
import type { Writer } from './writers.js';

/** A thread shows its previews again and again as it is scrolled. */
const REMEMBERED_VALUES = 100;
const MAX_REMEMBERED_BYTES = 100_000;

/** Where a change goes, and whose it is. */
interface Target {
  conversation: string;
  personId: Writer;
}

async function withFiles(change: PostedChange, map: FileMapper): Promise<PostedChange> {
  const { post } = change;
  if (post?.files) return { ...change, post: { ...post, files: await mapFiles(post.files, map) } };
  if (change.type !== 'replace') return change;
  // The server finds the thread among the messages.
  const { thread, ...replacement } = change as PostedChange & Extract<Edit, { type: 'replace' }>;
  return mapAllFiles(replacement, map);
}

/** Uploads the files of a change before it is posted, and fetches those that messages name. */
export class ServerFiles {
  readonly #conversation: Conversation;
  readonly #api: ServerApi;
  /** What has been uploaded for a change, which no later attempt sends again. */
  readonly #uploaded = new WeakMap<PostedChange, Map<FilePart, FilePart>>();
  readonly #recent = new Map<string, Uint8Array>();

  constructor(conversation: Conversation, api: ServerApi) {
    this.#conversation = conversation;
    this.#api = api;
    conversation.$settings.listen(({ draftFiles = [] }, before) => {
      for (const file of draftFiles)
        if (file.stored && !before?.draftFiles?.includes(file)) void this.#takeIntoDraft(file);
    });
  }

  /** Resolves to what `post` makes of the change with its files named. */
  async posting<Answer>(
    change: PostedChange,
    target: Target,
    post: (named: PostedChange) => Promise<Answer>,
  ): Promise<Answer> {
    const uploaded = this.#uploaded.get(change) ?? new Map<FilePart, FilePart>();
    const hasEarlier = uploaded.size > 0;
    this.#uploaded.set(change, uploaded);
    const named = await withFiles(change, async (file) => {
      if (isBulky(file) && !uploaded.has(file)) uploaded.set(file, await this.#upload(file, target));
      return uploaded.get(file) ?? file;
    });
    return post(named).catch((error: unknown) => {
      // The server keeps an upload only for so long.
      if (!hasEarlier || !isRefusal(error) || error.problem?.code !== 'file-not-uploaded') throw error;
      uploaded.clear();
      return this.posting(change, target, post);
    });
  }

  async read(value: StoredValue): Promise<string> {
    return valueFrom(this.#recent.get(value.id) ?? (await this.#download(value.id)), value);
  }

  async #download(id: string): Promise<Uint8Array> {
    const { id: conversation, lifetime } = this.#conversation;
    const response = await this.#api.request('file', { query: { conversation, id }, signal: lifetime.signal });
    return this.#remember(id, new Uint8Array(await response.arrayBuffer()));
  }

  async #upload(file: FilePart, { conversation, personId = '' }: Target): Promise<FilePart> {
    const query = { conversation, personId, fileName: file.name };
    let shown = 0;
    // A picture's preview follows it, and must not set the bar back.
    const onProgress = (share: number): void => this.#showProgress(file, (shown = Math.max(shown, share)));
    onProgress(0);
    try {
      return await keptApart(file, async (bytes) => {
        const { id } = await this.#api.ask<{ id: string }>('file', { query, body: new Blob([bytes]), onProgress });
        this.#remember(id, bytes);
        return id;
      });
    } catch (error) {
      throw failureOf(error).problem?.code === 'file-damaged' ? new ServerError(failureOf(error), true) : error;
    } finally {
      this.#showProgress(file, undefined);
    }
  }

  #showProgress(file: FilePart, share: number | undefined): void {
    const { $uploads } = this.#conversation;
    const others = [...$uploads.get()].filter(([other]) => other !== file);
    contained(() => $uploads.set(new Map(share === undefined ? others : [...others, [file, share]])));
  }

  #remember(id: string, bytes: Uint8Array): Uint8Array {
    if (bytes.length <= MAX_REMEMBERED_BYTES) this.#recent.set(id, bytes);
    for (const old of [...this.#recent.keys()].slice(0, -REMEMBERED_VALUES)) this.#recent.delete(old);
    return bytes;
  }

  /** A cancelled message brings its files back by name, and the draft may outlast them on the server. */
  async #takeIntoDraft(file: FilePart): Promise<void> {
    const conversation = this.#conversation;
    const whole = await loadFile(conversation, file).catch(() => undefined);
    const { draftFiles } = conversation.settings;
    if (whole && draftFiles?.includes(file))
      conversation.changeSettings({ draftFiles: draftFiles.map((each) => (each === file ? whole : each)) });
  }
}
