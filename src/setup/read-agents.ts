import type { AgentInput } from '../core/index.js';
import { text, type AttributeReader, type Typed } from './attribute-reader.js';
import { backendNames } from './backends.js';

export const AGENT_ATTRIBUTES = [
  'name',
  'agent-id',
  'instructions',
  'color',
  'avatar',
  'temperature',
  'max-tokens',
  'history-tokens',
  'backend',
  'endpoint',
  'model',
] as const;

export type AgentAttribute = (typeof AGENT_ATTRIBUTES)[number];

/** Gives the attributes of one `<chat-agent>`. */
export type AgentMarkup = (attribute: AgentAttribute) => Typed;

/** Turns markup into agents. `ownBackends` are the names of the adapters that the store already has. */
export function readAgents(markup: readonly AgentMarkup[], ownBackends: string[], read: AttributeReader): AgentInput[] {
  const seen = new Set<string>();
  return markup.flatMap((get) => {
    const name = text(get('name'));
    const id = text(get('agent-id'));
    if (!name) {
      read.problems.push('A <chat-agent> has no name. Set its name attribute.');
      return [];
    }
    if (seen.has(id ?? name)) {
      read.problems.push(`Two <chat-agent>s are "${id ?? name}". Give each an agent-id of its own.`);
      return [];
    }
    seen.add(id ?? name);

    const backend = text(get('backend'));
    const agent = {
      id,
      instructions: text(get('instructions')),
      color: text(get('color')),
      avatar: text(get('avatar')),
      temperature: read.decimal('temperature', get('temperature')),
      maxTokens: read.count('max-tokens', get('max-tokens')),
      historyTokens: read.count('history-tokens', get('history-tokens')),
      // A wrong name is kept, so that the agent fails instead of talking to another backend.
      backend: read.choice('backend', backend, [...new Set([...ownBackends, ...backendNames()])]) ?? backend,
      endpoint: text(get('endpoint')),
      model: text(get('model')),
    };
    return { ...Object.fromEntries(Object.entries(agent).filter(([, value]) => value !== undefined)), name };
  });
}
