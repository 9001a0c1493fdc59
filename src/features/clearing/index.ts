import { html } from 'lit';
import { offer } from '../../elements/index.js';
import type { Extension, Panel } from '../../setup/index.js';
import { strings } from './strings.js';

/** Empties the conversation, after saying what that deletes. */
export const clearing: Extension = {
  name: 'clearing',
  conversationActions: (panel) =>
    offer(
      panel,
      { type: 'clear' },
      {
        label: panel.t(strings.clear),
        refusal: panel.store.$messages.get().length ? undefined : panel.t(strings.nothingSaid),
        destructive: true,
        run: confirmClearing,
      },
    ),
};

function confirmClearing(panel: Panel): void {
  const { store, attempt, t } = panel;
  panel.openDialog({
    title: t(strings.clear),
    content: html`<p>${t(strings.clearQuestion)}</p>`,
    confirmLabel: t(strings.clearConfirm),
    confirm: () => void attempt(() => store.clear()),
  });
}
