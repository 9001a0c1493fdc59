import { html, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { OnDemand } from '../../loading/index.js';
import { allows } from '../shared/allows.js';
import { ConversationElement } from '../shared/conversation-element.js';
import { onDemand } from '../shared/on-demand.js';
import { placeChildren } from '../shared/place-children.js';
import { hasSameFields } from '../shared/same-fields.js';
import { themeStyles } from '../shared/theme.styles.js';
import { styles } from './agent-list.styles.js';
import { chipOf, createChip, drawChip } from './chip.js';
import { watchForDrag } from './drag-gesture.js';
import type { Roster } from './editing.js';
import { readStatuses } from './status.js';
import { strings } from './strings.js';

const gestures = new OnDemand(() => import('./gestures.js'));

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

  /** By agent id. A chip stays with its agent, so that a drag or an open menu does too. */
  #chips = new Map<string | undefined, HTMLElement>();
  /** The agent that the keyboard is on, or was on last. */
  #focusedId?: string;
  /** Who has or gets the turn, and their status. The list scrolls to them when either changes. */
  #lead?: { id?: string; status?: string };

  get #locked(): boolean {
    return this.controller.locked || !!this.locked;
  }

  get #roster(): Roster {
    return {
      store: this.store,
      root: this.renderRoot as ShadowRoot,
      locked: this.#locked,
      t: this.t,
      makeCurrent: this.#makeCurrent,
    };
  }

  get #list(): HTMLElement {
    return this.renderRoot.querySelector('.chips') as HTMLElement;
  }

  override render(): TemplateResult {
    const agents = this.controller.read(this.store.$agents);
    const { t } = this;
    const fixedRoster = t(this.controller.read(this.store.$restrictions).roster);
    const addButton = html`<button
      class="add"
      part="add-agent"
      aria-label=${t(strings.add)}
      aria-disabled=${!!fixedRoster}
      title=${fixedRoster ?? t(strings.add)}
      @click=${this.#add}
    >
      +
    </button>`;
    return html`<div class="bar">
      <div
        class="chips"
        role="toolbar"
        aria-label=${t(strings.agents)}
        @click=${this.#handleClick}
        @keydown=${this.#handleKey}
        @pointerdown=${this.#handlePress}
      ></div>
      ${agents.length ? nothing : html`<p class="none">${t(strings.none)}</p>`} ${this.#locked ? nothing : addButton}
      <span class="visually-hidden" role="status"></span>
    </div>`;
  }

  protected override update(changed: PropertyValues): void {
    const focused = this.shadowRoot?.activeElement as HTMLElement | null;
    super.update(changed);
    this.#drawChips();
    // Moving or removing an element takes the focus from it.
    if (focused && !this.shadowRoot?.activeElement) {
      (focused.isConnected ? focused : this.renderRoot.querySelector<HTMLElement>('[tabindex="0"], .add'))?.focus();
    }
  }

  #drawChips(): void {
    const { store, controller, t } = this;
    const agents = store.$agents.get();
    const refusal = t(store.$restrictions.get()['turn-order']);
    const { speakingIds, nextIds } = controller.read(store.$floor);
    const statusOf = readStatuses(controller);
    const lead = agents.find(({ id }) => id === (speakingIds[0] ?? nextIds[0]));
    const current = agents.find(({ id }) => id === this.#focusedId) ?? lead ?? agents[0];

    const old = this.#chips;
    this.#chips = new Map();
    for (const agent of agents) {
      const chip = old.get(agent.id) ?? createChip(agent.id);
      drawChip(chip, { agent, status: statusOf(agent), current: agent === current, refusal }, t);
      this.#chips.set(agent.id, chip);
    }
    placeChildren(this.#list, [...this.#chips.values()]);

    // The first chip is in view to begin with, so starting up reads no layout.
    const shown = this.#lead ?? { id: agents[0]?.id, status: 'next' };
    this.#lead = lead && { id: lead.id, status: statusOf(lead) };
    if (this.#lead && !hasSameFields(this.#lead, shown)) requestAnimationFrame(this.#revealLead);
  }

  readonly #revealLead = (): void => {
    const list = this.#list;
    if (list.scrollWidth <= list.clientWidth && list.scrollHeight <= list.clientHeight) return;
    gestures.need(this.#revealLead)?.revealChip(this.#chips.get(this.#lead?.id));
  };

  #add(): void {
    if (allows(this.store, 'roster'))
      onDemand(this.store, import('./editing.js'), (code) => code.openEditor(this.#roster));
  }

  readonly #makeCurrent = (id: string): void => {
    this.#focusedId = id;
    this.requestUpdate();
  };

  #handleClick(event: Event): void {
    const id = chipOf(event)?.dataset.id;
    const button = (event.target as Element).closest('button');
    if (!id || !button) return;
    this.#makeCurrent(id);
    if (button.matches('.more')) {
      onDemand(this.store, import('./editing.js'), (code) => code.toggleAgentMenu(this.#roster, id, button));
    } else if (allows(this.store, 'turn-order')) {
      this.store.toggleAgent(id);
    }
  }

  #handleKey(event: KeyboardEvent): void {
    if (!/^(Arrow|Home|End)/.test(event.key) || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    onDemand(this.store, gestures.load(), ({ navigate }) => navigate(this.#roster, event));
  }

  #handlePress(press: PointerEvent): void {
    if (this.#locked) return;
    watchForDrag(press, (dragged, event) => {
      onDemand(this.store, gestures.load(), ({ drag }) => drag(this.#roster, dragged, event));
    });
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'agent-list': AgentList;
  }
}
