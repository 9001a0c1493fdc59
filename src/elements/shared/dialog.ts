import { html, render, type TemplateResult } from 'lit';
import type { Translate } from '../../language/index.js';
import { adoptStyles } from './adopt-styles.js';
import { dialogStyles } from './dialog.styles.js';
import { strings } from './dialog.strings.js';

interface DialogOptions {
  title: string;
  content: TemplateResult;
  confirmLabel: string;
  /** What was wrong with an earlier attempt. */
  problem?: string;
  /**
   * Gets each field's trimmed text, and the whole form. If it throws, the dialog shows why and stays open with what was
   * typed. A dialog without it is only for reading.
   */
  confirm?(field: (name: string) => string, data: FormData): void;
}

/** Opens a modal form in a shadow root. */
export function openDialog(
  { root, t }: { root: ShadowRoot; t: Translate },
  options: DialogOptions,
): HTMLDialogElement | undefined {
  const { title, content, confirmLabel, confirm } = options;
  if (!root.isConnected || root.querySelector('dialog[open]')) return;
  const dialog = Object.assign(document.createElement('dialog'), { part: 'dialog', ariaLabel: title });

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    const data = new FormData(event.target as HTMLFormElement);
    try {
      confirm?.((name) => String(data.get(name)).trim(), data);
      dialog.close();
    } catch (error) {
      show((error as Error).message);
    }
  }

  function show(problem?: string): void {
    const form = html`<form @submit=${submit}>
      <h2>${title}</h2>
      ${content} ${problem && html`<p class="problem" role="alert">${t(problem)}</p>`}
      <div class="actions">
        ${confirm && html`<button type="button" @click=${() => dialog.close()}>${t(strings.cancel)}</button>`}
        <button class="primary">${confirmLabel}</button>
      </div>
    </form>`;
    render(form, dialog);
  }

  show(options.problem);
  // The focus goes to a control, so a screen reader would pass over the explanation.
  const explanation = dialog.querySelector('p');
  if (explanation) dialog.setAttribute('aria-describedby', (explanation.id = 'explanation'));
  adoptStyles(root, dialogStyles);
  dialog.addEventListener('close', () => dialog.remove());
  root.append(dialog);
  dialog.showModal();
  return dialog;
}
