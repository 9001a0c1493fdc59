import { html, LitElement, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { repeat } from 'lit/directives/repeat.js';
import type { Control } from '../../core/adapter.js';
import type { Agent } from '../../core/types.js';
import type { ConversationStore } from '../../store/types.js';
import { ConversationController, conversationProperties } from '../shared/conversation-controller.js';
import { keepTypingInside } from '../shared/keep-typing-inside.js';
import { onDemand } from '../shared/on-demand.js';
import { themeStyles } from '../shared/theme.styles.js';
import { styles } from './agent-list.styles.js';
import { chip, chipOf } from './chip.js';
import { watchForDrag } from './drag-gesture.js';
import type { Roster } from './editing.js';
import { readStatuses, type Status } from './status.js';
import { strings } from './strings.js';

export const LIST_PARTS =
  'chip,agent,enabled,thinking,speaking,failed,picked,next,then,muted,avatar,agent-status,agent-options,add-agent,menu,menu-item,dialog';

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
export class AgentList extends LitElement {
  static override styles = [themeStyles, styles];
  static override properties = { ...conversationProperties, locked: { type: Boolean } };

  declare conversation?: string;
  declare locked?: boolean;

  readonly #conversation = new ConversationController(this);
  /** The agent that the keyboard is on, or was on last. */
  #focusedId?: string;
  /** Who has or gets the turn, and their status. The list scrolls to them when either changes. */
  #lead?: { id: string; status?: Status };
  #announcement = '';

  constructor() {
    super();
    keepTypingInside(this);
  }

  /** The store in use. */
  get store(): ConversationStore {
    return this.#conversation.store;
  }

  set store(store: ConversationStore | undefined) {
    this.#conversation.store = store;
  }

  get #locked(): boolean {
    return this.#conversation.locked || !!this.locked;
  }

  get #roster(): Roster {
    return { store: this.store, root: this.renderRoot as ShadowRoot, locked: this.#locked, move: this.#move };
  }

  override render(): TemplateResult {
    const agents = this.#conversation.read(this.store.$agents);
    const { speakingIds, nextIds } = this.#conversation.read(this.store.$floor);
    const { roster: fixedRoster, 'turn-order': fixedOrder } = this.#conversation.read(this.store.$restrictions);
    const statusOf = readStatuses(this.#conversation);
    const lead = agents.find(({ id }) => id === (speakingIds[0] ?? nextIds[0]));
    const current = agents.find(({ id }) => id === this.#focusedId) ?? lead ?? agents[0];
    this.#lead = lead && { id: lead.id, status: statusOf(lead) };

    const renderChip = (agent: Agent): unknown => {
      const inputs: Parameters<typeof chip> = [agent, statusOf(agent), agent === current, fixedOrder];
      return guard(inputs, () => chip(...inputs));
    };
    const addButton = html`<button
      class="add"
      part="add-agent"
      aria-label=${strings.add}
      aria-disabled=${!!fixedRoster}
      title=${fixedRoster ?? strings.add}
      @click=${this.#add}
    >
      +
    </button>`;
    return html`<div class="bar">
      <div
        class="chips"
        role="toolbar"
        aria-label=${strings.agents}
        @click=${this.#handleClick}
        @keydown=${this.#handleKey}
        @pointerdown=${this.#handlePress}
      >
        ${repeat(agents, ({ id }) => id, renderChip)}
      </div>
      ${agents.length ? nothing : html`<p class="none">${strings.none}</p>`} ${this.#locked ? nothing : addButton}
      <span class="visually-hidden" role="status">${this.#announcement}</span>
    </div>`;
  }

  protected override update(changed: PropertyValues): void {
    const focused = this.shadowRoot?.activeElement as HTMLElement | null;
    // The first chip is in view to begin with, so starting up reads no layout.
    const shown = this.#lead ?? { id: this.store.$agents.get()[0]?.id, status: 'next' };
    super.update(changed);
    // Moving or removing an element takes the focus from it.
    if (focused && !this.shadowRoot?.activeElement) {
      (focused.isConnected ? focused : this.renderRoot.querySelector<HTMLElement>('[tabindex="0"], .add'))?.focus();
    }
    const lead = this.#lead;
    if (lead && (lead.id !== shown.id || lead.status !== shown.status)) requestAnimationFrame(this.#revealLead);
  }

  /** Scrolls the list alone, never the page, and not during a press or a drag. */
  readonly #revealLead = (): void => {
    const lead = this.#chip(this.#lead?.id);
    const list = lead?.parentElement;
    if (!lead || !list || list.matches(':active')) return;
    const [inner, outer] = [lead.getBoundingClientRect(), list.getBoundingClientRect()];
    const overflow = (before: number, after: number): number => Math.min(before - 3, 0) || Math.max(after + 3, 0);
    list.scrollBy(
      overflow(inner.left - outer.left, inner.right - outer.right),
      overflow(inner.top - outer.top, inner.bottom - outer.bottom),
    );
  };

  #chip(id = ''): HTMLElement | null {
    return this.renderRoot.querySelector(`[data-id="${CSS.escape(id)}"]`);
  }

  /** Whether the backend can honour a control. If not, the person is told why. */
  #allows(control: Control): boolean {
    const refusal = this.store.$restrictions.get()[control];
    if (refusal) this.store.notify({ kind: 'refused', detail: refusal });
    return !refusal;
  }

  #add(): void {
    if (this.#allows('roster')) onDemand(this.store, import('./editing.js'), (code) => code.openEditor(this.#roster));
  }

  readonly #move = (id: string, index: number): void => {
    const agents = this.store.$agents.get();
    const agent = agents.find((agent) => agent.id === id);
    if (!agent || !agents[index] || this.#locked || !this.#allows('turn-order')) return;
    this.store.moveAgent(id, index);
    this.#announcement = strings.moved(agent.name, index + 1, agents.length);
  };

  #handleClick(event: Event): void {
    const id = chipOf(event)?.dataset.id;
    const button = (event.target as Element).closest('button');
    if (!id || !button) return;
    this.#focusedId = id;
    this.requestUpdate();
    if (button.matches('.more')) {
      onDemand(this.store, import('./editing.js'), (code) => code.toggleAgentMenu(this.#roster, id, button));
    } else if (this.#allows('turn-order')) {
      this.store.toggleAgent(id);
    }
  }

  #handleKey(event: KeyboardEvent): void {
    const agents = this.store.$agents.get();
    const id = chipOf(event)?.dataset.id;
    const at = agents.findIndex((agent) => agent.id === id);
    const right = this.matches(':dir(rtl)') ? -1 : 1;
    const steps = {
      ArrowRight: right,
      ArrowLeft: -right,
      ArrowDown: 1,
      ArrowUp: -1,
      Home: -at,
      End: agents.length - 1 - at,
    };
    const step = steps[event.key as keyof typeof steps] as number | undefined;
    if (!id || step === undefined || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();

    this.#focusedId = event.altKey ? id : (agents[at + step]?.id ?? id);
    this.requestUpdate();
    if (event.altKey) this.#move(id, at + step);
    else this.#chip(this.#focusedId)?.querySelector('button')?.focus();
  }

  #handlePress(press: PointerEvent): void {
    if (this.#locked) return;
    watchForDrag(press, (dragged, event) => {
      onDemand(this.store, import('./drag.js'), ({ drag }) => {
        const index = drag(dragged, event);
        if (index !== undefined) this.#move(dragged.dataset.id ?? '', index);
      });
    });
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'agent-list': AgentList;
  }
}
