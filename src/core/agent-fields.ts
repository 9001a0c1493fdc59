import type { KnowledgeDocument } from './documents.js';
import { mapFields, typed, type Field, type ValuesOf } from './fields.js';
import { MAX_NAME_LENGTH } from './limits.js';
import type { Json, RequestFields } from './types/json.js';

/** One thing that can be said about an agent. Its attribute on `<chat-agent>` is its name in kebab case. */
export interface AgentField extends Field {
  /** Only the page's author or the server's config sets it, and never a server's client or an import. */
  authorOnly?: boolean;
  /** The longest text that a server takes from a client. */
  maxLength?: number;
  /** What a server takes from a client, which must not make another person's browser fetch an address. */
  pattern?: { matches: RegExp; wanted: string };
}

/** The fields of an agent's profile. Its type, its checks, the attributes and the server's config follow from these. */
export const AGENT_FIELDS = {
  name: { type: 'text', maxLength: MAX_NAME_LENGTH },
  instructions: { type: 'text', maxLength: 20_000 },
  /** One public line, for the person, the moderator and the other agents. */
  description: { type: 'text', maxLength: 500 },
  model: { type: 'text', maxLength: 500 },
  /** The name of the adapter that serves this agent, among the store's `adapters`. */
  backend: { type: 'text', authorOnly: true },
  endpoint: { type: 'text', authorOnly: true },
  /** Any CSS colour. */
  color: { type: 'text', pattern: { matches: /^(?!.*(url|image))[\w\s#%(),./+-]{0,100}$/is, wanted: 'a CSS colour' } },
  /** An emoji, a few letters or the address of an image. */
  avatar: { type: 'text', pattern: { matches: /^[^/:.\\]{0,32}$/, wanted: 'an emoji or a few letters' } },
  temperature: { type: 'amount' },
  maxTokens: { type: 'count' },
  /** The most history that this agent is sent, in estimated tokens. */
  historyTokens: { type: 'count' },
  /** What it argues for in a debate. Without one, it is a judge. */
  side: { type: 'text', maxLength: 500 },
  /** A JSON schema that its replies have to fit. */
  output: { ...typed<Json>('object'), authorOnly: true },
  /** More fields for this agent's requests, on top of the conversation's `body`. */
  body: { ...typed<RequestFields>('object'), authorOnly: true },
  /** The names of the tools and MCP servers that it may use. */
  tools: { type: 'words', authorOnly: true },
  /** The ids of the agents that it may transfer to. */
  handoffs: { type: 'words', authorOnly: true },
  /** What only this agent knows. They stay in the settings: a stored agent that has some has an empty list. */
  documents: { ...typed<readonly KnowledgeDocument[]>('list'), authorOnly: true },
} as const satisfies Record<string, AgentField>;

type Values = ValuesOf<typeof AGENT_FIELDS>;

/** What an author or a person can say about an agent. */
export type AgentProfile = Partial<Values> & Pick<Values, 'name' | 'instructions'>;

export const PROFILE_FIELDS = Object.keys(AGENT_FIELDS) as (keyof AgentProfile)[];

export const AUTHORS_FIELDS = PROFILE_FIELDS.filter((name) => (AGENT_FIELDS[name] as AgentField).authorOnly);

/** Every field that only the author sets, as `agent` has it. Those that it lacks are `undefined`. */
export function authorsFieldsOf(agent: Partial<AgentProfile> = {}): Partial<AgentProfile> {
  return Object.fromEntries(AUTHORS_FIELDS.map((name) => [name, agent[name]]));
}

/** An object with an entry for each field, such as the entries of a schema. */
export function mapAgentFields<Value>(
  valueOf: (field: AgentField, name: keyof AgentProfile) => Value,
): Record<keyof AgentProfile, Value> {
  return mapFields<keyof AgentProfile, AgentField, Value>(AGENT_FIELDS, valueOf);
}
