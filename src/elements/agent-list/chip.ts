import { html, render } from 'lit';
import type { Agent } from '../../core/index.js';
import type { Translate } from '../../language/index.js';
import { avatar, setAgentColor } from '../shared/avatar.js';
import type { Status } from './status.js';
import { strings } from './strings.js';

export function createChip(id: string): HTMLElement {
  const chip = Object.assign(document.createElement('div'), { className: 'chip', part: 'chip' });
  chip.dataset.id = id;
  return chip;
}

interface ChipState {
  agent: Agent;
  status?: Status;
  /** Only the current chip is in the tab order. */
  current: boolean;
  /** Why the toggle cannot be used. */
  refusal?: string;
}

/** Draws one agent's toggle and menu button. The list handles their events. */
export function drawChip(chip: HTMLElement, { agent, status, current, refusal }: ChipState, t: Translate): void {
  const tabIndex = current ? 0 : -1;
  chip.dataset.status = status ?? '';
  setAgentColor(chip, agent);
  const buttons = html`<button
      class="toggle"
      part="agent ${agent.enabled ? 'enabled' : ''} ${status ?? ''}"
      tabindex=${tabIndex}
      aria-pressed=${agent.enabled}
      aria-disabled=${!!refusal}
      title=${refusal ?? agent.name}
    >
      ${avatar(agent)} <bdi class="name">${agent.name}</bdi>
      <span class="status" part="agent-status">${status && t(strings.status[status])}</span>
    </button>
    <button
      class="more"
      part="agent-options"
      tabindex=${tabIndex}
      aria-haspopup="menu"
      aria-label=${t(strings.options, agent.name)}
    ></button>`;
  render(buttons, chip);
}

/** The chip that an event happened in. */
export function chipOf(event: Event): HTMLElement | null {
  return (event.target as Element).closest<HTMLElement>('.chip');
}
