import { html, nothing, type TemplateResult } from 'lit';
import { MAX_FILES } from '../../../../core/attachments.js';
import type { Agent, FilePart, WaitingMessage } from '../../../../core/types.js';
import { openDialog } from '../../../shared/dialog.js';
import { toggleMenu } from '../../../shared/menu.js';
import type { PanelContext } from '../../panel-context.js';
import { renderFiles } from '../parts/files.js';
import { namesOf } from '../parts/marks.js';
import { strings as partStrings } from '../parts/strings.js';
import { takesWhispers } from './adapters.js';
import { outboxOf } from './outbox.js';
import { MAX_FILE_MEGABYTES } from './read-file.js';
import { strings } from './strings.js';

/** More refusals than this would push the field off the screen, so they scroll. */
const REFUSALS_IN_VIEW = 3;

export function composerOf({ root }: PanelContext): HTMLTextAreaElement {
  return root.querySelector('[part=composer]') as HTMLTextAreaElement;
}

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
  const { t } = panel;
  const { $to } = outboxOf(panel.store);
  const choice = ({ id, name }: Agent): TemplateResult =>
    html`<label class="choice">
      <input type="checkbox" name="to" value=${id} ?checked=${!!$to.get()?.includes(id)} /><span>${name}</span>
    </label>`;
  openDialog(panel, {
    title: t(strings.whisperTitle),
    content: html`<p>${t(strings.whisperExplained)}</p>
      <div class="choices">${agents.map(choice)}</div>`,
    confirmLabel: t(strings.whisperConfirm),
    confirm(_field, data) {
      const to = data.getAll('to').map(String);
      if (!to.length) throw new Error(strings.whisperNobody);
      $to.set(to);
      // Closing the dialog gives the focus back to its button first.
      queueMicrotask(() => composerOf(panel).focus());
    },
  });
}

/** What stands above the composer's field: the whisper's addressees, the files, and why some were refused. */
export function renderTray(panel: PanelContext): TemplateResult {
  const { read, t } = panel;
  const outbox = outboxOf(panel.store);
  const to = read(outbox.$to);
  const files = read(outbox.$files);
  const refusals = read(outbox.$refusals);
  const cross = (label: string, action: () => void): TemplateResult => {
    const handleClick = (): void => {
      composerOf(panel).focus();
      action();
    };
    return html`<button class="cross quiet" aria-label=${label} title=${label} @click=${handleClick}>×</button>`;
  };
  const whisper = html`<div class="whispering" part="mark">
    <span>${t(strings.whispering, namesOf(to ?? [], panel))}</span>
    ${cross(t(strings.stopWhispering), () => outbox.$to.set(undefined))}
  </div>`;
  const refused = html`<div class="refusals" part="notice">
    <div tabindex=${refusals.length > REFUSALS_IN_VIEW ? 0 : nothing}>
      ${refusals.map((why) => html`<p>${t(why)}</p>`)}
    </div>
    ${cross(t(strings.dismiss), () => outbox.$refusals.set([]))}
  </div>`;
  const removeButton = (file: FilePart): TemplateResult =>
    cross(t(strings.remove, file.name), () => outbox.remove(file));
  return html`${to ? whisper : nothing}${renderFiles(files, panel, removeButton)}
    <div aria-live="polite">
      ${refusals.length ? refused : nothing}
      ${files.map(({ name }) => html`<span class="visually-hidden">${t(strings.attached, name)}</span>`)}
    </div>`;
}

/** The files and the addressees of a message that is not posted yet. */
export function renderHeld({ files = [], to }: WaitingMessage, panel: PanelContext): TemplateResult {
  const { store, t } = panel;
  const agents = store.$agents.get();
  const isGone = to?.some((id) => !agents.some((agent) => agent.id === id));
  const note = isGone ? t(strings.addresseeGone) : to && t(partStrings.whisperTo, namesOf(to, panel));
  return html`${note ? html`<small class=${isGone ? 'gone' : ''} part="mark">${note}</small>` : nothing}
  ${renderFiles(files, panel)}`;
}
