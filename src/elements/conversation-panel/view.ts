import { VIEWS, type PanelView } from '../../setup/index.js';

/** The view that an attribute names, in any letter case. Nothing for a word that names none. */
export function viewNamed(name: string | null | undefined): PanelView | undefined {
  const word = name?.trim().toLowerCase() || 'full';
  return VIEWS.find((view) => view === word);
}
