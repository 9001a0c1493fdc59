import { html } from 'lit';
import { renderFold } from '../../elements/index.js';
import type { Extension } from '../../setup/index.js';
import { strings } from './strings.js';
import { styles } from './styles.js';

/** The lines in which an agent spoke for someone else, and the way to put them back. */
export const asides: Extension = {
  name: 'asides',
  shownIn: ['full'],
  styles,
  views: {
    messageFooter({ store, attempt, t }, { message: { id, name, aside } }) {
      if (!aside) return undefined;
      return html`<div class="aside" part="aside">
        ${renderFold(t(strings.aside, name), aside)}
        <button
          class="quiet"
          ?hidden=${!!store.$refusals.get()['restore-aside']}
          @click=${() => attempt(() => store.restoreAside(id))}
        >
          ${t(strings.restoreAside)}
        </button>
      </div>`;
    },
  },
};
