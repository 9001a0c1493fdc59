import { html, nothing } from 'lit';
import { joinParts } from '../../../../core/parts.js';
import type { Message } from '../../../../core/types.js';
import { openDialog } from '../../../shared/dialog.js';
import { toggleMenu, type MenuItem } from '../../../shared/menu.js';
import type { PanelContext } from '../../panel-context.js';
import { showBriefing } from './briefing.js';
import { chooseAgent } from './choose-agent.js';
import { followChange } from './follow.js';
import { strings } from './strings.js';

const CONFIRM_MS = 2000;

export function toggleMessageMenu(panel: PanelContext, button: HTMLButtonElement): void {
  const { store, thread, attempt } = panel;
  const row = thread.rows.all.find(({ element }) => element.contains(button));
  if (!row) return;
  const { message } = row;
  const { id, role, name, status, excluded, briefing } = message;
  const { past, messages: closed } = store.$restrictions.get();
  const cannotAmend = past ?? (status === 'streaming' ? strings.stillWriting : undefined);
  const cannotBranch = cannotAmend ?? (store.$floor.get().busy ? strings.busy : undefined);
  const cannotEdit = cannotBranch ?? (role === 'user' ? closed : undefined);
  toggleMenu(button, strings.actions, [
    { label: strings.copy, choose: () => copy(row.message, button, panel) },
    { label: strings.edit, refusal: cannotEdit, choose: () => edit(message, message.text, panel) },
    ...(role === 'agent' ? regenerateItems(message, cannotBranch, panel) : []),
    {
      label: excluded ? strings.include : strings.exclude,
      description: excluded ? strings.includeHint : strings.excludeHint,
      refusal: cannotAmend,
      choose: () => attempt(() => store.excludeMessage(id, !excluded)),
    },
    ...(briefing ? [{ label: strings.saw(name), choose: () => attempt(() => showBriefing(message, panel)) }] : []),
    { label: strings.delete, refusal: cannotAmend, choose: () => confirmDelete(message, panel) },
  ]);
}

function regenerateItems(message: Message, refusal: string | undefined, panel: PanelContext): MenuItem[] {
  const { store, attempt } = panel;
  const { id, agentId, audience, name } = message;
  const allowed = store.$agents.get().filter((agent) => audience?.includes(agent.id) ?? true);
  const agents = allowed.filter((agent) => agent.id !== agentId);
  const again = {
    label: strings.regenerate,
    refusal: refusal ?? (agents.length < allowed.length ? undefined : strings.authorGone(name)),
    choose: () => attempt(() => followChange(panel, () => store.regenerate(id))),
  };
  const question = { title: strings.regenerateTitle, label: strings.regenerator, confirmLabel: strings.regenerate };
  const choose = (): void =>
    chooseAgent(panel, { ...question, agents }, (other) => store.regenerate(id, { agentId: other }));
  return agents.length ? [again, { label: strings.regenerateWith, refusal, choose }] : [again];
}

/** Where the clipboard is closed, as on `http://` pages, it selects the text. */
async function copy({ id, text, status }: Message, button: HTMLElement, { store }: PanelContext): Promise<void> {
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
  requestAnimationFrame(() => (note.textContent = strings.copied));
  setTimeout(() => note.remove(), CONFIRM_MS);
}

/** If the store refuses the edit, the dialog comes back with what was typed. */
function edit(message: Message, text: string, panel: PanelContext, problem?: string): void {
  const { store, root } = panel;
  openDialog(root, {
    title: strings.editTitle,
    problem,
    content: html`<textarea name="text" rows="8" dir="auto" aria-label=${strings.editField} .value=${text}></textarea>
      <p><small>${strings.editExplained}</small></p>`,
    confirmLabel: message.role === 'user' ? strings.saveAndSend : strings.save,
    confirm(field, data) {
      if (!field('text')) throw new Error(strings.editEmpty);
      const edited = String(data.get('text'));
      if (edited === message.text && message.role === 'agent') return;
      const saving = followChange(panel, () => store.editMessage(message.id, edited));
      saving.catch((error: Error) => edit(message, edited, panel, error.message));
    },
  });
}

function confirmDelete({ id, versions = [] }: Message, { store, root, attempt }: PanelContext): void {
  openDialog(root, {
    title: strings.deleteTitle,
    content: html`<p>${strings.deleteExplained} ${versions.length > 1 ? strings.deleteVersions : nothing}</p>`,
    confirmLabel: strings.deleteConfirm,
    confirm: () => void attempt(() => store.deleteMessage(id)),
  });
}
