import { html } from 'lit';
import type { Message } from '../../core/index.js';
import { followChange } from '../../elements/index.js';
import type { Panel } from '../../setup/index.js';
import { strings } from './strings.js';

/** If the store refuses the edit, the dialog comes back with what was typed. */
export function edit(panel: Panel, message: Message, text = message.text, problem?: unknown): void {
  const { store, t } = panel;
  panel.openDialog({
    title: t(strings.editTitle),
    problem,
    content: html`<textarea
        name="text"
        rows="8"
        dir="auto"
        aria-label=${t(strings.editField)}
        .value=${text}
      ></textarea>
      <p><small>${t(strings.editExplained)}</small></p>`,
    confirmLabel: message.role === 'user' ? t(strings.saveAndSend) : t(strings.save),
    confirm(field, data) {
      if (!field('text')) throw new Error(t(strings.editEmpty));
      const edited = String(data.get('text'));
      if (edited === message.text && message.role === 'agent') return;
      const saving = followChange(panel, () => store.editMessage(message.id, edited));
      saving.catch((error: unknown) => edit(panel, message, edited, error));
    },
  });
}

export function confirmDelete(panel: Panel, { id }: Message): void {
  const { store, attempt, t } = panel;
  panel.openDialog({
    title: t(strings.deleteTitle),
    content: html`<p>${t(strings.deleteExplained)}</p>`,
    confirmLabel: t(strings.deleteConfirm),
    confirm: () => void attempt(() => store.deleteMessage(id)),
  });
}
