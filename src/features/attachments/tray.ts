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

/** The draft's files, those on their way to the server, and why some were refused. */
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
    ${progress && renderReading(progress, panel)}
    ${[...read(store.$uploads)].map(([{ name }, share]) => renderProgress(t(strings.uploading, name), share))}
    <div aria-live="polite">
      ${refusals.length ? refused : nothing}
      ${files.map(({ name }) => html`<span class="visually-hidden">${t(strings.attached, name)}</span>`)}
    </div>`;
}

/** Without a `share`, the bar only shows that work goes on. */
function renderProgress(label: string, share?: number, control?: TemplateResult): TemplateResult {
  return html`<div class="progress">
    <span>${label}</span>
    <progress aria-label=${label} value=${share ?? nothing}></progress>
    ${control}
  </div>`;
}

function renderReading({ fileName, done, total, cancel }: Progress, { t }: Panel): TemplateResult {
  const control = html`<button class="quiet" @click=${cancel}>${t(strings.cancel)}</button>`;
  return renderProgress(t(strings.reading, fileName), total ? done / total : undefined, control);
}

function describeRefusal({ fileName, error, problem }: Refusal, t: Translate): string {
  const reason = t.failure(error, problem);
  return reason.includes(fileName) ? reason : `${t(strings.refused, fileName)} ${reason}`;
}
