import { html, LitElement, nothing, type TemplateResult } from 'lit';
import { $chatModes } from '../../store/index.js';
import type { ConversationStore } from '../../store/types.js';
import { ConversationController, conversationProperties } from '../shared/conversation-controller.js';
import { keepTypingInside } from '../shared/keep-typing-inside.js';
import { onDemand } from '../shared/on-demand.js';
import { themeStyles } from '../shared/theme.styles.js';
import { styles } from './chat-mode-selector.styles.js';
import { strings } from './strings.js';

export const SELECTOR_PARTS = 'mode,menu,menu-item';

/**
 * Shows the chat mode, and offers the registered ones with a line on what each does.
 *
 * @tag chat-mode-selector
 * @attr conversation - The name of the conversation to show.
 * @csspart mode - The button that names the current mode.
 * @csspart menu - The open menu.
 * @csspart menu-item - One mode in it.
 */
export class ChatModeSelector extends LitElement {
  static override styles = [themeStyles, styles];
  static override properties = conversationProperties;

  declare conversation?: string;

  readonly #conversation = new ConversationController(this);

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

  override render(): TemplateResult {
    const name = this.#conversation.read(this.store.$mode);
    const mode = this.#conversation.read($chatModes).find((mode) => mode.name === name);
    const refusal = this.#conversation.read(this.store.$restrictions)['turn-order'];
    const label = mode?.label ?? name;
    return html`<button
      class="current"
      part="mode"
      aria-haspopup="menu"
      aria-expanded="false"
      aria-label=${strings.current(label)}
      aria-disabled=${!!refusal}
      title=${refusal ?? mode?.description ?? nothing}
      @click=${this.#open}
    >
      <span>${label}</span>
    </button>`;
  }

  #open(event: Event): void {
    const { store } = this;
    const refusal = store.$restrictions.get()['turn-order'];
    if (refusal) return store.notify({ kind: 'refused', detail: refusal });

    const button = event.currentTarget as HTMLButtonElement;
    const items = $chatModes.get().map(({ name, label = name, description }) => ({
      label,
      description,
      checked: name === store.$mode.get(),
      choose: () => store.setChatMode(name),
    }));
    onDemand(store, import('../shared/menu.js'), ({ toggleMenu }) => toggleMenu(button, strings.menu, items));
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'chat-mode-selector': ChatModeSelector;
  }
}
