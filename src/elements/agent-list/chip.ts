import { html, nothing, render } from 'lit';
import type { Agent, Failure } from '../../core/index.js';
import type { Translate } from '../../language/index.js';
import { avatar, setAgentColor } from '../shared/avatar.js';
import { reasonOf } from '../shared/reason.js';
import type { Status } from './status.js';
import { strings } from './strings.js';

export function createChip(id: string): HTMLElement {
  const chip = Object.assign(document.createElement('div'), { className: 'chip', part: 'chip' });
  chip.dataset.id = id;
  return chip;
}

interface ChipState {
  agent: Agent;
  agents: readonly Agent[];
  status?: Status;
  chosen: boolean;
  hasMenu: boolean;
  canPick: boolean;
  /** Only the current chip is in the tab order. */
  current: boolean;
  /** Why the toggle cannot be used. */
  refusal?: Failure;
}

/** Draws one agent's toggle and menu button. The list handles their events. */
export function drawChip(chip: HTMLElement, state: ChipState, t: Translate): void {
  const { agent, agents, status, chosen, hasMenu, canPick, current, refusal } = state;
  const tabIndex = current ? 0 : -1;
  chip.dataset.status = status ?? '';
  setAgentColor(chip, agent);
  const toggle = html`<button
    class="toggle"
    part="agent ${chosen ? 'enabled' : ''} ${status ?? ''}"
    tabindex=${tabIndex}
    aria-pressed=${chosen}
    aria-disabled=${!canPick}
    title=${reasonOf(refusal, t) ?? [agent.name, agent.description].filter(Boolean).join('\n')}
  >
    ${avatar(agent, agents)} <bdi class="name">${agent.name}</bdi>
    <span class="status" part="agent-status">${status && t(strings.status[status])}</span>
  </button>`;
  const menu = html`<button
    class="more"
    part="agent-options"
    tabindex=${tabIndex}
    aria-haspopup="menu"
    aria-label=${t(strings.options, agent.name)}
  ></button>`;
  render([toggle, hasMenu ? menu : nothing], chip);
}

/** The chip that an event happened in. */
export function chipOf(event: Event): HTMLElement | null {
  return (event.target as Element).closest<HTMLElement>('.chip');
}
