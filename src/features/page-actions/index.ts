import type { Message } from '../../core/index.js';
import { fire } from '../../elements/index.js';
import type { Action, Extension, Panel } from '../../setup/index.js';

/** Makes each button in the `message-action` slot an entry in the messages' menus. */
export const pageActions: Extension = { name: 'page-actions', messageActions: slottedActions, connect: followSlot };

/** In the simple view a message has a menu only while there is something to put in it. */
function followSlot(panel: Panel, signal: AbortSignal): void {
  if (panel.view !== 'simple') return;
  const redrawFor = (nodes: readonly unknown[]): void => {
    if (nodes.some((node) => (node as Element).slot === 'message-action')) panel.redrawMessage();
  };
  const observer = new MutationObserver((records) =>
    redrawFor(records.flatMap(({ addedNodes, removedNodes }) => [...addedNodes, ...removedNodes])),
  );
  observer.observe(panel.host, { childList: true });
  panel.host.addEventListener('slotchange', ({ target }) => redrawFor([target]), { signal });
  signal.addEventListener('abort', () => observer.disconnect());
}

/** One element serves every message, so it stays where it is. */
function slottedActions({ host }: Panel, { role }: Message): Action<[Message]>[] {
  const slotted = [...host.children].filter(({ slot }) => slot === 'message-action');
  const elements = slotted.flatMap((child) =>
    child instanceof HTMLSlotElement ? child.assignedElements({ flatten: true }) : child,
  );
  return elements
    .filter((element) => !element.matches('[hidden], :disabled'))
    .filter((element) => (element.getAttribute('data-role')?.trim().toLowerCase() ?? role) === role)
    .map((element) => {
      const label = element.textContent.trim();
      const action = element.getAttribute('value') ?? label;
      const run = (_: Panel, message: Message): void => {
        const detail = { action, message };
        fire(element, 'message-action', detail);
      };
      return { label, run };
    });
}
