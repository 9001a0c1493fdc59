import { html } from 'lit';
import type { Extension, Panel } from '../../setup/index.js';
import { strings } from './strings.js';

/** Empties the conversation, after saying what that deletes. */
export const clearing: Extension = {
  name: 'clearing',
  conversationActions: ({ store, t }) => [
    {
      label: t(strings.clear),
      refusal: store.$messages.get().length ? undefined : t(strings.nothingSaid),
      destructive: true,
      run: confirmClearing,
    },
  ],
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
