import { html, nothing, type TemplateResult } from 'lit';
import type { FilePart } from '../../core/index.js';
import { renderCross } from '../../elements/index.js';
import type { Translate } from '../../language/index.js';
import type { Panel } from '../../setup/index.js';
import { renderDropZone } from './dropping.js';
import { intakeOf, type Progress, type Refusal } from './intake.js';
import { reading } from './readers.js';
import { strings } from './strings.js';

/** More refusals than this would push the field off the screen, so they scroll. */
const REFUSALS_IN_VIEW = 3;

/** The draft's files, and why some were refused. */
export function renderTray(panel: Panel): TemplateResult {
  const { store, read, t } = panel;
  const intake = intakeOf(store);
  const files = read(store.$settings).draftFiles ?? [];
  const refusals = read(intake.$refusals);
  const progress = read(intake.$progress);
  const refused = html`<div class="refusals" part="notice">
    <div tabindex=${refusals.length > REFUSALS_IN_VIEW ? 0 : nothing}>
      ${refusals.map((refusal) => html`<p>${describeRefusal(refusal, t)}</p>`)}
    </div>
    ${renderCross(panel, t(strings.dismiss), () => intake.$refusals.set([]))}
  </div>`;
  const control = (file: FilePart): TemplateResult =>
    renderCross(panel, t(strings.remove, file.name), () => intake.replace(file));
  const encodingOf = (file: FilePart): unknown =>
    file.encoding &&
    reading.need(panel.requestUpdate)?.renderEncoding(file, (other) => intake.replace(file, other), panel);
  return html`${renderDropZone(panel)}${panel.show('files', { parts: files, control })}${files.map(encodingOf)}
    ${progress && renderProgress(progress, panel)}
    <div aria-live="polite">
      ${refusals.length ? refused : nothing}
      ${files.map(({ name }) => html`<span class="visually-hidden">${t(strings.attached, name)}</span>`)}
    </div>`;
}

function renderProgress({ fileName, done, total, cancel }: Progress, { t }: Panel): TemplateResult {
  const label = t(strings.reading, fileName);
  return html`<div class="reading">
    <span>${label}</span>
    <progress aria-label=${label} value=${total ? done : nothing} max=${total ?? nothing}></progress>
    <button class="quiet" @click=${cancel}>${t(strings.cancel)}</button>
  </div>`;
}

function describeRefusal({ fileName, error, problem }: Refusal, t: Translate): string {
  const reason = t.failure(error, problem);
  return reason.includes(fileName) ? reason : `${t(strings.refused, fileName)} ${reason}`;
}
