import { html, nothing, render, type ReactiveElement } from 'lit';
import { failureOf } from '../../core/index.js';
import { whenPersonLeaves, type DialogOptions, type Panel } from '../../setup/index.js';
import { adoptStyles } from './adopt-styles.js';
import { dialogStyles } from './dialog.styles.js';
import { strings } from './dialog.strings.js';

type Opener = Pick<Panel, 'root' | 't' | 'store'>;

/** A dialog may show one person's words, and acts on one conversation. So it does not stay for the next of either. */
function closeWithConversation(dialog: HTMLDialogElement, opener: Opener): void {
  const { root, store } = opener;
  const host = root.host as ReactiveElement;
  const controller = { hostUpdated: () => opener.store === store || dialog.close() };
  const unlisten = whenPersonLeaves(store, () => dialog.close());
  host.addController(controller);
  dialog.addEventListener('close', () => {
    host.removeController(controller);
    unlisten();
  });
}

/** Opens a modal form in a shadow root. */
export function openDialog(opener: Opener, options: DialogOptions): HTMLDialogElement | undefined {
  const { root, t } = opener;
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
      ${content}
      ${failure ? html`<p class="problem" role="alert">${t.failure(failure.error, failure.problem)}</p>` : nothing}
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
  closeWithConversation(dialog, opener);
  root.append(dialog);
  dialog.showModal();
  return dialog;
}
