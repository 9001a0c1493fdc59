import { ReactiveElement } from 'lit';
import { AGENT_ATTRIBUTES, type AgentAttribute, type AgentMarkup } from '../../setup/index.js';

function propertyOf(attribute: AgentAttribute): string {
  return attribute.replace(/-(.)/, (_, letter: string) => letter.toUpperCase());
}

/**
 * Describes one agent to the `<agent-roundtable>` around it. It shows nothing.
 *
 * @tag chat-agent
 * @attr name - What the agent is called.
 * @attr agent-id - Made from the name by default. Set it to rename an agent without replacing it.
 * @attr instructions - The agent's own system prompt.
 * @attr color - Any CSS colour.
 * @attr avatar - An emoji, a few letters or the address of an image.
 * @attr temperature - Passed to the model.
 * @attr max-tokens - The longest reply.
 * @attr history-tokens - The most history that the agent is sent.
 * @attr backend - In place of the conversation's.
 * @attr endpoint - In place of the conversation's. Keys go to it only if it has the same origin.
 * @attr model - In place of the conversation's.
 */
export class ChatAgent extends ReactiveElement {
  // Reflected, because the roundtable watches attributes.
  static override properties = Object.fromEntries(
    AGENT_ATTRIBUTES.map((attribute) => [propertyOf(attribute), { attribute, reflect: true }]),
  );

  declare name?: string;
  declare agentId?: string;
  declare instructions?: string;
  declare color?: string;
  declare avatar?: string;
  declare temperature?: number | string;
  declare maxTokens?: number | string;
  declare historyTokens?: number | string;
  declare backend?: string;
  declare endpoint?: string;
  declare model?: string;

  protected override createRenderRoot(): HTMLElement {
    return this;
  }
}

/** Reads a `<chat-agent>`, upgraded or not. */
export function markupOf(element: Element): AgentMarkup {
  return (attribute) => Reflect.get(element, propertyOf(attribute)) ?? element.getAttribute(attribute);
}

declare global {
  interface HTMLElementTagNameMap {
    'chat-agent': ChatAgent;
  }
}
