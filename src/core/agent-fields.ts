import { MAX_NAME_LENGTH } from './limits.js';

/** One thing that can be said about an agent. Its attribute on `<chat-agent>` is its name in kebab case. */
export interface AgentField {
  /** A `count` is a whole number above 0, and an `amount` any number from 0 up. */
  type: 'text' | 'count' | 'amount';
  /** Only the page's author or the server's config sets it, and never a server's client. */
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
} as const satisfies Record<string, AgentField>;

type Fields = typeof AGENT_FIELDS;
type Values = { -readonly [Name in keyof Fields]: Fields[Name]['type'] extends 'text' ? string : number };

/** What an author or a person can say about an agent. */
export type AgentProfile = Partial<Values> & Pick<Values, 'name' | 'instructions'>;

export const PROFILE_FIELDS = Object.keys(AGENT_FIELDS) as (keyof AgentProfile)[];

/** An object with an entry for each field, such as the entries of a schema. */
export function mapAgentFields<Value>(
  valueOf: (field: AgentField, name: keyof AgentProfile) => Value,
): Record<keyof AgentProfile, Value> {
  const entries = PROFILE_FIELDS.map((name) => [name, valueOf(AGENT_FIELDS[name], name)]);
  return Object.fromEntries(entries) as Record<keyof AgentProfile, Value>;
}
