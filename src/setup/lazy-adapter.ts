import { httpTraits } from '../adapters/options.js';
import type { Adapter } from '../core/index.js';
import type { ConversationStore } from '../store/index.js';
import { BACKENDS, type Backend, type BackendName, type Connection } from './backends.js';

/** Stands in for a built-in adapter, and loads it on first use. It then takes on all of that adapter's members. */
export function lazyAdapter(name: BackendName, connection: Connection, store: ConversationStore): Adapter {
  const backend: Backend = BACKENDS[name];
  let loaded: Adapter | undefined;

  const standIn: Adapter = {
    ...(backend.inProcess ? { model: name } : httpTraits(connection)),
    directsTurns: backend.directsTurns,
    async *respond(turn, context) {
      const adapter = await load();
      context.signal.throwIfAborted();
      yield* adapter.respond(turn, context);
    },
  };

  async function load(): Promise<Adapter> {
    const create = await backend.load().catch((cause: unknown) => {
      throw new Error(`The code for the "${name}" backend did not load. Check the connection and reload.`, { cause });
    });
    if (!loaded) {
      loaded = Object.assign(standIn, create(connection));
      // Makes the store ask again what the adapter cannot do.
      store.configure({});
    }
    return loaded;
  }

  // A failure here is left for the first turn to report.
  if (backend.directsTurns) load().catch(() => undefined);
  return standIn;
}
