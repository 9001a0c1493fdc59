import { httpTraits } from '../adapters/shared/options.js';
import type { Adapter } from '../core/adapter.js';
import type { ConversationStore } from '../store/types.js';
import { BACKENDS, type Backend, type BackendName, type Connection } from './backends.js';

/** Stands in for a built-in adapter, and loads it on first use. From then on all its answers are the adapter's. */
export function lazyAdapter(name: BackendName, connection: Connection, store: ConversationStore): Adapter {
  const backend: Backend = BACKENDS[name];
  const standIn: Omit<Adapter, 'respond'> = backend.inProcess ? { model: name } : httpTraits(connection);
  let loaded: Adapter | undefined;

  async function load(): Promise<Adapter> {
    if (loaded) return loaded;
    const create = await backend.load().catch((cause: unknown) => {
      throw new Error(`The code for the "${name}" backend did not load. Check the connection and reload.`, { cause });
    });
    if (!loaded) {
      loaded = create(connection);
      // Makes the store ask again what the adapter cannot do.
      store.configure({});
    }
    return loaded;
  }

  // A failure here is left for the first turn to report.
  if (backend.directsTurns) load().catch(() => undefined);

  return {
    async *respond(turn, context) {
      const adapter = await load();
      context.signal.throwIfAborted();
      yield* adapter.respond(turn, context);
    },
    get model() {
      return (loaded ?? standIn).model;
    },
    get directsTurns() {
      return (loaded ?? backend).directsTurns;
    },
    needsNetwork: (agent) => (loaded ?? standIn).needsNetwork?.(agent) ?? false,
    refusesFile: (file) => (loaded ?? standIn).refusesFile?.(file),
    restrictions: (state) => loaded?.restrictions?.(state) ?? {},
    get command() {
      return loaded?.command;
    },
  };
}
