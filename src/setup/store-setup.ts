import type { Backend, HttpAdapterOptions } from '../adapters/index.js';
import type { Adapter } from '../core/index.js';
import {
  $chatModes,
  mapSettings,
  type DeclaredSettings,
  type ConversationStore,
  type Settings,
} from '../store/index.js';
import { AttributeReader, text, type Typed } from './attribute-reader.js';
import { backendNames, createAdapter, findBackend } from './backends.js';
import { readAgents, type AgentMarkup } from './read-agents.js';
import { isSame, SettingsLayer } from './settings-layer.js';
import { serverOf } from './stores.js';

/** What a page says about a conversation, unchecked. */
export type PageConfig = Partial<Record<'backend' | 'endpoint' | 'model' | 'mode' | 'userName', Typed>> &
  Partial<Record<keyof DeclaredSettings, unknown>> &
  Pick<HttpAdapterOptions, 'apiKey'> &
  Pick<Settings, 'adapter' | 'adapters' | 'headers' | 'locked'>;

/** The store would refuse the settings of an unknown mode, and so name that a second time. */
function withoutMode(settings: Settings['modeSettings'], name: string | undefined): Settings['modeSettings'] {
  return settings && Object.fromEntries(Object.entries(settings).filter(([mode]) => mode !== name));
}

/** Keeps one store's settings in step with what one element says. What it leaves unsaid stays the store's own. */
export class StoreSetup {
  readonly #store: ConversationStore;
  readonly #layer: SettingsLayer;
  readonly #adapters = new Map<string, { backend?: Backend; connection: HttpAdapterOptions; adapter: Adapter }>();
  #problems = '';
  #applying = false;

  constructor(store: ConversationStore) {
    this.#store = store;
    this.#layer = new SettingsLayer(store);
  }

  /** Whether its element is on the page. */
  set isPresent(isPresent: boolean) {
    this.#layer.isPresent = isPresent;
  }

  apply(config: PageConfig, markup: readonly AgentMarkup[]): void {
    // One of the store's listeners may read the element's `store`, which applies again.
    if (this.#applying) return;
    const read = new AttributeReader();
    const wanted = this.#settingsFrom(config, markup, read);
    this.#applying = true;
    read.problems.push(...this.#layer.say(wanted));
    this.#applying = false;
    this.#report([...new Set(read.problems)].join(' '));
  }

  #settingsFrom(config: PageConfig, markup: readonly AgentMarkup[], read: AttributeReader): Settings {
    const { apiKey, headers } = config;
    const isOnServer = !!serverOf(config);
    const settings = {
      ...(mapSettings((setting, name) =>
        isOnServer && !setting.withServer ? undefined : read.field(name, setting, config[name]),
      ) as DeclaredSettings),
      userName: text(config.userName),
      locked: config.locked || undefined,
    };
    if (isOnServer) return { ...settings, headers };
    const connection = { endpoint: text(config.endpoint), model: text(config.model), apiKey: text(apiKey), headers };
    const backend = read.choice('backend', config.backend, [...backendNames(), 'server']);
    const own = { ...this.#layer.storesOwn('adapters'), ...config.adapters };
    const agents = readAgents(markup, Object.keys(own), read);
    const named = backendNames().filter((name) => !(name in own) && agents.some((agent) => agent.backend === name));

    // Another backend does not know this one's models. Each adapter sends keys only to the origin of `endpoint`.
    const adapterFor = (name: string): Adapter =>
      this.#adapter(name, !backend || name === backend ? connection : { ...connection, model: undefined });
    const mode = read.choice(
      'mode',
      config.mode,
      $chatModes.get().map(({ name }) => name),
    );
    return {
      ...settings,
      modeSettings: mode ? settings.modeSettings : withoutMode(settings.modeSettings, text(config.mode)),
      agents: agents.length ? agents : undefined,
      adapter: config.adapter ?? (backend ? adapterFor(backend) : undefined),
      adapters:
        named.length || config.adapters
          ? { ...own, ...Object.fromEntries(named.map((name) => [name, adapterFor(name)])) }
          : undefined,
      mode,
    };
  }

  /** The same adapter for as long as its connection is the same, since it holds a rate limit. */
  #adapter(name: string, connection: HttpAdapterOptions): Adapter {
    const known = this.#adapters.get(name);
    const backend = findBackend(name);
    if (known && known.backend === backend && isSame(known.connection, connection)) return known.adapter;
    const adapter = createAdapter(name, connection);
    this.#adapters.set(name, { backend, connection, adapter });
    return adapter;
  }

  #report(problems: string): void {
    const last = this.#problems;
    this.#problems = problems;
    if (problems === last) return;
    if (problems) this.#store.notify({ kind: 'fault', detail: problems });
    else if (this.#store.$notices.get().some(({ detail }) => detail === last)) this.#store.dismissNotice('fault');
  }
}
