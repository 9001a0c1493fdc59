import { html, nothing, render } from 'lit';
import { failureOf } from '../../core/index.js';
import type { Translate } from '../../language/index.js';
import type { DialogOptions } from '../../setup/index.js';
import { adoptStyles } from './adopt-styles.js';
import { dialogStyles } from './dialog.styles.js';
import { strings } from './dialog.strings.js';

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
      show(error);
    }
  }

  function show(thrown: unknown): void {
    const failure = thrown ? failureOf(thrown) : undefined;
    const form = html`<form @submit=${submit}>
      <h2>${title}</h2>
      ${content} ${failure ? html`<p class="problem" role="alert">${t.failure(failure.error, failure.problem)}</p>` : nothing}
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
