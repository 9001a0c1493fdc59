import { html } from 'lit';
import { joinParts, type Message } from '../../../../core/index.js';
import { openDialog } from '../../../shared/dialog.js';
import { toggleMenu, type MenuItem } from '../../../shared/menu.js';
import type { PanelContext } from '../../panel-context.js';
import { showBriefing } from './briefing.js';
import { chooseAgent } from './choose-agent.js';
import { followChange } from './follow.js';
import { pageActions } from './page-actions.js';
import { strings } from './strings.js';

const CONFIRM_MS = 2000;

export function toggleMessageMenu(panel: PanelContext, button: HTMLButtonElement): void {
  const { store, thread, attempt, t } = panel;
  const row = thread.rows.all.find(({ element }) => element.contains(button));
  if (!row) return;
  const { message } = row;
  const { id, role, name, status, excluded, briefing } = message;
  const { past, messages: closed } = store.$restrictions.get();
  const cannotAmend = t(past) ?? (status === 'streaming' ? t(strings.stillWriting) : undefined);
  const cannotBranch = cannotAmend ?? (store.$floor.get().busy ? t(strings.busy) : undefined);
  const cannotEdit = cannotBranch ?? (role === 'user' ? t(closed) : undefined);
  toggleMenu(button, t(strings.actions), [
    { label: t(strings.copy), choose: () => copy(row.message, button, panel) },
    { label: t(strings.edit), refusal: cannotEdit, choose: () => edit(message, message.text, panel) },
    ...(role === 'agent' ? regenerateItems(message, cannotBranch, panel) : []),
    {
      label: excluded ? t(strings.include) : t(strings.exclude),
      description: excluded ? t(strings.includeHint) : t(strings.excludeHint),
      refusal: cannotAmend,
      choose: () => attempt(() => store.excludeMessage(id, !excluded)),
    },
    ...(briefing ? [{ label: t(strings.saw, name), choose: () => attempt(() => showBriefing(message, panel)) }] : []),
    ...pageActions(() => row.message, panel),
    { label: t(strings.delete), refusal: cannotAmend, choose: () => confirmDelete(message, panel) },
  ]);
}

function regenerateItems(message: Message, refusal: string | undefined, panel: PanelContext): MenuItem[] {
  const { store, attempt, t } = panel;
  const { id, agentId, audience, name } = message;
  const allowed = store.$agents.get().filter((agent) => audience?.includes(agent.id) ?? true);
  const agents = allowed.filter((agent) => agent.id !== agentId);
  const again = {
    label: t(strings.regenerate),
    refusal: refusal ?? (agents.length < allowed.length ? undefined : t(strings.authorGone, name)),
    choose: () => attempt(() => followChange(panel, () => store.regenerate(id))),
  };
  const question = {
    title: t(strings.regenerateTitle),
    label: t(strings.regenerator),
    confirmLabel: t(strings.regenerate),
  };
  const choose = (): void =>
    chooseAgent(panel, { ...question, agents }, (other) => store.regenerate(id, { agentId: other }));
  return agents.length ? [again, { label: t(strings.regenerateWith), refusal, choose }] : [again];
}

/** Where the clipboard is closed, as on `http://` pages, it selects the text. */
async function copy({ id, text, status }: Message, button: HTMLElement, { store, t }: PanelContext): Promise<void> {
  const live = status === 'streaming' && store.liveParts(id).get();
  const article = button.closest('article') as HTMLElement;
  try {
    await navigator.clipboard.writeText(live ? joinParts(live, 'text') : text);
  } catch {
    const bodies = [...article.querySelectorAll('[part=body]')];
    const last = bodies.at(-1) as Element;
    getSelection()?.setBaseAndExtent(bodies[0] as Element, 0, last, last.childNodes.length);
    return store.notify({ kind: 'refused', detail: strings.noClipboard });
  }
  const note = Object.assign(document.createElement('small'), { className: 'copied', role: 'status' });
  button.after(note);
  // A live region is read out only if it is on the page before its words.
  requestAnimationFrame(() => (note.textContent = t(strings.copied)));
  setTimeout(() => note.remove(), CONFIRM_MS);
}

/** If the store refuses the edit, the dialog comes back with what was typed. */
function edit(message: Message, text: string, panel: PanelContext, problem?: string): void {
  const { store, t } = panel;
  openDialog(panel, {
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
      if (!field('text')) throw new Error(strings.editEmpty);
      const edited = String(data.get('text'));
      if (edited === message.text && message.role === 'agent') return;
      const saving = followChange(panel, () => store.editMessage(message.id, edited));
      saving.catch((error: Error) => edit(message, edited, panel, error.message));
    },
  });
}

function confirmDelete({ id }: Message, panel: PanelContext): void {
  const { store, attempt, t } = panel;
  openDialog(panel, {
    title: t(strings.deleteTitle),
    content: html`<p>${t(strings.deleteExplained)}</p>`,
    confirmLabel: t(strings.deleteConfirm),
    confirm: () => void attempt(() => store.deleteMessage(id)),
  });
}
