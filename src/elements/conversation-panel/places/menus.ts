import type { Panel } from '../../../setup/index.js';
import type { Menu } from '../../shared/action-menu.js';

/** One of the menus that are about the whole conversation. */
export function panelMenu(
  field: 'composerTools' | 'runActions' | 'conversationActions',
  label: string,
): Menu<[], Panel> {
  return { label, listOf: (extension) => extension[field], about: () => [] };
}
