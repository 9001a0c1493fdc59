import { html, nothing, type TemplateResult } from 'lit';
import { $chatModes } from '../../store/index.js';
import { attempt } from '../shared/attempt.js';
import { ConversationElement } from '../shared/conversation-element.js';
import { toggleMenu } from '../shared/menu.js';
import { reasonOf } from '../shared/reason.js';
import { themeStyles } from '../shared/theme.styles.js';
import { styles } from './chat-mode-selector.styles.js';
import { strings } from './strings.js';

export const SELECTOR_PARTS = 'mode,menu,menu-item';

/**
 * Shows the chat mode, and offers the registered ones with a line on what each does.
 *
 * @tag chat-mode-selector
 * @attr conversation - The name of the conversation to show.
 * @csspart mode - The button that names the current mode. It is plain text where the person may not change the mode.
 * @csspart menu - The open menu.
 * @csspart menu-item - One mode in it.
 */
export class ChatModeSelector extends ConversationElement {
  static override styles = [themeStyles, styles];

  override render(): TemplateResult {
    const { t } = this;
    const name = this.controller.read(this.store.$mode);
    const mode = this.controller.read($chatModes).find((mode) => mode.name === name);
    const refusal = this.controller.read(this.store.$refusals)['set-mode'];
    const label = t(mode?.label ?? name);
    if (refusal) {
      return html`<span class="fixed" part="mode" title=${reasonOf(refusal, t) ?? nothing}>${label}</span>`;
    }
    return html`<button
      class="current"
      part="mode"
      aria-haspopup="menu"
      aria-expanded="false"
      aria-label=${t(strings.current, label)}
      title=${t(mode?.description) ?? nothing}
      @click=${this.#open}
    >
      <span>${label}</span>
    </button>`;
  }

  #open(event: Event): void {
    const { store, t } = this;
    const items = $chatModes.get().map(({ name, label = name, description }) => ({
      label: t(label),
      description: t(description),
      checked: name === store.$mode.get(),
      choose: () => attempt(store, () => store.setChatMode(name)),
    }));
    toggleMenu(event.currentTarget as HTMLButtonElement, t(strings.menu), items);
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'chat-mode-selector': ChatModeSelector;
  }
}
