import type { ReactiveController, ReactiveElement } from 'lit';
import { atom } from 'nanostores';
import { DECISION_PART } from '../../core/index.js';
import {
  $backends,
  $extensions,
  publishedStore,
  serverOf,
  storeFor,
  storeNamed,
  StoreSetup,
  text,
  type PageConfig,
  type StoreCache,
} from '../../setup/index.js';
import { $chatModes, onResult, type ConversationStore } from '../../store/index.js';
import { AGENT_ATTRIBUTES, AGENT_CHANGED, markupOf } from '../chat-agent/chat-agent.js';
import { isInComponent } from '../conversation-panel/components/outlet.js';
import { viewNamed } from '../conversation-panel/view.js';
import { fire } from '../shared/fire.js';
import { $panelsApart } from '../shared/panels-apart.js';
import { tagName } from '../shared/tag-name.js';

type Host = ReactiveElement & PageConfig & Partial<Record<'conversation' | 'persist' | 'view' | 'src', string>>;

/** Whether a change of the children is more than one of the page's components being drawn. */
function isPagesDoing({ target, addedNodes, removedNodes }: MutationRecord): boolean {
  const nodes = [...addedNodes, ...removedNodes];
  return !isInComponent(target) && !(nodes.length && nodes.every(isInComponent));
}

/** Chooses a roundtable's store, keeps it in step with the attributes and children, and fires its events. */
export class StoreKeeper implements ReactiveController {
  /** Empty until first needed, so that an element which is given a store never makes one. */
  readonly $store = atom<ConversationStore | undefined>();
  readonly #host: Host;
  readonly #unnamedStores: StoreCache = new Map();
  readonly #setups = new WeakMap<ConversationStore, StoreSetup>();
  readonly #refresh = (): void => this.#host.requestUpdate();
  readonly #observer = new MutationObserver((records) => records.some(isPagesDoing) && this.#refresh());
  #setup?: StoreSetup;
  #assigned?: ConversationStore;
  #subscriptions: (() => void)[] = [];

  constructor(host: Host) {
    this.#host = host;
    host.addEventListener(AGENT_CHANGED, this.#refresh);
    host.addController(this);
  }

  get store(): ConversationStore {
    if (this.#observer.takeRecords().some(isPagesDoing)) this.#refresh();
    return (!this.#host.isUpdatePending && this.$store.get()) || this.configure();
  }

  set store(store: ConversationStore | undefined) {
    if (store === this.#assigned) return;
    this.#assigned = store;
    this.#refresh();
  }

  hostConnected(): void {
    const attributeFilter = [...AGENT_ATTRIBUTES, 'slot'];
    this.#observer.observe(this.#host, { subtree: true, childList: true, attributeFilter });
    this.#subscribe();
    this.#refresh();
  }

  hostDisconnected(): void {
    if (this.#setup) this.#setup.isPresent = false;
    this.#subscribe();
  }

  /** Finds the store that the host names now, and applies to it what the host says. */
  configure(): ConversationStore {
    const host = this.#host;
    const conversation = text(host.conversation);
    const key = { persist: host.persist, conversation, server: serverOf(host) };
    const published = viewNamed(host.view) === 'transcript' ? publishedStore(host.src) : undefined;
    const store = published ?? this.#assigned ?? storeFor(key, this.#unnamedStores);
    const setup = this.#setups.get(store) ?? new StoreSetup(store);
    this.#setups.set(store, setup);
    if (this.#setup) this.#setup.isPresent = false;
    this.#setup = setup;
    setup.isPresent = host.isConnected;

    if (store !== this.$store.get()) {
      this.$store.set(store);
      this.#subscribe();
    }
    if (conversation) storeNamed(conversation).set(store);

    const agents = [...host.querySelectorAll(tagName('chat-agent'))].filter(
      (agent) => agent.closest(host.localName) === host,
    );
    if (!published) setup.apply(host, agents.map(markupOf));
    return store;
  }

  /** Follows the store in use while on the page, and nothing otherwise. */
  #subscribe(): void {
    const [host, store] = [this.#host, this.$store.get()];
    for (const unsubscribe of this.#subscriptions.splice(0)) unsubscribe();
    if (!host.isConnected || !store) return;
    this.#subscriptions = [
      store.subscribeToAgentUpdates((update) => fire(host, 'agent-update', update)),
      onResult(store, ({ name, data }) => {
        if (name === DECISION_PART) fire(host, 'decision', structuredClone(data));
      }),
      // The `mode` attribute may name a mode that the page registers later.
      $chatModes.listen(this.#refresh),
      $panelsApart.listen(this.#refresh),
      $backends.listen(this.#refresh),
      $extensions.listen(this.#refresh),
    ];
  }
}
