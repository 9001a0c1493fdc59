import type { Message } from '../../../../core/index.js';
import type { MenuItem } from '../../../shared/menu.js';
import type { PanelContext } from '../../panel-context.js';

/** The entries that the page adds to a message's menu. One element serves every message, so it stays where it is. */
export function pageActions(message: () => Message, { root }: PanelContext): MenuItem[] {
  const slotted = [...root.host.children].filter(({ slot }) => slot === 'message-action');
  const elements = slotted.flatMap((child) =>
    child instanceof HTMLSlotElement ? child.assignedElements({ flatten: true }) : child,
  );
  const { role } = message();
  return elements
    .filter((element) => !element.matches('[hidden], :disabled'))
    .filter((element) => (element.getAttribute('data-role')?.trim().toLowerCase() ?? role) === role)
    .map((element) => {
      const label = element.textContent.trim();
      const action = element.getAttribute('value') ?? label;
      const choose = (): void => {
        const detail = { action, message: message() };
        element.dispatchEvent(new CustomEvent('message-action', { detail, bubbles: true, composed: true }));
      };
      return { label, choose };
    });
}
