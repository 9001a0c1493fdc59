import * as v from 'valibot';
import { BUILT_IN_BACKENDS } from '../adapters/index.js';
import {
  checkDocuments,
  checkModeSettings,
  mapAgentFields,
  MAX_NAME_LENGTH,
  type Field,
  type Adapter,
  type AgentProfile,
  type Instructions,
  type Json,
  type Tool,
} from '../core/index.js';
import { parseEndpoint } from '../http/index.js';
import { AttributeReader, backendNames } from '../setup/index.js';
import { $chatModes, identify, mapSettings, type DeclaredSettings } from '../store/index.js';
import { amount, validate, count, fitting, flag } from '../protocol/index.js';
import type { ServerEvent } from './operations/events.js';

/** Who a person is and what they may do. What is left out is not allowed. */
export interface Grant {
  /** Without one, the person is a visitor, to whom the server gives an identity. */
  id?: string;
  name?: string;
  /** JSON for tools and instructions, as `person.data`. No client is sent it. */
  data?: unknown;
  read?: boolean;
  /** Send, ask for turns, stop them, and change their own messages. */
  speak?: boolean;
  /** Change the agents, the mode and what others wrote; clear and delete the conversation. */
  manage?: boolean;
  /** Edit agents' replies and import a conversation, both of which put words into others' mouths. */
  rewrite?: boolean;
  /** List and open everyone's conversations, though no whispers, and take them over from the agents. */
  staff?: boolean;
  /** For the person's list: which of these ids they may read. Without it, the hook is asked about each. */
  readable?(conversationIds: string[]): readonly string[] | Promise<readonly string[]>;
}

/** `true` admits the person as a visitor. `conversationId` is absent when they ask for their list. */
export type Authorize = (
  request: Request,
  conversationId: string | undefined,
) => Grant | boolean | null | undefined | Promise<Grant | boolean | null | undefined>;

export const DEFAULT_LIMITS = {
  requestsPerMinute: 600,
  serverRequestsPerMinute: 60_000,
  failuresPerMinute: 60,
  serverFailuresPerMinute: 6000,
  bodyBytes: 5_000_000,
  fileBytes: 10_000_000,
  storedBytes: 150_000_000,
  serverStoredBytes: 5_000_000_000,
  uploads: 10,
  serverUploads: 100,
  agents: 20,
  streams: 20,
  serverStreams: 5000,
  // A council asks all its agents at once.
  runningTurns: 20,
  serverRunningTurns: 2000,
  turnsPerDay: 500,
  serverTurnsPerDay: 10_000,
  tokensPerDay: 2_000_000,
  serverTokensPerDay: 20_000_000,
  bufferBytes: 1_000_000,
  approvalSeconds: 900,
  drainSeconds: 25,
};

export type Limits = typeof DEFAULT_LIMITS;

const text = v.pipe(v.string('text'), v.trim());
const word = v.pipe(text, v.nonEmpty('more than white space'));
const variable = v.pipe(word, v.regex(/^[A-Z_]\w*$/i, 'the name of an environment variable, not its value'));
const callback = <Callback>(): v.GenericSchema<Callback> => v.custom((it) => typeof it === 'function', 'a function');
const adapter = v.custom<Adapter>((it) => typeof (it as Adapter | null)?.respond === 'function', 'an adapter');

function passes(test: (value: string) => unknown): (value: string) => boolean {
  return (value) => {
    try {
      return !!test(value);
    } catch {
      return false;
    }
  };
}

const address = v.pipe(word, v.check(passes(parseEndpoint), 'an http:// or https:// address without a password'));

/** Takes a name in any letter case and spelling, as the attributes do. */
function oneOf<Name extends string>(names: () => readonly Name[]): v.GenericSchema<string, Name> {
  const choose = (typed: string): Name | undefined => new AttributeReader().choice('', typed, names());
  const wanted = (): string => `one of: ${names().join(', ')}`;
  return v.pipe(v.string(wanted), v.check(passes(choose), wanted), v.transform(choose as (typed: string) => Name));
}

