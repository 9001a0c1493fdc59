import type { PanelContext } from './panel-context.js';

/** Enough lines for agents that finish together. */
const MAX_LINES = 8;

/** Has a screen reader say a line, after those before it. */
export function say(text: string, { root }: PanelContext): void {
  const region = root.querySelector('.announcer') as HTMLElement;
  const line = document.createElement('p');
  line.textContent = text;
  region.append(line);
  if (region.childElementCount > MAX_LINES) region.firstElementChild?.remove();
}
