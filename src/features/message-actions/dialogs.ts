import { html } from 'lit';
import { partsOf, type Message } from '../../core/index.js';
import { followChange, reopenIfRefused } from '../../elements/index.js';
import type { Panel } from '../../setup/index.js';
import { strings } from './strings.js';

interface Edited {
  text: string;
  removeFiles: readonly number[];
}

export function edit(
  panel: Panel,
  message: Message,
  { text, removeFiles }: Edited = { text: message.text, removeFiles: [] },
  problem?: unknown,
): void {
  const { store, t } = panel;
  const files = message.role === 'user' ? partsOf(message).filter((part) => part.type === 'file') : [];
  const choices = files.map(
    ({ name }, index) =>
      html`<label class="choice">
        <input type="checkbox" name="keep-${index}" ?checked=${!removeFiles.includes(index)} />
        <span>${t(strings.keepFile, name)}</span>
      </label>`,
  );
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
      ${choices}
      <p><small>${t(strings.editExplained)}</small></p>`,
    confirmLabel: message.role === 'user' ? t(strings.saveAndSend) : t(strings.save),
    confirm(field, data) {
      const edited = {
        text: String(data.get('text')),
        removeFiles: [...files.keys()].filter((index) => !data.has(`keep-${index}`)),
      };
      if (!field('text') && edited.removeFiles.length === files.length) throw new Error(t(strings.editEmpty));
      if (edited.text === message.text && message.role === 'agent') return;
      const saving = followChange(panel, () => store.editMessage(message.id, edited.text, edited));
      reopenIfRefused(panel, saving, (error) => edit(panel, message, edited, error));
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
