import type { Backend, HttpAdapterOptions } from '../adapters/index.js';
import type { Adapter } from '../core/index.js';
import { $chatModes, type ConversationStore, type Settings } from '../store/index.js';
import { AttributeReader, text, type Typed } from './attribute-reader.js';
import { $backends, backendNames, createAdapter } from './backends.js';
import { readAgents, type AgentMarkup } from './read-agents.js';
import { serverOf } from './stores.js';

type Attribute = 'backend' | 'endpoint' | 'model' | 'mode' | 'replies' | 'instructions' | 'userName';

/** What a page says about a conversation, unchecked. */
export type PageConfig = Partial<Record<Attribute, Typed>> &
  Pick<HttpAdapterOptions, 'apiKey'> &
  Pick<Settings, 'adapter' | 'headers' | 'prices' | 'tools'>;

/** Keeps one store's settings in step with what a page says. What the page leaves unsaid stays the store's own. */
export class StoreSetup {
  readonly #store: ConversationStore;
  readonly #adapters = new Map<string, { backend?: Backend; connection: HttpAdapterOptions; adapter: Adapter }>();
  /** The page's settings, as last applied. */
  readonly #applied: Record<string, unknown> = {};
  /** The store's own settings that those replaced. They come back when the page stops naming them. */
  readonly #replaced: Record<string, unknown> = {};
  #problems = '';
  #applying = false;

  constructor(store: ConversationStore) {
    this.#store = store;
  }

  apply(config: PageConfig, markup: readonly AgentMarkup[]): void {
    // One of the store's listeners may read the element's `store`, which applies again.
    if (this.#applying) return;
    const read = new AttributeReader();
    const { agents, mode, ...rest } = this.#settingsFrom(config, markup, read);
    this.#applying = true;
    // The store may refuse a roster, and that must not take the backend with it.
    for (const wanted of [rest, { agents, mode }]) {
      try {
        this.#configure(wanted);
      } catch (error) {
        read.problems.push((error as Error).message);
      }
    }
    this.#applying = false;
    this.#report([...new Set(read.problems)].join(' '));
  }

  #settingsFrom(config: PageConfig, markup: readonly AgentMarkup[], read: AttributeReader): Settings {
    const { apiKey, headers, prices, tools } = config;
    // The server's config says the rest.
    if (serverOf(config)) return { userName: text(config.userName), headers, tools: tools ?? undefined };
    const connection = { endpoint: text(config.endpoint), model: text(config.model), apiKey: text(apiKey), headers };
    const backend = read.choice('backend', config.backend, [...backendNames(), 'server']);
    const own = (this.#applied.adapters ? (this.#replaced as Settings) : this.#store.$settings.get()).adapters ?? {};
    const agents = readAgents(markup, Object.keys(own), read);
    const named = backendNames().filter((name) => !(name in own) && agents.some((agent) => agent.backend === name));

    // Another backend does not know this one's models. Each adapter sends keys only to the origin of `endpoint`.
    const adapterFor = (name: string): Adapter =>
      this.#adapter(name, !backend || name === backend ? connection : { ...connection, model: undefined });
    const modes = $chatModes.get().map((mode) => mode.name);
    return {
      agents: agents.length ? agents : undefined,
      adapter: config.adapter ?? (backend ? adapterFor(backend) : undefined),
      adapters: named.length ? { ...own, ...Object.fromEntries(named.map((n) => [n, adapterFor(n)])) } : undefined,
      mode: read.choice('mode', config.mode, modes),
      replies: read.choice('replies', config.replies, ['one', 'round'] as const),
      instructions: text(config.instructions),
      userName: text(config.userName),
      prices: prices ?? undefined,
      tools: tools ?? undefined,
    };
  }

  /** The same adapter for as long as its connection is the same, since it holds a rate limit. */
  #adapter(name: string, connection: HttpAdapterOptions): Adapter {
    const known = this.#adapters.get(name);
    const backend = $backends.get().get(name);
    if (known && known.backend === backend && isSame(known.connection, connection)) return known.adapter;
    const adapter = createAdapter(name, connection);
    this.#adapters.set(name, { backend, connection, adapter });
    return adapter;
  }

  #configure(wanted: Settings): void {
    const current: Record<string, unknown> = { agents: [], ...this.#store.$settings.get() };
    const changes: Record<string, unknown> = {};
    for (const [name, value] of Object.entries(wanted)) {
      const last = this.#applied[name];
      if (name === 'adapter' ? value === last : isSame(value, last)) continue;
      if (last === undefined) this.#replaced[name] = current[name];
      changes[name] = value ?? this.#replaced[name];
    }
    if (!Object.keys(changes).length) return;
    this.#store.configure(changes);
    Object.assign(this.#applied, wanted);
  }

  #report(problems: string): void {
    const last = this.#problems;
    this.#problems = problems;
    if (problems === last) return;
    if (problems) this.#store.notify({ kind: 'fault', detail: problems });
    else if (this.#store.$notices.get().some(({ detail }) => detail === last)) this.#store.dismissNotice('fault');
  }
}

/** Compares plain data by value, and functions and class instances by identity. */
function isSame(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (!isPlain(a) || !isPlain(b)) return false;
  return Object.keys({ ...a, ...b }).every((key) => isSame(a[key], b[key]));
}

function isPlain(value: unknown): value is Record<string, unknown> {
  return Array.isArray(value) || value?.constructor === Object;
}
