import type { Panel } from '../../../setup/index.js';
import { adoptStyles } from '../../shared/adopt-styles.js';
import type { MessageRow } from '../message/message-row.js';
import { styles } from './side-by-side.styles.js';

/**
 * Puts answers that were given at once in columns. A column follows from the whole group, so that it stays the same when
 * only some of the group is rendered.
 */
export function arrangeSideBySide(rows: readonly MessageRow[], { store, root, view }: Panel): void {
  if (view === 'simple') return;
  const groups = new Map<string | undefined, string[]>();
  for (const { message } of rows) if (message.groupId) groups.set(message.groupId, []);
  if (!groups.size) return;
  adoptStyles(root, styles);
  for (const { id, groupId } of store.$messages.get()) groups.get(groupId)?.push(id);

  for (const { message, element } of rows) {
    const group = groups.get(message.groupId) ?? [];
    const place = group.length > 1 ? group.indexOf(message.id) : -1;
    setColumn(element, 'data-half', place % 2);
    // Two and four fill their lines in pairs.
    setColumn(element, 'data-third', group.length === 2 || group.length === 4 ? -1 : place % 3);
  }
}

function setColumn(row: HTMLElement, attribute: string, column: number): void {
  if (column < 0) row.removeAttribute(attribute);
  else if (row.getAttribute(attribute) !== String(column)) row.setAttribute(attribute, String(column));
}
