import { html, type TemplateResult } from 'lit';
import { ifDefined } from 'lit/directives/if-defined.js';
import type { Panel } from '../../../setup/index.js';

/** A click handler that ignores the second click of a double click, which would land on whatever took the button's place. */
export function singleClick(action: (event: MouseEvent) => unknown): (event: MouseEvent) => void {
  return (event) => {
    if (event.detail < 2) action(event);
  };
}

/** Says what sets a message apart. */
export function renderMark(kind: string, words: string): TemplateResult {
  return html`<small class="mark" part="mark" data-mark=${kind}>${words}</small>`;
}

/** A text that stays folded until the person opens it. */
export function renderFold(summary: string, text: string, part?: string): TemplateResult {
  return html`<details class="fold" part=${ifDefined(part)}>
    <summary>${summary}</summary>
    <div class="plain" dir="auto">${text.trim()}</div>
  </details>`;
}

/** The button that takes something out of the composer's tray, and gives the focus to the field. */
export function renderCross(panel: Panel, label: string, remove: () => void): TemplateResult {
  const handleClick = (): void => {
    panel.composer.focus();
    remove();
  };
  return html`<button class="cross quiet" aria-label=${label} title=${label} @click=${handleClick}>&times;</button>`;
}

/** `path` is SVG path data on a grid of 24. */
export function renderIcon(path: string): TemplateResult {
  return html`<svg class="glyph" viewBox="0 0 24 24" aria-hidden="true"><path d=${path}></path></svg>`;
}
