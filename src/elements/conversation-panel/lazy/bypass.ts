import { html, render, type LitElement } from 'lit';
import type { PanelContext } from '../panel-context.js';
import { lazyStrings } from './strings.js';

/**
 * Puts a button on each side of the thread that takes the focus to the other. Every message is a tab stop, and more of
 * them are rendered as the focus goes on, so the Tab key alone would not get through a long thread.
 */
export function addBypass(panel: PanelContext): void {
  const { root, thread } = panel;
  const [above, below] = [document.createElement('div'), document.createElement('div')];
  thread.scroller.before(above);
  root.querySelector('.dock')?.prepend(below);

  const goDown = (): void => root.querySelector<HTMLElement>('.field :enabled, [part=add]')?.focus();
  const draw = (box: HTMLElement, go: () => void): unknown =>
    render(html`<button class="bypass" @click=${go}>${panel.t(lazyStrings.bypass)}</button>`, box);
  const hostUpdated = (): void => {
    draw(above, goDown);
    draw(below, () => thread.focus());
  };
  (root.host as LitElement).addController({ hostUpdated });
  hostUpdated();
}
