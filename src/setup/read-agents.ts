import { mapAgentFields, type AgentInput, type AgentProfile } from '../core/index.js';
import { text, type AttributeReader, type Typed } from './attribute-reader.js';
import { backendNames } from './backends.js';

/** The properties of one `<chat-agent>`, unchecked. */
export type AgentMarkup = Partial<Record<keyof AgentProfile | 'agentId', unknown>>;

/** Turns markup into agents. `ownBackends` are the names of the adapters that the store already has. */
export function readAgents(markup: readonly AgentMarkup[], ownBackends: string[], read: AttributeReader): AgentInput[] {
  const seen = new Set<string>();
  return markup.flatMap((given) => {
    const name = text(given.name as Typed);
    const id = text(given.agentId as Typed);
    if (!name) {
      read.problems.push('A <chat-agent> has no name. Set its name attribute.');
      return [];
    }
    if (seen.has(id ?? name)) {
      read.problems.push(`Two <chat-agent>s are "${id ?? name}". Give each an agent-id of its own.`);
      return [];
    }
    seen.add(id ?? name);

    const backend = text(given.backend as Typed);
    const agent = {
      id,
      ...mapAgentFields((field, name) => read.field(name, field, given[name])),
      // A wrong name is kept, so that the agent fails instead of talking to another backend.
      backend: read.choice('backend', backend, [...new Set([...ownBackends, ...backendNames()])]) ?? backend,
    };
    return { ...Object.fromEntries(Object.entries(agent).filter(([, value]) => value !== undefined)), name };
  });
}
