import { html, nothing, render, type TemplateResult } from 'lit';
import { adoptStyles } from '../../shared/adopt-styles.js';
import { onDemand } from '../../shared/on-demand.js';
import type { PanelContext } from '../panel-context.js';
import { strings } from '../strings.js';
import { styles } from './menu.styles.js';
import { openSearch } from './search-bar.js';
import { lazyStrings } from './strings.js';
import { exportEntries, importEntry } from './transfer.js';

/** What an entry of the menu can do with it. */
export interface Menu {
  readonly panel: PanelContext;
  /** Replaces the menu's content, and focuses its first control. */
  show(content: TemplateResult): void;
  /** Gives the focus back to the menu's button. */
  close(): void;
}

const ENTRIES: readonly ((menu: Menu) => unknown)[] = [
  searchEntry,
  detailsEntry,
  exportEntries,
  importEntry,
  clearEntry,
];

const openMenus = new WeakMap<PanelContext, Menu>();

export function toggleMenu(panel: PanelContext): void {
  const open = openMenus.get(panel);
  if (open) return open.close();
  const menu = openMenu(panel);
  menu.show(html`${ENTRIES.map((entry) => entry(menu))}`);
}

function openMenu(panel: PanelContext): Menu {
  adoptStyles(panel.root, styles);
  const button = panel.root.querySelector('[part=more]') as HTMLElement;
  const box = panel.root.querySelector('.menu') as HTMLElement;
  const listening = new AbortController();
  const { signal } = listening;
  const controls = (): HTMLElement[] => [...box.querySelectorAll<HTMLElement>('button:enabled')];

  const hide = (): void => {
    listening.abort();
    openMenus.delete(panel);
    button.setAttribute('aria-expanded', 'false');
    render(nothing, box);
  };
  const menu: Menu = {
    panel,
    show(content) {
      render(
        html`<div class="popup" part="menu" role="group" aria-label=${panel.t(strings.more)}>${content}</div>`,
        box,
      );
      controls()[0]?.focus();
    },
    close() {
      button.focus();
      hide();
    },
  };

  const hideIfOutside = (event: Event): void => {
    if (!event.composedPath().some((target) => target === box || target === button)) hide();
  };
  const handleKey = (event: KeyboardEvent): void => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const all = controls();
    if (event.key === 'Escape') menu.close();
    else if (step) all.at((all.indexOf(event.target as HTMLElement) + step) % all.length)?.focus();
    else return;
    // Escape would also close a dialog that the panel is in.
    event.preventDefault();
    event.stopPropagation();
  };
  for (const target of [box, button]) target.addEventListener('keydown', handleKey, { signal });
  // Focus that moves within a shadow root is not reported outside it.
  panel.root.addEventListener('focusin', hideIfOutside, { signal });
  for (const type of ['pointerdown', 'focusin']) addEventListener(type, hideIfOutside, { capture: true, signal });

  button.setAttribute('aria-expanded', 'true');
  openMenus.set(panel, menu);
  return menu;
}

function detailsEntry({ panel, close }: Menu): TemplateResult {
  const show = (): void => {
    close();
    onDemand(panel.store, import('./extras/details.js'), ({ showDetails }) => showDetails(panel));
  };
  return html`<button class="entry" @click=${show}>${panel.t(lazyStrings.details)}</button>`;
}

function searchEntry(menu: Menu): TemplateResult {
  const search = (): void => {
    menu.close();
    openSearch(menu.panel);
  };
  return html`<button class="entry" @click=${search}>${menu.panel.t(lazyStrings.search)}</button>`;
}

function clearEntry(menu: Menu): TemplateResult {
  const { store, attempt, t } = menu.panel;
  const clear = (): void => {
    menu.close();
    void attempt(() => store.clear());
  };
  const question = html`<p id="question">${t(lazyStrings.clearQuestion)}</p>
    <div class="actions">
      <button aria-describedby="question" @click=${menu.close}>${t(strings.cancel)}</button>
      <button class="danger" aria-describedby="question" @click=${clear}>${t(lazyStrings.clearConfirm)}</button>
    </div>`;
  const isEmpty = !store.$messages.get().length;
  return html`<button class="entry" ?disabled=${isEmpty} @click=${() => menu.show(question)}>
    ${t(lazyStrings.clear)}
  </button>`;
}
