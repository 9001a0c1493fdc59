import { html, nothing, render, type TemplateResult } from 'lit';
import type { MenuItem } from '../../setup/index.js';
import { adoptStyles } from './adopt-styles.js';
import { menuStyles } from './menu.styles.js';

export type { MenuItem };

const GAP = 6;

/** Opens a menu beside a button in a shadow root, or closes the one that is open there. */
export function toggleMenu(button: HTMLButtonElement, label: string, items: readonly MenuItem[]): void {
  const root = button.getRootNode() as ShadowRoot;
  const open = button.popoverTargetElement as HTMLElement | null;
  if (open) return open.hidePopover();
  if (!button.isConnected) return;

  const menu = document.createElement('div');
  Object.assign(menu, { part: 'menu', popover: 'auto', role: 'menu', ariaLabel: label });
  const close = (): void => {
    menu.hidePopover();
    button.focus();
  };
  render(
    items.map((item) => renderItem(item, close)),
    menu,
  );
  adoptStyles(root, menuStyles);
  root.append(menu);

  // As the menu's invoker, the button does not dismiss it on the way to its own click.
  button.popoverTargetElement = menu;
  button.popoverTargetAction = 'show';
  button.ariaExpanded = 'true';
  menu.addEventListener('keydown', (event) => handleKey(event, menu, close));
  menu.addEventListener('toggle', (event) => event.newState === 'closed' && menu.remove());
  menu.addEventListener('beforetoggle', (event) => {
    if (event.newState === 'open') return;
    button.popoverTargetElement = null;
    button.ariaExpanded = 'false';
  });

  menu.showPopover();
  keepBeside(menu, button);
  (menu.querySelector<HTMLElement>('[aria-checked=true]') ?? menu.querySelector('button'))?.focus();
}

function renderItem({ label, description, checked, refusal, choose }: MenuItem, close: () => void): TemplateResult {
  const note = refusal ?? description;
  const handleClick = (): void => {
    if (refusal) return;
    close();
    choose();
  };
  return html`<button
    part="menu-item"
    tabindex="-1"
    role=${checked === undefined ? 'menuitem' : 'menuitemradio'}
    aria-checked=${checked ?? nothing}
    aria-disabled=${!!refusal}
    @click=${handleClick}
  >
    ${label} ${note ? html`<small>${note}</small>` : nothing}
  </button>`;
}

function handleKey(event: KeyboardEvent, menu: HTMLElement, close: () => void): void {
  // Tab goes on from the button.
  if (event.key === 'Tab') return close();
  const items = [...menu.querySelectorAll('button')];
  const at = items.indexOf(event.target as HTMLButtonElement);
  const to = { ArrowDown: (at + 1) % items.length, ArrowUp: at - 1, Home: 0, End: -1 }[event.key];
  if (event.key === 'Escape') close();
  else if (to !== undefined) items.at(to)?.focus();
  else return;
  event.preventDefault();
  event.stopPropagation();
}

/** No event tells of every scroller and layout change that can move a button, so each frame looks. */
function keepBeside(menu: HTMLElement, button: HTMLElement, last?: DOMRect): void {
  if (!menu.matches(':popover-open')) return;
  const box = button.getBoundingClientRect();
  if (last && (!button.isConnected || box.bottom < 0 || box.top > innerHeight)) return menu.hidePopover();
  if (box.x !== last?.x || box.y !== last.y) place(menu, box);
  requestAnimationFrame(() => keepBeside(menu, button, box));
}

/** Under the button where there is room, or else on the side that has more, and always inside the window. */
function place(menu: HTMLElement, button: DOMRect): void {
  const room = { above: button.top - 2 * GAP, below: innerHeight - button.bottom - 2 * GAP };
  const isBelow = menu.scrollHeight < room.below || room.below >= room.above;
  menu.style.maxHeight = `${isBelow ? room.below : room.above}px`;
  const { offsetWidth: width, offsetHeight: height } = menu;
  const windowWidth = document.documentElement.clientWidth;
  const left = button.left + button.width / 2 > windowWidth / 2 ? button.right - width : button.left;
  menu.style.left = `${Math.max(GAP, Math.min(left, windowWidth - width - GAP))}px`;
  menu.style.top = `${isBelow ? button.bottom + GAP : button.top - GAP - height}px`;
}
