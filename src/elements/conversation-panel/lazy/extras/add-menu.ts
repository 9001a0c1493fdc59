import { html, type TemplateResult } from 'lit';
import { MAX_FILES, type Agent } from '../../../../core/index.js';
import { openDialog } from '../../../shared/dialog.js';
import { toggleMenu } from '../../../shared/menu.js';
import type { PanelContext } from '../../panel-context.js';
import { takesWhispers } from './adapters.js';
import { composerOf } from './composer-field.js';
import { outboxOf } from './outbox.js';
import { MAX_FILE_MEGABYTES } from './read-file.js';
import { strings } from './strings.js';

export function toggleAddMenu(panel: PanelContext, button: HTMLButtonElement): void {
  const { store, t } = panel;
  const closed = t(store.$restrictions.get().messages);
  const agents = store.$agents.get();
  const confidants = agents.filter((agent) => takesWhispers(agent, store));
  const noWhisper = agents.length ? t(strings.notPrivate) : t(strings.noAgents);
  toggleMenu(button, t(strings.add), [
    {
      label: t(strings.attach),
      description: t(strings.attachLimits, MAX_FILES, MAX_FILE_MEGABYTES),
      refusal: closed,
      choose: () => pickFiles(panel),
    },
    {
      label: t(strings.whisper),
      description: t(strings.whisperHint),
      refusal: closed ?? (confidants.length ? undefined : noWhisper),
      choose: () => chooseAddressees(panel, confidants),
    },
  ]);
}

/** No `accept`: it would hide text files whose endings the system does not know. */
function pickFiles(panel: PanelContext): void {
  const outbox = outboxOf(panel.store);
  const input = Object.assign(document.createElement('input'), { type: 'file', multiple: true, hidden: true });
  input.addEventListener('cancel', () => input.remove());
  input.addEventListener('change', () => {
    void outbox.attach([...(input.files ?? [])]);
    input.remove();
    composerOf(panel).focus();
  });
  panel.root.append(input);
  input.click();
}

function chooseAddressees(panel: PanelContext, agents: readonly Agent[]): void {
  const { store, t } = panel;
  const { draftTo } = store.$settings.get();
  const choice = ({ id, name }: Agent): TemplateResult =>
    html`<label class="choice">
      <input type="checkbox" name="to" value=${id} ?checked=${!!draftTo?.includes(id)} /><span>${name}</span>
    </label>`;
  openDialog(panel, {
    title: t(strings.whisperTitle),
    content: html`<p>${t(strings.whisperExplained)}</p>
      <div class="choices">${agents.map(choice)}</div>`,
    confirmLabel: t(strings.whisperConfirm),
    confirm(_field, data) {
      const to = data.getAll('to').map(String);
      if (!to.length) throw new Error(strings.whisperNobody);
      store.configure({ draftTo: to });
      // Closing the dialog gives the focus back to its button first.
      queueMicrotask(() => composerOf(panel).focus());
    },
  });
}
