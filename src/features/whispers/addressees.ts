import { html, type TemplateResult } from 'lit';
import type { Agent } from '../../core/index.js';
import { adapterOf } from '../../elements/index.js';
import type { Panel } from '../../setup/index.js';
import type { ConversationStore } from '../../store/index.js';
import { strings } from './strings.js';

/** Nothing is private where a backend keeps one thread for all its agents. */
export function takesWhispers(agent: Agent, store: ConversationStore): boolean {
  const adapter = adapterOf(agent, store);
  return !adapter?.directsTurns && !adapter?.directsTurnsOf?.(agent);
}

export function chooseAddressees(panel: Panel): void {
  const { store, t } = panel;
  const agents = store.$agents.get().filter((agent) => takesWhispers(agent, store));
  const { draftTo } = store.$settings.get();
  const choice = ({ id, name }: Agent): TemplateResult =>
    html`<label class="choice">
      <input type="checkbox" name="to" value=${id} ?checked=${!!draftTo?.includes(id)} /><span>${name}</span>
    </label>`;
  panel.openDialog({
    title: t(strings.whisperTitle),
    content: html`<p>${t(strings.whisperExplained)}</p>
      <div class="choices">${agents.map(choice)}</div>`,
    confirmLabel: t(strings.whisperConfirm),
    confirm(_field, data) {
      const to = data.getAll('to').map(String);
      if (!to.length) throw new Error(t(strings.whisperNobody));
      store.configure({ draftTo: to });
      // Closing the dialog gives the focus back to its button first.
      queueMicrotask(() => panel.composer.focus());
    },
  });
}
