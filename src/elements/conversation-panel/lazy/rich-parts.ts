import { html, nothing, type TemplateResult } from 'lit';
import type { Message, Part, TextPart } from '../../../core/types.js';
import { adoptStyles } from '../../shared/adopt-styles.js';
import type { PanelContext } from '../panel-context.js';
import { styles } from './rich-parts.styles.js';
import { lazyStrings } from './strings.js';

export interface PartsContext {
  message: Message;
  /** Whether the last of the parts is still arriving. */
  growing: boolean;
  panel: PanelContext;
}

/** Draws a run of neighbouring parts, none of which is text. It is called for every update of a streaming reply. */
export function renderParts(parts: readonly Part[], { growing, panel }: PartsContext): unknown {
  adoptStyles(panel.root, styles);
  return parts.map((part) =>
    part.type === 'reasoning' ? renderReasoning(part, growing && part === parts.at(-1)) : nothing,
  );
}

function renderReasoning({ text, seconds }: TextPart, growing: boolean): TemplateResult {
  const finished =
    seconds === undefined ? lazyStrings.reasoning : lazyStrings.reasonedFor(Math.max(1, Math.round(seconds)));
  return html`<details class="fold" part="reasoning">
    <summary>${growing ? lazyStrings.reasoningNow : finished}</summary>
    ${renderFoldedText(text)}
  </details>`;
}

export function renderAside({ id, name, aside = '' }: Message, panel: PanelContext): TemplateResult {
  adoptStyles(panel.root, styles);
  const restore = (): unknown => panel.attempt(() => panel.store.restoreAside(id));
  return html`<div class="aside" part="aside">
    <details class="fold">
      <summary>${lazyStrings.aside(name)}</summary>
      ${renderFoldedText(aside)}
    </details>
    <button class="quiet" @click=${restore}>${lazyStrings.restoreAside}</button>
  </div>`;
}

function renderFoldedText(text: string): TemplateResult {
  return html`<div class="plain" dir="auto">${text.trim()}</div>`;
}
