import type { Adapter, AuthorsAgent } from '../../core/index.js';
import { createAdapter, findBackend } from '../../setup/index.js';
import type { Config } from '../config/index.js';

export interface Backends {
  agents: AuthorsAgent[];
  adapter?: Adapter;
  adapters: Record<string, Adapter>;
  /** The models that a person may choose. */
  models: ReadonlySet<string>;
}

/** Creates the adapters that the config names, once for all conversations. */
export function createBackends(config: Config): Backends {
  const { backend: shared, endpoint, apiKey } = config;

  function create(name: string, own?: { endpoint?: string; apiKey?: string }): Adapter {
    // Another backend does not know this one's models. The server's own limits stand in for the adapter's.
    const model = !shared || name === shared ? config.model : undefined;
    return createAdapter(name, {
      endpoint: own?.endpoint ?? endpoint,
      apiKey: own?.apiKey ?? apiKey,
      model,
      rateLimit: false,
    });
  }

  const adapter = config.adapter ?? (shared ? create(shared) : undefined);
  const adapters = { ...config.adapters };
  const agents: AuthorsAgent[] = [];
  for (const { apiKey, apiKeyEnv, ...agent } of config.agents) {
    const kind = agent.backend ?? shared ?? '';
    // A key of its own takes an adapter of its own, which sends it to that agent's endpoint alone.
    const hasOwnKey = apiKey && !!findBackend(kind);
    const backend = hasOwnKey ? `${kind}:${agent.id}` : agent.backend;
    if (backend) adapters[backend] ??= create(kind, hasOwnKey ? { endpoint: agent.endpoint, apiKey } : undefined);
    agents.push({ ...agent, backend });
  }
  const models = [adapter?.model, config.model, ...(config.models ?? []), ...agents.map(({ model }) => model)];
  return { agents, adapter, adapters, models: new Set(models.flatMap((model) => model ?? [])) };
}
