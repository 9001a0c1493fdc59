import type { ReactiveController } from 'lit';
import { lastOpenId, noteOpenId, serverKey, serverOf, serverShelf, storageKey } from '../../setup/index.js';
import { indexedDBStorage } from '../../storage/indexed-db/index.js';
import type { AgentRoundtable } from '../agent-roundtable/agent-roundtable.js';
import { fire } from '../shared/fire.js';
import { tagName } from '../shared/tag-name.js';
import { PROVIDER_CONNECTED } from '../shared/context.js';
import type { ListElement } from './list-element.js';
import { Shelf } from './shelf.js';

const TAG = tagName('agent-roundtable');

/** Ties a list to its `<agent-roundtable>`, and to the conversations that are stored for it. */
export class RoundtableLink implements ReactiveController {
  roundtable?: AgentRoundtable;
  shelf?: Shelf;

  readonly #list: ListElement;
  readonly #follower: ReactiveController = { hostUpdated: () => this.#list.requestUpdate() };
  /** What the shelf was made for: a storage, or a `persist` key. */
  #source?: unknown;
  #key?: string;

  constructor(list: ListElement) {
    this.#list = list;
    list.addController(this);
  }

  open(id: string): void {
    const { roundtable } = this;
    if (!roundtable || roundtable.store.id === id) return;
    roundtable.conversation = id;
    if (this.#key) noteOpenId(this.#key, id);
    fire(this.#list, 'conversation-change', { id });
  }

  hostConnected(): void {
    this.#list.requestUpdate();
    // The roundtable may come later in the page.
    document.addEventListener(PROVIDER_CONNECTED, this.#refresh, true);
  }

  hostDisconnected(): void {
    document.removeEventListener(PROVIDER_CONNECTED, this.#refresh, true);
    this.hostUpdate();
  }

  hostUpdate(): void {
    const roundtable = this.#find();
    if (roundtable !== this.roundtable) {
      this.roundtable?.removeController(this.#follower);
      roundtable?.addController(this.#follower);
      this.roundtable = roundtable;
    }

    const own = roundtable && this.#list.storage;
    const server = !own && roundtable && serverOf(roundtable);
    const persist = roundtable?.persist ?? undefined;
    const key = own ? undefined : server ? serverKey(server, persist) : storageKey(persist);
    if ((own ?? key) !== this.#source) {
      const remote = server ? serverShelf(server, persist, () => roundtable.store.$settings.get()) : undefined;
      const storage = own ?? remote?.storage ?? (key ? indexedDBStorage(key) : undefined);
      this.shelf?.close();
      this.shelf = storage && new Shelf(storage, key, this.#refresh, remote?.openStore);
      [this.#source, this.#key] = [own ?? key, key];
      const id = key && !roundtable?.conversation && lastOpenId(key);
      if (roundtable) this.shelf?.show(roundtable.store);
      if (id) this.open(id);
    }
    if (roundtable) this.shelf?.show(roundtable.store);
  }

  readonly #refresh = (): void => this.#list.requestUpdate();

  #find(): AgentRoundtable | undefined {
    const list = this.#list;
    if (!list.isConnected) return undefined;
    const root = list.getRootNode() as Document | ShadowRoot;
    const found = list.for ? root.getElementById(list.for.trim()) : (list.closest(TAG) ?? root.querySelector(TAG));
    return found?.matches(`${TAG}:defined`) ? (found as AgentRoundtable) : undefined;
  }
}
