import { html, nothing, type TemplateResult } from 'lit';
import { $chatModes } from '../../store/index.js';
import { allows } from '../shared/allows.js';
import { ConversationElement } from '../shared/conversation-element.js';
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
export class ChatModeSelector extends ConversationElement {
  static override styles = [themeStyles, styles];

  override render(): TemplateResult {
    const { t } = this;
    const name = this.controller.read(this.store.$mode);
    const mode = this.controller.read($chatModes).find((mode) => mode.name === name);
    const refusal = this.controller.read(this.store.$restrictions)['turn-order'];
    const label = t(mode?.label ?? name);
    return html`<button
      class="current"
      part="mode"
      aria-haspopup="menu"
      aria-expanded="false"
      aria-label=${t(strings.current, label)}
      aria-disabled=${!!refusal}
      title=${t(refusal ?? mode?.description) ?? nothing}
      @click=${this.#open}
    >
      <span>${label}</span>
    </button>`;
  }

  #open(event: Event): void {
    const { store } = this;
    const button = event.currentTarget as HTMLButtonElement;
    if (allows(store, 'turn-order'))
      onDemand(store, import('./mode-menu.js'), (code) => code.toggleModeMenu(store, button, this.t));
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'chat-mode-selector': ChatModeSelector;
  }
}
