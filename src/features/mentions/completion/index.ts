import { html, nothing, render, type TemplateResult } from 'lit';
import type { Agent } from '../../../core/index.js';
import { adoptStyles, agentColor, avatar, isComposing } from '../../../elements/index.js';
import { plural } from '../../../language/index.js';
import type { Panel } from '../../../setup/index.js';
import { openMention, type OpenMention } from './matches.js';
import { strings } from './strings.js';
import { styles } from './styles.js';

/** Typing more of the name finds the rest. */
const MAX_OPTIONS = 6;

/** Completes `@name` in the composer. The focus stays in the field throughout. */
export class Completion {
  readonly #panel: Panel;
  readonly #field: HTMLTextAreaElement;
  readonly #box = document.createElement('div');
  #open?: OpenMention;
  #index = 0;
  /** Whether the person has moved through the options. */
  #moved = false;
  /** The text that the options are for. */
  #text = '';

  constructor(panel: Panel, signal: AbortSignal) {
    this.#panel = panel;
    const field = (this.#field = panel.composer);
    adoptStyles(panel.root, styles);
    // Capturing comes before the field's own Enter, which sends.
    field.addEventListener('keydown', (event) => this.#handleKey(event), { capture: true, signal });
    for (const type of ['blur', 'pointerdown']) field.addEventListener(type, () => this.#show(undefined), { signal });
    signal.addEventListener('abort', () => this.#show(undefined));
    field.ariaAutoComplete = 'list';
    this.#render();
  }

  /** The options close if the text has changed without typing, as when it is sent. */
  view(draft: string): Node {
    if (draft !== this.#text) this.#show(undefined);
    return this.#box;
  }

  suggest(): void {
    const { value, selectionStart } = this.#field;
    const { store, root } = this.#panel;
    const hasFocus = root.activeElement === this.#field;
    this.#text = value;
    this.#show(hasFocus ? openMention(value.slice(0, selectionStart), store.$agents.get()) : undefined);
  }

  #show(open: OpenMention | undefined): void {
    if (open === this.#open) return;
    this.#open = open && { ...open, agents: open.agents.slice(0, MAX_OPTIONS) };
    this.#index = 0;
    this.#moved = false;
    this.#render();
  }

  #handleKey(event: KeyboardEvent): void {
    const open = this.#open;
    if (!open || isComposing(event)) return;
    const { key } = event;
    const isPlain = !event.shiftKey && !event.ctrlKey && !event.metaKey && !event.altKey;
    const step = { ArrowDown: 1, ArrowUp: -1 }[key];
    // After a name that is typed in full, Enter sends.
    const accepts = key === 'Tab' || (key === 'Enter' && (this.#moved || !open.isWhole));
    if (step && isPlain) {
      this.#index = (this.#index + step + open.agents.length) % open.agents.length;
      this.#moved = true;
      this.#render();
    } else if (accepts && isPlain) this.#accept(open.agents[this.#index] as Agent);
    else if (key === 'Escape') this.#show(undefined);
    else return /^(Arrow|Home|End|Page)/.test(key) ? this.#show(undefined) : undefined;
    event.preventDefault();
    event.stopPropagation();
  }

  #accept({ name }: Agent): void {
    const field = this.#field;
    const caret = field.selectionStart;
    const end = field.value[caret] === ' ' ? caret + 1 : caret;
    field.setRangeText(`@${name} `, this.#open?.start ?? caret, end, 'end');
    this.#panel.store.setDraft(field.value);
    this.#show(undefined);
  }

  #render(): void {
    const { store, t } = this.#panel;
    const agents = this.#open?.agents ?? [];
    const option = (agent: Agent, index: number): TemplateResult =>
      // eslint-disable-next-line lit-a11y/click-events-have-key-events -- The field handles the keys.
      html`<li
        id="mention-${index}"
        role="option"
        aria-selected=${index === this.#index}
        ${agentColor(agent)}
        @mousedown=${(event: Event) => event.preventDefault()}
        @click=${() => this.#accept(agent)}
      >
        ${avatar(agent, store.$agents.get())}<bdi>${agent.name}</bdi>
      </li>`;
    const list = html`<ul id="mentions" part="menu" role="listbox" aria-label=${t(strings.mentions)}>
      ${agents.map(option)}
    </ul>`;
    const active = agents[this.#index];
    const status = active ? t(plural(strings.mentionCount, agents.length), agents.length, active.name) : '';
    render(html`${active ? list : nothing}<span class="visually-hidden" role="status">${status}</span>`, this.#box);
    this.#fit();

    const references = { 'aria-controls': 'mentions', 'aria-activedescendant': `mention-${this.#index}` };
    for (const [attribute, id] of Object.entries(references)) {
      if (active) this.#field.setAttribute(attribute, id);
      else this.#field.removeAttribute(attribute);
    }
  }

  /** In a short panel the options scroll, since they would be cut off at its top. */
  #fit(): void {
    const list = this.#box.querySelector('ul');
    if (!list) return;
    const room = list.getBoundingClientRect().bottom - this.#panel.host.getBoundingClientRect().top;
    list.style.maxHeight = `${room}px`;
    const option = list.children[this.#index] as HTMLElement;
    list.scrollTop = option.offsetTop - (list.clientHeight - option.offsetHeight) / 2;
  }
}
