import { html, nothing, type TemplateResult } from 'lit';
import type { Agent } from '../../core/types.js';
import { agentColor, avatar } from '../shared/avatar.js';
import type { Status } from './status.js';
import { strings } from './strings.js';

/**
 * One agent's toggle and menu button. Only the `current` chip is in the tab order. The list handles its events.
 * `refusal` is why the toggle cannot be used.
 */
export function chip(agent: Agent, status: Status | undefined, current: boolean, refusal?: string): TemplateResult {
  const tabIndex = current ? 0 : -1;
  return html`<div class="chip" part="chip" data-id=${agent.id} data-status=${status ?? nothing} ${agentColor(agent)}>
    <button
      class="toggle"
      part="agent ${agent.enabled ? 'enabled' : ''} ${status ?? ''}"
      tabindex=${tabIndex}
      aria-pressed=${agent.enabled}
      aria-disabled=${!!refusal}
      title=${refusal ?? agent.name}
    >
      ${avatar(agent)} <bdi class="name">${agent.name}</bdi>
      <span class="status" part="agent-status">${status && strings.status[status]}</span>
    </button>
    <button
      class="more"
      part="agent-options"
      tabindex=${tabIndex}
      aria-haspopup="menu"
      aria-label=${strings.options(agent.name)}
    ></button>
  </div>`;
}

/** The chip that an event happened in. */
export function chipOf(event: Event): HTMLElement | null {
  return (event.target as Element).closest<HTMLElement>('.chip');
}
