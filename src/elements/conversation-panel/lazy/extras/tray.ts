import { html, nothing, type TemplateResult } from 'lit';
import type { FilePart, WaitingMessage } from '../../../../core/index.js';
import type { PanelContext } from '../../panel-context.js';
import { renderFiles } from '../parts/files.js';
import { namesOf } from '../parts/marks.js';
import { strings as partStrings } from '../parts/strings.js';
import { composerOf } from './composer-field.js';
import { outboxOf } from './outbox.js';
import { strings } from './strings.js';

/** More refusals than this would push the field off the screen, so they scroll. */
const REFUSALS_IN_VIEW = 3;

/** What stands above the composer's field: the whisper's addressees, the files, and why some were refused. */
export function renderTray(panel: PanelContext): TemplateResult {
  const { store, read, t } = panel;
  const outbox = outboxOf(store);
  const { draftTo: to, draftFiles: files = [] } = read(store.$settings);
  const refusals = read(outbox.$refusals);
  const cross = (label: string, action: () => void): TemplateResult => {
    const handleClick = (): void => {
      composerOf(panel).focus();
      action();
    };
    return html`<button class="cross quiet" aria-label=${label} title=${label} @click=${handleClick}>&times;</button>`;
  };
  const whisper = html`<div class="whispering" part="mark">
    <span>${t(strings.whispering, namesOf(to ?? [], panel))}</span>
    ${cross(t(strings.stopWhispering), () => store.configure({ draftTo: undefined }))}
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
