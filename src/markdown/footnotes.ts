import { shape, type Shape } from './patch.js';

/** The number or name in the text. Once its note has arrived, it is a button that leads there. */
export function drawNoteMarker(label: string, hasNote: boolean): Shape {
  const marker = hasNote ? shape('button', [label], { type: 'button', 'data-marker': label.toLowerCase() }) : label;
  return shape('sup', [marker]);
}

/** A note stands where it was written, so nothing moves while a reply arrives. */
export function drawNote(label: string, content: Shape[], dir?: string): Shape {
  const attributes = { class: 'footnote', role: 'note', tabindex: '-1', 'data-note': label.toLowerCase(), dir };
  return shape('div', [shape('span', [`${label}.`]), shape('div', content)], attributes);
}

export function goToNote(container: HTMLElement, label: string): void {
  container.querySelector<HTMLElement>(`[data-note="${CSS.escape(label)}"]`)?.focus();
}
