import * as v from 'valibot';
import {
  mapAgentFields,
  MAX_NAME_LENGTH,
  type Adapter,
  type AgentProfile,
  type Field,
  type Instructions,
  type Json,
  type Tool,
} from '../../core/index.js';
import { parseEndpoint } from '../../http/index.js';
import { amount, count, fitting, flag } from '../../protocol/index.js';
import { AttributeReader, backendNames } from '../../setup/index.js';
import { $chatModes, mapSettings, type DeclaredSettings } from '../../store/index.js';
import type { ServerEvent } from '../operations/events.js';
import type { Authorize } from './grant.js';
import { DEFAULT_LIMITS, type Limits } from './limits.js';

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
export function oneOf<Name extends string>(names: () => readonly Name[]): v.GenericSchema<string, Name> {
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
export const storeSettings = {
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

export const schema = fields({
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
export type Checked = v.InferOutput<typeof schema>;
export type CheckedAgent = v.InferOutput<typeof agentSchema>;
