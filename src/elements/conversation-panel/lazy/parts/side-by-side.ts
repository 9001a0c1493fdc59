import { adoptStyles } from '../../../shared/adopt-styles.js';
import type { PanelContext } from '../../panel-context.js';
import { styles } from './side-by-side.styles.js';

const watched = new WeakSet<PanelContext>();

/** From now on, keeps the rows of answers that were given at once in columns. */
export function keepSideBySide(panel: PanelContext): void {
  if (watched.has(panel)) return;
  watched.add(panel);
  adoptStyles(panel.root, styles);
  new MutationObserver(() => assignColumns(panel)).observe(panel.root.querySelector('.rows') as Element, {
    childList: true,
  });
  queueMicrotask(() => assignColumns(panel));
}

/** A column follows from the whole group, so that it stays the same when only some of the group is rendered. */
function assignColumns({ store, thread }: PanelContext): void {
  const groups = new Map<string | undefined, string[]>();
  for (const { message } of thread.rows.all) if (message.groupId) groups.set(message.groupId, []);
  if (groups.size) for (const { id, groupId } of store.$messages.get()) groups.get(groupId)?.push(id);

  for (const { message, element } of thread.rows.all) {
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
