import { html } from 'lit';
import { adoptStyles, isComposing } from '../../../elements/index.js';
import { Query } from '../../../elements/text-search/index.js';
import type { Translate } from '../../../language/index.js';
import type { Content, Panel } from '../../../setup/index.js';
import { strings } from '../strings.js';
import { styles } from './search-bar.styles.js';
import { ThreadSearch } from './thread-search.js';

const MAX_QUERY = 200;

const searches = new WeakMap<Panel, ThreadSearch>();

export async function openSearch(panel: Panel): Promise<void> {
  adoptStyles(panel.root, styles);
  if (!searches.has(panel)) searches.set(panel, new ThreadSearch(panel));
  panel.requestUpdate();
  await panel.host.updateComplete;
  const field = panel.root.querySelector<HTMLInputElement>('.search input');
  field?.focus();
  field?.select();
}

function endSearch(panel: Panel): void {
  searches.get(panel)?.stop();
  searches.delete(panel);
}

export function renderSearch(panel: Panel): Content {
  // What was typed about one conversation does not stay over another, which may be another person's.
  if (searches.get(panel)?.store !== panel.store) endSearch(panel);
  const search = searches.get(panel);
  if (!search) return undefined;
  const { t } = panel;
  const close = (): void => {
    endSearch(panel);
    panel.focusThread();
    panel.requestUpdate();
  };
  const handleKey = (event: KeyboardEvent): void => {
    if (isComposing(event)) return;
    if (event.key === 'Escape') close();
    else if (event.key === 'Enter' && event.target instanceof HTMLInputElement) search.step(event.shiftKey ? -1 : 1);
    else return;
    event.preventDefault();
    event.stopPropagation();
  };
  return html`<div class="search actions" part="search" role="search" @keydown=${handleKey}>
    <input
      type="search"
      dir="auto"
      maxlength=${MAX_QUERY}
      aria-label=${t(strings.field)}
      placeholder=${t(strings.field)}
      @input=${(event: Event) => search.find(new Query((event.target as HTMLInputElement).value))}
    />
    <small role="status">${describe(search, t)}</small>
    <button @click=${() => search.step(1)}>${t(strings.older)}</button>
    <button @click=${() => search.step(-1)}>${t(strings.newer)}</button>
    <button class="quiet" @click=${close}>${t(strings.close)}</button>
  </div>`;
}

function describe({ query, matches, place }: ThreadSearch, t: Translate): string {
  if (query.isEmpty) return '';
  if (!matches) return t(strings.searching);
  return matches.length ? t(strings.matchCount, place + 1, matches.length) : t(strings.noMatches);
}
