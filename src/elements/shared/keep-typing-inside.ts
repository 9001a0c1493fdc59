import { isComposing } from './keyboard.js';

/**
 * Keeps typing from the page's keyboard shortcuts. Outside a shadow root an event's target is the host, so the page
 * cannot tell that a field has the focus. Escape and Tab go through, for the page's dialogs and focus traps.
 */
export function keepTypingInside(host: HTMLElement): void {
  for (const type of ['keydown', 'keypress', 'keyup'] as const) host.addEventListener(type, stopIfTyping);
}

function stopIfTyping(event: KeyboardEvent): void {
  // What the page has put into a slot is not hidden from it.
  if (event.target !== event.currentTarget) return;
  const target = event.composedPath()[0] as Element;
  const leaves = !isComposing(event) && (event.key === 'Escape' || event.key === 'Tab');
  const controls = event.key === ' ' ? 'input, textarea, select, button, summary' : 'input, textarea, select';
  if (!leaves && target.matches(controls)) event.stopPropagation();
}
