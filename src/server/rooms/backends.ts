import type { Adapter, AgentInput } from '../../core/index.js';
import { BACKENDS, type Backend, type BackendName } from '../../setup/index.js';
import type { Config } from '../config.js';

export interface Backends {
  agents: AgentInput[];
  adapter?: Adapter;
  adapters: Record<string, Adapter>;
  /** The models that a person may choose. */
  models: ReadonlySet<string>;
}

/** Creates the adapters that the config names, once for all conversations. */
export async function loadBackends(config: Config): Promise<Backends> {
  const { backend: shared, endpoint, apiKey } = config;

  async function create(name: BackendName, own?: { endpoint?: string; apiKey?: string }): Promise<Adapter> {
    const backend: Backend = BACKENDS[name];
    // Another backend does not know this one's models. The server's own limits stand in for the adapter's.
    const model = !shared || name === shared ? config.model : undefined;
    const connection = { endpoint: own?.endpoint ?? endpoint, apiKey: own?.apiKey ?? apiKey, model, rateLimit: false };
    return (await backend.load())(connection);
  }

  const adapter = config.adapter ?? (shared && (await create(shared)));
  const adapters = { ...config.adapters };
  const agents: AgentInput[] = [];
  for (const { apiKey, apiKeyEnv, ...agent } of config.agents) {
    const kind = (agent.backend ?? shared) as BackendName;
    // A key of its own takes an adapter of its own, which sends it to that agent's endpoint alone.
    const hasOwnKey = apiKey && Object.hasOwn(BACKENDS, kind);
    const backend = hasOwnKey ? `${kind}:${agent.id}` : agent.backend;
    if (backend) adapters[backend] ??= await create(kind, hasOwnKey ? { endpoint: agent.endpoint, apiKey } : undefined);
    agents.push({ ...agent, backend });
  }
  const models = [adapter?.model, config.model, ...(config.models ?? []), ...agents.map(({ model }) => model)];
  return { agents, adapter, adapters, models: new Set(models.flatMap((model) => model ?? [])) };
}
