import { html, render, type TemplateResult } from 'lit';
import { adoptStyles } from '../shared/adopt-styles.js';
import { dialogStyles } from './dialog.styles.js';
import { editingStrings as strings } from './editing.strings.js';

interface DialogOptions {
  title: string;
  content: TemplateResult;
  confirmLabel: string;
  /** Gets each field's trimmed text. If it throws, the dialog shows why and stays open with what was typed. */
  confirm(field: (name: string) => string): void;
}

/** Opens a modal form in a shadow root. */
export function openDialog(root: ShadowRoot, { title, content, confirmLabel, confirm }: DialogOptions): void {
  if (!root.isConnected || root.querySelector('dialog[open]')) return;
  const dialog = Object.assign(document.createElement('dialog'), { part: 'dialog', ariaLabel: title });

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    const data = new FormData(event.target as HTMLFormElement);
    try {
      confirm((name) => String(data.get(name)).trim());
      dialog.close();
    } catch (error) {
      show((error as Error).message);
    }
  }

  function show(problem?: string): void {
    const form = html`<form @submit=${submit}>
      <h2>${title}</h2>
      ${content} ${problem && html`<p class="problem" role="alert">${problem}</p>`}
      <div class="actions">
        <button type="button" @click=${() => dialog.close()}>${strings.cancel}</button>
        <button class="primary">${confirmLabel}</button>
      </div>
    </form>`;
    render(form, dialog);
  }

  show();
  adoptStyles(root, dialogStyles);
  dialog.addEventListener('close', () => dialog.remove());
  root.append(dialog);
  dialog.showModal();
}
