import { failureOf, type ConversationStorage, type ConversationSummary } from '../../core/index.js';
import { fill } from '../../language/index.js';
import { bringToRest, createConversationStore } from '../../setup/index.js';
import type { ConversationStore } from '../../store/index.js';
import { Query } from '../text-search/index.js';
import { OpenStores, type Activity } from './open-stores.js';
import { removeUndoably } from './removal.js';
import { Searcher } from './search.js';
import { strings } from './strings.js';

export interface Entry extends ConversationSummary {
  activity?: Activity;
}

/** While a search goes on, the list is drawn at most this often. */
const REDRAW_MS = 300;
/** Of a list that comes in pages, a search covers at least this many. */
const SEARCHED_PAGES = 2;
/** What others do reaches the list of staff this often. */
const STAFF_REFRESH_MS = 5000;

/** Something to tell the person. */
export interface ShelfNotice {
  text: string;
  /** The title of what was deleted. */
  deleted?: string;
  /** Resolves to the id of what it brought back. */
  undo?: () => Promise<string>;
  /** Marks a failure to read the list. Once a read works, the notice that it `covers` is back. */
  outage?: { covers?: ShelfNotice };
}

/** The conversations of one storage, as a list shows them. */
export class Shelf {
  notice?: ShelfNotice;
  query = '';
  isSearching = false;
  /** Whether the storage has pages that have not been read. */
  hasMore = false;

  readonly #onChange: () => void;
  readonly #unwatch?: () => void;
  readonly #open: OpenStores;
  readonly #refresher = setInterval(() => this.isForStaff && !document.hidden && void this.#read(), STAFF_REFRESH_MS);
  #pageCount = 1;
  #stored: readonly ConversationSummary[] = [];
  #matchingIds = new Set<string>();
  /** Lasts while there is a query. */
  #searcher?: Searcher;
  #search?: AbortController;
  #reading?: Promise<void>;
  #isStale = false;

