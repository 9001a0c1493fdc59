import { html, nothing, type TemplateResult } from 'lit';
import type { Message, Part, TextPart } from '../../../core/index.js';
import type { Translate } from '../../../language/index.js';
import { adoptStyles } from '../../shared/adopt-styles.js';
import type { PanelContext } from '../panel-context.js';
import { renderFiles } from './parts/files.js';
import { renderMarks } from './parts/marks.js';
import { keepSideBySide } from './parts/side-by-side.js';
import { renderSources } from './parts/sources.js';
import { strings } from './parts/strings.js';
import { renderToolCall } from './parts/tool-call.js';
import { styles } from './rich-parts.styles.js';

export interface PartsContext {
  message: Message;
  /** Whether the last of the parts is still arriving. */
  growing: boolean;
  panel: PanelContext;
}

/** Draws a run of neighbouring parts, none of which is text. It is called for every update of a streaming reply. */
export function renderParts(parts: readonly Part[], { message, growing, panel }: PartsContext): unknown {
  adoptStyles(panel.root, styles);
  const steps = parts.map((part) => {
    if (part.type === 'reasoning') return renderReasoning(part, growing && part === parts.at(-1), panel.t);
    return part.type === 'tool' ? renderToolCall(part, message, panel) : nothing;
  });
  const files = parts.filter((part) => part.type === 'file');
  const sources = parts.filter((part) => part.type === 'source');
  return [steps, renderFiles(files, panel), sources.length ? renderSources(sources, panel.t) : nothing];
}

/** Draws whatever sets a message apart from a plain one. */
export function renderUnusual(message: Message, panel: PanelContext): unknown {
  adoptStyles(panel.root, styles);
  if (message.groupId) keepSideBySide(panel);
  return [message.aside ? renderAside(message, panel) : nothing, renderMarks(message, panel)];
}

function renderReasoning({ text, seconds }: TextPart, growing: boolean, t: Translate): TemplateResult {
  const finished =
    seconds === undefined ? t(strings.reasoning) : t(strings.reasonedFor, Math.max(1, Math.round(seconds)));
  return html`<details class="fold" part="reasoning">
    <summary>${growing ? t(strings.reasoningNow) : finished}</summary>
    ${renderFoldedText(text)}
  </details>`;
}

function renderAside({ id, name, aside = '' }: Message, panel: PanelContext): TemplateResult {
  const { t } = panel;
  const restore = (): unknown => panel.attempt(() => panel.store.restoreAside(id));
  return html`<div class="aside" part="aside">
    <details class="fold">
      <summary>${t(strings.aside, name)}</summary>
      ${renderFoldedText(aside)}
    </details>
    <button class="quiet" @click=${restore}>${t(strings.restoreAside)}</button>
  </div>`;
}

function renderFoldedText(text: string): TemplateResult {
  return html`<div class="plain" dir="auto">${text.trim()}</div>`;
}
