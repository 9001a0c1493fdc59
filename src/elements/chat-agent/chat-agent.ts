import { css, ReactiveElement } from 'lit';
import { AGENT_FIELDS, type AgentProfile } from '../../core/index.js';
import { attributeOf, type AgentMarkup } from '../../setup/index.js';
import { withFields, type FieldProperties } from '../shared/with-fields.js';

type AgentProperties = FieldProperties<AgentProfile & { agentId: string }>;

const FIELDS = { ...AGENT_FIELDS, agentId: { type: 'text' } } as const;

export const AGENT_ATTRIBUTES = Object.keys(FIELDS).map(attributeOf);

/** Tells the roundtable of a property that no attribute shows. */
export const AGENT_CHANGED = 'chat-agent-changed';

/**
 * Describes one agent to the `<agent-roundtable>` around it. It shows nothing.
 *
 * @tag chat-agent
 * @attr name - What the agent is called.
 * @attr agent-id - Made from the name by default. Set it to rename an agent without replacing it.
 * @attr instructions - The agent's own system prompt.
 * @attr description - One public line, for the person, the moderator and the other agents.
 * @attr tools - The names of the tools and MCP servers that it may use.
 * @attr handoffs - The ids of the agents that it may transfer to in team mode.
 * @attr side - What it argues for in a debate. Without one, it is a judge.
 * @attr output - A JSON schema that its replies have to fit.
 * @attr documents - What only this agent knows, as JSON: a list of `{ name, text }` or `{ url }`.
 * @attr color - Any CSS colour.
 * @attr avatar - An emoji, a few letters or the address of an image.
 * @attr temperature - Passed to the model.
 * @attr max-tokens - The longest reply.
 * @attr history-tokens - The most history that the agent is sent.
 * @attr backend - In place of the conversation's.
 * @attr endpoint - In place of the conversation's. Keys go to it only if it has the same origin.
 * @attr model - In place of the conversation's.
 * @attr body - More fields for this agent's requests, as JSON.
 */
export class ChatAgent extends withFields<typeof ReactiveElement, AgentProperties>(ReactiveElement, FIELDS, {
  reflect: true,
}) {
  static override styles = css`
    :host {
      display: none;
    }
  `;

  protected override updated(): void {
    this.dispatchEvent(new Event(AGENT_CHANGED, { bubbles: true }));
  }
}

/** Reads a `<chat-agent>`, upgraded or not. */
export function markupOf(element: Element): AgentMarkup {
  const valueOf = (name: string): unknown => Reflect.get(element, name) ?? element.getAttribute(attributeOf(name));
  return Object.fromEntries(Object.keys(FIELDS).map((name) => [name, valueOf(name)]));
}

declare global {
  interface HTMLElementTagNameMap {
    'chat-agent': ChatAgent;
  }
}