/** An object whose fields may all be left out, and which has no others. */
function fields<Entries extends v.ObjectEntries>(
  entries: Entries,
): v.SchemaWithPartial<v.StrictObjectSchema<Entries, string>, undefined> {
  return v.partial(v.strictObject(entries, `Use: ${Object.keys(entries).join(', ')}.`));
}

const connection = { endpoint: address, model: word, apiKeyEnv: variable };

function fieldSchema(field: Field): v.GenericSchema {
  const { type, choices, mayBeFunction } = field;
  if (choices) return oneOf(() => choices);
  return type === 'text' && !mayBeFunction ? word : fitting(field);
}

type SchemasOf<Values> = { [Name in keyof Values]-?: v.GenericSchema<NonNullable<Values[Name]>> };

const profile = mapAgentFields(fieldSchema) as SchemasOf<AgentProfile>;

const instructions = v.union([text, callback<Exclude<Instructions, string>>()], 'text, or a function that gives it');

const agentSchema = v.required(
  fields({
    id: word,
    ...profile,
    name: v.pipe(word, v.maxLength(MAX_NAME_LENGTH, `at most ${MAX_NAME_LENGTH} characters long`)),
    instructions,
    ...connection,
    muted: flag,
  }),
  ['name'],
);

const limitEntries = Object.fromEntries(Object.keys(DEFAULT_LIMITS).map((name) => [name, count]));

const mcpServer = v.required(
  fields({
    url: address,
    headers: v.union(
      [v.record(v.string(), text), callback<() => Record<string, string> | Promise<Record<string, string>>>()],
      'an object of texts',
    ),
    apiKeyEnv: variable,
    needsApproval: v.union([flag, v.record(v.string(), flag)], 'true, false, or one of them for each tool'),
    shared: flag,
    private: flag,
    timeout: count,
  }),
  ['url'],
);

/** The fields that each conversation's store is given as they are. */
const storeSettings = {
  ...(mapSettings(fieldSchema) as SchemasOf<DeclaredSettings>),
  mode: oneOf(() => $chatModes.get().map(({ name }) => name)),
  modeSettings: v.record(v.string(), v.record(v.string(), v.any() as v.GenericSchema<Json>, 'an object'), 'an object'),
  instructions,
  mcpServers: v.record(v.string(), mcpServer, 'an object'),
  prices: v.record(
    v.string(),
    v.required(fields({ input: amount, output: amount, cachedInput: amount, cacheWrite: amount }), ['input', 'output']),
  ),
};

const schema = fields({
  backend: oneOf(backendNames),
  ...connection,
  models: v.array(word),
  agents: v.array(agentSchema),
  ...storeSettings,
  shareInstructions: flag,
  sharedMeta: v.array(word),
  allowRewriting: flag,
  hasStaff: flag,
  tokenEnv: variable,
  hosts: v.array(
    v.pipe(word, v.toLowerCase(), v.regex(/^([\w.-]+|\[[\da-f:]+\])$/, 'a host name without a scheme or port')),
  ),
  origins: v.array(
    v.pipe(
      address,
      v.transform((typed) => new URL(typed).origin),
    ),
  ),
  dataDir: word,
  retentionDays: count,
  log: flag,
  limits: fields(limitEntries as Record<keyof Limits, typeof count>),
  // The rest have no place in a file.
  apiKey: word,
  token: word,
  databaseUrl: word,
  adapter,
  adapters: v.record(v.string(), adapter),
  tools: v.array(v.custom<Tool>((it) => typeof (it as Tool | null)?.run === 'function', 'a tool with a run function')),
  authorize: callback<Authorize>(),
  onEvent: callback<(event: ServerEvent) => unknown>(),
  onError: callback<(error: unknown) => void>(),
});

export type ServerOptions = v.InferInput<typeof schema>;
type Checked = v.InferOutput<typeof schema>;
export type AgentConfig = v.InferOutput<typeof agentSchema> & { id: string; apiKey?: string };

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
