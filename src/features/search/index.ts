import { OnDemand } from '../../loading/index.js';
import type { Extension } from '../../setup/index.js';
import { strings } from './strings.js';

const searchBar = new OnDemand(() => import('./search-bar/index.js'));

/** Looks through the whole thread, of which the browser's own find sees only the rendered part. */
export const search: Extension = {
  name: 'search',
  conversationActions: [{ label: strings.search, run: async (panel) => (await searchBar.require()).openSearch(panel) }],
  views: { toolbar: (panel) => searchBar.module?.renderSearch(panel) },
};
