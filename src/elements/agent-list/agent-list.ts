import { html, nothing, render, type PropertyValues, type TemplateResult } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import type { Agent } from '../../core/index.js';
import { $extensions, type Roster } from '../../setup/index.js';
import { hasActions, toggleActions, type Menu } from '../shared/action-menu.js';
import { ConversationElement } from '../shared/conversation-element.js';
import { renderAll } from '../shared/extension-views.js';
import { hasSameFields } from '../shared/same-fields.js';
import { themeStyles } from '../shared/theme.styles.js';
import { styles } from './agent-list.styles.js';
import { chipOf, createChip, drawChip } from './chip.js';
import { watchForDrag } from './drag.js';
import { placeAfterKey } from './keyboard.js';
import { revealChip } from './reveal.js';
import { createRoster } from './roster.js';
import { readOutlook } from './status.js';
import { strings } from './strings.js';

export const LIST_PARTS =
  'chip,agent,enabled,thinking,speaking,failed,picked,next,then,chair,muted,avatar,agent-status,agent-options,add-agent,menu,menu-item,dialog';

/**
 * Shows who speaks now and next, and lets the person pick, add, edit, mute, remove and reorder agents.
 * Arrow keys go from agent to agent; with Alt they move the agent.
 *
 * @tag agent-list
 * @attr conversation - The name of the conversation to show.
 * @attr locked - The person can pick and mute agents, but not add, edit, remove or reorder them.
 * @csspart chip - The box around one agent's buttons.
 * @csspart agent - One agent's toggle. It is also `enabled` while the agent is, and has its status as a part name.
 * @csspart avatar - The agent's picture or initial.
 * @csspart agent-status - The word beside the name.
 * @csspart agent-options - The button that opens an agent's menu.
 * @csspart add-agent - The button that adds an agent.
 * @csspart menu - The open menu.
 * @csspart menu-item - One action in it.
 * @csspart dialog - The dialog that adds, edits or removes an agent.
 * @cssprop [--roundtable-list-height=7.1em] - The height past which the list scrolls.
 */
export class AgentList extends ConversationElement {
  static override styles = [themeStyles, styles];
  static override properties = { locked: { type: Boolean } };

  declare locked?: boolean;

  readonly #roster = createRoster({
    host: this,
    read: ($atom) => this.controller.read($atom),
    translator: () => this.t,
  });
  /** By agent id. A chip stays with its agent, so that a drag or an open menu does too. */
  #chips = new Map<string | undefined, HTMLElement>();
  /** The agent that the keyboard is on, or was on last. */
  #focusedId?: string;
  /** Who has or gets the turn, and their status. The list scrolls to them when either changes. */
  #lead?: { id?: string; status?: string };

  override render(): TemplateResult {
    const { t, controller } = this;
    const agents = controller.read(this.store.$agents);
    controller.read($extensions);
    return html`<div class="bar">
      <div
        class="chips"
        role="toolbar"
        aria-label=${t(strings.agents)}
        @click=${this.#handleClick}
        @keydown=${this.#handleKey}
        @pointerdown=${(press: PointerEvent) => watchForDrag(this.#roster, press)}
      ></div>
      ${agents.length ? nothing : html`<p class="none">${t(strings.none)}</p>`}
      ${renderAll(this.#roster, ({ rosterControls }) => rosterControls?.(this.#roster))}
      <span class="visually-hidden" role="status"></span>
    </div>`;
  }

  protected override update(changed: PropertyValues): void {
    const focused = this.shadowRoot?.activeElement as HTMLElement | null;
    super.update(changed);
    this.#drawChips();
    // Moving or removing an element takes the focus from it.
    if (focused && !this.shadowRoot?.activeElement) {
      (focused.isConnected
        ? focused
        : this.renderRoot.querySelector<HTMLElement>('[tabindex="0"], .bar > button')
      )?.focus();
    }
  }

  #drawChips(): void {
    const { store, controller, t } = this;
    const agents = store.$agents.get();
    const refusal = this.#roster.refusalOf('enable');
    const { leadId, allTakePart, statusOf, isChosen } = readOutlook(controller);
    const lead = agents.find(({ id }) => id === leadId);
    const current = agents.find(({ id }) => id === this.#focusedId) ?? lead ?? agents[0];

    const old = this.#chips;
    this.#chips = new Map();
    for (const agent of agents) {
      const chip = old.get(agent.id) ?? createChip(agent.id);
      const state = {
        status: statusOf(agent),
        chosen: isChosen(agent),
        current: agent === current,
        refusal,
        canPick: !refusal && !allTakePart,
      };
      drawChip(chip, { ...state, agent, agents, hasMenu: hasActions(this.#roster, this.#menuOf(agent)) }, t);
      this.#chips.set(agent.id, chip);
    }
    const chips = repeat(
      this.#chips,
      ([id]) => id,
      ([, chip]) => chip,
    );
    render(chips, this.renderRoot.querySelector('.chips') as HTMLElement);

    // The first chip is in view to begin with, so starting up reads no layout.
    const shown = this.#lead ?? { id: agents[0]?.id, status: 'next' };
    this.#lead = lead && { id: lead.id, status: statusOf(lead) };
    if (this.#lead && !hasSameFields(this.#lead, shown))
      requestAnimationFrame(() => revealChip(this.#chips.get(this.#lead?.id)));
  }

  #menuOf(agent: Agent): Menu<[Agent], Roster> {
    // The agent may change, by the page or in another tab, while the menu is open.
    const latest = (): Agent => this.store.$agents.get().find(({ id }) => id === agent.id) ?? agent;
    return { label: agent.name, listOf: ({ agentActions }) => agentActions, about: () => [latest()] };
  }

  #makeCurrent(id: string): void {
    this.#focusedId = id;
    this.requestUpdate();
  }

  #handleClick(event: Event): void {
    const { store } = this;
    const agent = store.$agents.get().find(({ id }) => id === chipOf(event)?.dataset.id);
    const button = (event.target as Element).closest('button');
    if (!agent || !button) return;
    this.#makeCurrent(agent.id);
    if (button.matches('.more')) toggleActions(this.#roster, { currentTarget: button }, this.#menuOf(agent));
    else if (button.ariaDisabled !== 'true') void this.#roster.attempt(() => store.toggleAgent(agent.id));
  }

  /** Goes to another agent, or with Alt moves this one. */
  #handleKey(event: KeyboardEvent): void {
    const agents = this.store.$agents.get();
    const at = agents.findIndex(({ id }) => id === chipOf(event)?.dataset.id);
    const to = placeAfterKey(event, at, agents.length, this.matches(':dir(rtl)'));
    const agent = agents[at];
    if (to === undefined || !agent) return;
    event.preventDefault();
    event.stopPropagation();

    const { id } = event.altKey ? agent : (agents[to] ?? agent);
    const chip = this.#chips.get(id);
    this.#makeCurrent(id);
    if (event.altKey) this.#roster.moveAgent(id, to);
    else chip?.querySelector<HTMLElement>('.toggle')?.focus();
    // In a narrow list the chip is about to grow.
    requestAnimationFrame(() => revealChip(chip));
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'agent-list': AgentList;
  }
}
