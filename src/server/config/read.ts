import * as v from 'valibot';
import { BUILT_IN_BACKENDS } from '../../adapters/index.js';
import { checkDocuments, checkModeSettings } from '../../core/index.js';
import { validate } from '../../protocol/index.js';
import { backendNames } from '../../setup/index.js';
import { $chatModes, identify } from '../../store/index.js';
import { DEFAULT_LIMITS, type Limits } from './limits.js';
import { oneOf, schema, storeSettings, type Checked, type CheckedAgent } from './schema.js';

type AgentConfig = CheckedAgent & { id: string; apiKey?: string };

export interface Config extends Omit<Checked, 'limits' | 'agents'> {
  agents: AgentConfig[];
  limits: Limits;
  onError(error: unknown): void;
}

type StoreSettings = Pick<Config, keyof typeof storeSettings>;

export function storeSettingsOf(config: Config): StoreSettings {
  return Object.fromEntries(Object.entries(config).filter(([name]) => name in storeSettings));
}

export function configError(problem: string): Error {
  return new Error(`The roundtable config is wrong: ${problem}`);
}

function secretFrom(field: string, name: string | undefined): string | undefined {
  const value = name && process.env[name]?.trim();
  if (!name || value) return value;
  // What is not in capitals may be a key that was pasted in place of the variable's name.
  const shown = /^[A-Z_\d]+$/.test(name) ? `the environment variable ${name}, which` : 'an environment variable that';
  throw configError(`"${field}" names ${shown} is not set.`);
}

/** Whether an extension's backend needs one is for that backend to say. */
const needsEndpoint = (backend = ''): boolean => backend !== 'demo' && Object.hasOwn(BUILT_IN_BACKENDS, backend);

function readAgents({ agents = [], adapters = {}, ...shared }: Checked, limit: number): AgentConfig[] {
  if (agents.length === 0) throw configError('"agents" needs at least one agent, such as [{ "name": "Ada" }].');
  if (agents.length > limit) throw configError(`"agents" has more than ${limit} agents. Raise "limits.agents".`);
  const twin = agents.findIndex(({ id }, index) => id && agents.slice(0, index).some((other) => other.id === id));
  if (twin >= 0) throw configError(`"agents[${twin}].id" is the id of an earlier agent.`);
  const backendName = v.optional(oneOf(() => [...Object.keys(adapters), ...backendNames()]));

  return identify(agents).map(({ id, name }, index) => {
    const agent = agents[index];
    const field = (name: string): string => `agents[${index}].${name}`;
    const backend = validate(backendName, agent?.backend, (it) =>
      configError(it.replace('It', `"${field('backend')}"`)),
    );
    const isBuiltIn = backend ? !Object.hasOwn(adapters, backend) : !shared.adapter;
    if (isBuiltIn && !(backend ?? shared.backend)) {
      throw configError(`"backend" is missing. Use one of: ${backendNames().join(', ')}.`);
    }
    if (isBuiltIn && needsEndpoint(backend ?? shared.backend) && !(agent?.endpoint ?? shared.endpoint)) {
      throw configError('"endpoint" is missing. Set it to the address of the model server.');
    }
    return { ...agent, id, name, backend, apiKey: secretFrom(field('apiKeyEnv'), agent?.apiKeyEnv) };
  });
}

/** A key from the environment goes as a bearer token. */
function readMcpServers({ mcpServers = {} }: Checked): Config['mcpServers'] {
  const servers = Object.entries(mcpServers).map(([name, { apiKeyEnv, ...server }]) => {
    const key = secretFrom(`mcpServers.${name}.apiKeyEnv`, apiKeyEnv);
    if (key && typeof server.headers === 'function')
      throw configError(`"mcpServers.${name}" takes "apiKeyEnv" or a function for "headers", not both.`);
    return [
      name,
      key ? { ...server, headers: { authorization: `Bearer ${key}`, ...server.headers } } : server,
    ] as const;
  });
  return Object.fromEntries(servers);
}

/** Checks the options, and fills in the defaults and what the environment holds. */
export function readConfig(options: unknown): Config {
  const checked = validate(schema, options, configError);
  checkDocuments(checked.documents ?? []);
  const given = Object.entries(checked.limits ?? {}).filter(([, value]) => value !== undefined);
  // Whoever holds requests to a size means files too.
  const fileBytes = Math.min(DEFAULT_LIMITS.fileBytes, checked.limits?.bodyBytes ?? Infinity);
  const limits = { ...DEFAULT_LIMITS, fileBytes, ...Object.fromEntries(given) };
  const token = checked.token ?? secretFrom('tokenEnv', checked.tokenEnv);
  if (token !== undefined && token.length < 16) throw configError('The token needs at least 16 characters.');
  if (token && /[^ -~]/.test(token))
    throw configError('The token goes in a header, so it takes only ASCII characters.');
  if (checked.hosts?.length && !token && !checked.authorize) {
    throw configError('"hosts" opens the server to others, so it takes "tokenEnv" or an "authorize" hook.');
  }
  if (checked.hasStaff && !checked.authorize) {
    throw configError('"hasStaff" takes an "authorize" hook that gives someone the right "staff".');
  }
  for (const [mode, settings] of Object.entries(checked.modeSettings ?? {})) {
    const refusal = checkModeSettings($chatModes.get(), { mode, settings });
    if (refusal) throw configError(`"modeSettings" cannot be used. ${refusal.error}`);
  }
  return {
    ...checked,
    limits,
    token,
    agents: readAgents(checked, limits.agents),
    mcpServers: readMcpServers(checked),
    apiKey: checked.apiKey ?? secretFrom('apiKeyEnv', checked.apiKeyEnv),
    databaseUrl: checked.databaseUrl ?? (checked.dataDir ? undefined : process.env.DATABASE_URL?.trim() || undefined),
    onError: checked.onError ?? ((error) => console.error('[agent-roundtable]', error)),
  };
}
