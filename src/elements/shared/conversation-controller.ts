import { ContextEvent } from '@lit/context';
import type { ReactiveController, ReactiveElement } from 'lit';
import type { ReadableAtom } from 'nanostores';
import { storeNamed } from '../../setup/index.js';
import type { ConversationStore } from '../../store/index.js';
import { conversationContext, PROVIDER_CONNECTED, type Provided } from './context.js';

type Host = ReactiveElement & { conversation?: string | null };

/** Finds its host's store, and renders the host again when that store, or an atom that it read, changes. */
export class ConversationController implements ReactiveController {
  /** Kept when the host is moved out of its provider, as into a dialog, so that the thread goes with it. */
  provided?: Provided;
  readonly #host: Host;
  readonly #subscriptions = new Map<ReadableAtom<unknown>, () => void>();
  /** The atoms read by the update in progress. */
  #reading?: Set<ReadableAtom<unknown>>;
  #assigned?: ConversationStore;

  constructor(host: Host) {
    this.#host = host;
    host.addController(this);
  }

  /** The assigned store, the one that `conversation` names, the nearest provider's, or the page's default. */
  get store(): ConversationStore {
    const name = this.#host.conversation?.trim();
    if (this.#assigned) return this.#assigned;
    if (name || !this.provided) return this.read(storeNamed(name ?? ''));
    return this.read(this.provided.$store) ?? this.provided.currentStore();
  }

  set store(store: ConversationStore | undefined) {
    if (store === this.#assigned) return;
    this.#assigned = store;
    this.#host.requestUpdate();
  }

  /** Returns the atom's value. Called during an update, it also follows the atom until an update leaves it unread. */
  read<Value>($atom: ReadableAtom<Value>): Value {
    // Lit finishes a pending update even after the host has left the page.
    if (this.#reading && this.#host.isConnected) {
      this.#reading.add($atom);
      if (!this.#subscriptions.has($atom)) this.#subscriptions.set($atom, $atom.listen(this.#refresh));
    }
    return $atom.get();
  }

  hostConnected(): void {
    this.#findProvider();
    // A provider may upgrade after the elements inside it.
    if (!this.provided && !this.#assigned) document.addEventListener(PROVIDER_CONNECTED, this.#findProvider, true);
    this.#refresh();
  }

  hostUpdate(): void {
    this.#reading = new Set();
  }

  hostUpdated(): void {
    this.#keepOnly(this.#reading);
    this.#reading = undefined;
  }

  hostDisconnected(): void {
    document.removeEventListener(PROVIDER_CONNECTED, this.#findProvider, true);
    this.#keepOnly();
  }

  readonly #refresh = (): void => this.#host.requestUpdate();

  readonly #findProvider = (): void => {
    const accept = (provided: Provided): void => {
      this.provided = provided;
      this.#refresh();
    };
    this.#host.dispatchEvent(new ContextEvent(conversationContext, this.#host, accept));
  };

  #keepOnly(wanted?: Set<ReadableAtom<unknown>>): void {
    for (const [$atom, unsubscribe] of this.#subscriptions) {
      if (wanted?.has($atom)) continue;
      unsubscribe();
      this.#subscriptions.delete($atom);
    }
  }
}