  /** `key` is the `persist` whose stores these are, if they are the page's own. */
  constructor(
    readonly storage: ConversationStorage,
    key: string | undefined,
    onChange: () => void,
    readonly openStore = (id: string): ConversationStore => createConversationStore({ id, storage }),
  ) {
    this.#onChange = onChange;
    this.#open = new OpenStores(key, {
      onChange,
      onSaved: () => this.#unwatch || void this.#read(),
      onPersonLeft: () => this.#forgetPerson(),
    });
    this.#unwatch = storage.watchList?.((isErased) => {
      // Undo holds a copy, which has to go with the rest.
      if (isErased) this.dismiss();
      void this.#read();
    });
    void this.#read();
  }

  get isForStaff(): boolean {
    return !!this.#open.current?.$settings.get().rights?.staff;
  }

  /** Latest first, but for staff those that wait for a person come before all. The open conversation is there even before it is stored. */
  get entries(): Entry[] {
    const byId = new Map<string, Entry>(this.#stored.map((summary) => [summary.id, summary]));
    for (const store of this.#open.all) {
      const { id, $title, $save } = store;
      const stored = byId.get(id);
      if (!stored && store !== this.#open.current && $save.get() !== 'unsaved') continue;
      const activity = this.#open.activityOf(store);
      const summary = stored ?? { id, title: '', updatedAt: '', length: 0 };
      byId.set(id, { ...summary, title: $title.get() || summary.title, activity });
    }
    const query = new Query(this.query);
    const time = ({ updatedAt, length }: Entry): number => Date.parse(updatedAt) || (length ? 0 : Number.MAX_VALUE);
    const { isForStaff } = this;
    const waitingSince = ({ handover }: Entry): number =>
      isForStaff && handover?.kind === 'called' ? Date.parse(handover.at) : Number.MAX_VALUE;
    return [...byId.values()]
      .filter(({ id, title }) => query.isEmpty || this.#matchingIds.has(id) || query.countIn(title) > 0)
      .sort((a, b) => waitingSince(a) - waitingSince(b) || time(b) - time(a));
  }

  /** Where the server has not said so for this conversation, the rights in the one on screen stand in. */
  mayManage({ id, mayManage }: Entry): boolean {
    return this.#open.find(id)?.$settings.get().rights?.manage ?? mayManage ?? this.#open.rights?.manage ?? true;
  }

  /** Follows the store that is on screen now. */
  show(store: ConversationStore): void {
    this.#open.show(store);
  }

  async readMore(): Promise<void> {
    this.#pageCount += 1;
    await this.#read();
    if (this.query) await this.search(this.query);
  }

  async search(typed: string): Promise<void> {
    this.#search?.abort();
    const { signal } = (this.#search = new AbortController());
    const [query, matchingIds] = [new Query(typed), new Set<string>()];
    [this.query, this.#matchingIds, this.isSearching] = [typed, matchingIds, !query.isEmpty];
    this.#onChange();
    let redraw: ReturnType<typeof setTimeout> | undefined;
    const found = (id: string): void => {
      matchingIds.add(id);
      redraw ??= setTimeout(() => {
        redraw = undefined;
        this.#onChange();
      }, REDRAW_MS);
    };
    const searcher = (this.#searcher = query.isEmpty ? undefined : (this.#searcher ?? new Searcher(this.storage)));
    if (searcher && this.hasMore && this.#pageCount < SEARCHED_PAGES) return this.readMore();
    // Those that match by their title need not be read.
    const unmatched = this.#stored.filter(({ title }) => query.countIn(title) === 0);
    await this.#attempt(async () => searcher?.search(unmatched, { query, signal, found }));
    clearTimeout(redraw);
    if (!signal.aborted) this.isSearching = false;
    this.#onChange();
  }

  rename(id: string, title: string): Promise<void> {
    return this.#attempt(async () => {
      const open = this.#open.find(id);
      const store = open ?? this.openStore(id);
      await store.ready;
      store.rename(title);
      if (open) return;
      await store.destroy();
      if (store.$save.get() === 'unsaved') throw new Error(store.$notices.get().at(-1)?.detail);
      await this.#read();
    });
  }

  /** Resolves to whether the conversation is gone. */
  async remove({ id, title }: Entry): Promise<boolean> {
    let undo: ShelfNotice['undo'];
    await this.#attempt(async () => {
      const open = this.#open.find(id);
      if (open) await bringToRest(open);
      undo = await removeUndoably(this.storage, id);
      this.notice = { text: strings.deleted, deleted: title, undo };
      this.#stored = this.#stored.filter((summary) => summary.id !== id);
      await this.#read();
    });
    return !!undo;
  }

  async undo(): Promise<string | undefined> {
    const { undo } = this.notice ?? {};
    this.dismiss();
    try {
      const id = await undo?.();
      await this.#read();
      return id;
    } catch (error) {
      // The only copy is in memory, so the offer stays.
      this.notice = { text: failureOf(error).error, undo };
      this.#onChange();
    }
  }

  dismiss(): void {
    this.notice = undefined;
    this.#onChange();
  }

  close(): void {
    this.#unwatch?.();
    clearInterval(this.#refresher);
    this.#search?.abort();
    this.#open.close();
  }

  /** The next person's list is read once their conversation is connected. */
  #forgetPerson(): void {
    this.#stored = [];
    this.dismiss();
  }

  /** One read at a time, and one more if it was asked for meanwhile. */
  #read(): Promise<void> {
    this.#isStale = true;
    return (this.#reading ??= this.#readUntilFresh());
  }

  async #readUntilFresh(): Promise<void> {
    try {
      while (this.#isStale) {
        this.#isStale = false;
        this.#stored = await this.#readPages();
      }
      if (this.notice?.outage) this.notice = this.notice.outage.covers;
    } catch (error) {
      const outage = this.notice?.outage ?? { covers: this.notice };
      this.notice = { text: failureOf(error).error, undo: this.notice?.undo, outage };
    }
    this.#reading = undefined;
    this.#onChange();
  }

  /** From the start each time, since a conversation moves to the top when it changes. */
  async #readPages(): Promise<readonly ConversationSummary[]> {
    const { storage } = this;
    if (!storage.listPage) {
      if (!storage.list) throw new Error(fill(strings.cannot, 'list'));
      return storage.list();
    }
    const pages = [await storage.listPage()];
    for (let next; (next = pages.at(-1)?.next) && pages.length < this.#pageCount;)
      pages.push(await storage.listPage(next));
    this.hasMore = !!pages.at(-1)?.next;
    return pages.flatMap(({ summaries }) => summaries);
  }

  async #attempt(work: () => Promise<void>): Promise<void> {
    try {
      await work();
    } catch (error) {
      this.notice = { text: failureOf(error).error, undo: this.notice?.undo };
    }
    this.#onChange();
  }
}
