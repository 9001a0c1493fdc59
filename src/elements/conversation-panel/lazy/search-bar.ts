import { html, render } from 'lit';
import type { Message } from '../../../core/index.js';
import { adoptStyles } from '../../shared/adopt-styles.js';
import { isComposing } from '../../shared/keyboard.js';
import type { PanelContext } from '../panel-context.js';
import { styles } from './search-bar.styles.js';
import { findMessages, patternFor, rangeOfMatch } from './search.js';
import { lazyStrings } from './strings.js';
import { windowOf } from './thread-window.js';

const HIGHLIGHT = 'roundtable-match';
const MAX_QUERY = 200;

/** Looks through the whole thread, of which the browser's own find sees only the rendered part. */
class SearchBar {
  readonly #panel: PanelContext;
  readonly #box: HTMLElement;
  #query = '';
  /** Absent while a search runs. */
  #matches?: Message[] = [];
  #index = 0;
  /** The thread that was searched. */
  #searched?: readonly Message[];
  #running?: AbortController;

  constructor(panel: PanelContext, box: HTMLElement) {
    this.#panel = panel;
    this.#box = box;
    this.#render();
  }

  async #search(query: string, index = 0): Promise<void> {
    const { store, attempt } = this.#panel;
    this.#running?.abort();
    const { signal } = (this.#running = new AbortController());
    this.#query = query.trim();
    this.#matches = undefined;
    this.#render();
    const matches: Message[] = [];
    const isOutdated = (): boolean => signal.aborted || store !== this.#panel.store;
    const collect = async (): Promise<void> => {
      for await (const found of findMessages(store, patternFor(query))) {
        if (isOutdated()) return;
        // The newest match shows at once, while the rest of a long thread is counted.
        if (found[0] && !matches.length && index === 0) this.#reveal(found[0]);
        matches.push(...found);
      }
    };
    if (this.#query) await attempt(collect);
    if (isOutdated()) return;
    this.#matches = matches;
    this.#searched = store.$messages.get();
    this.#go(index);
  }

  #step(by: number): void {
    if (this.#searched === this.#panel.store.$messages.get()) this.#go(this.#index + by);
    else void this.#search(this.#query, this.#index + by);
  }

  #go(index: number): void {
    const matches = this.#matches ?? [];
    this.#index = matches.length && (index + matches.length) % matches.length;
    this.#render();
    this.#reveal(matches[this.#index]);
  }

  #reveal(message?: Message): void {
    CSS.highlights.delete(HIGHLIGHT);
    if (message) windowOf(this.#panel).reveal(message.depth, (row) => this.#highlight(row));
  }

  #highlight(row: HTMLElement): Element | Range {
    const pattern = patternFor(this.#query);
    const range = [...row.querySelectorAll('[part=body]')].map((body) => rangeOfMatch(body, pattern)).find(Boolean);
    if (range) CSS.highlights.set(HIGHLIGHT, new Highlight(range));
    return range ?? row;
  }

  #close(): void {
    this.#running?.abort();
    CSS.highlights.delete(HIGHLIGHT);
    this.#panel.thread.focus();
    this.#box.remove();
  }

  #handleKey(event: KeyboardEvent): void {
    if (isComposing(event)) return;
    if (event.key === 'Escape') this.#close();
    else if (event.key === 'Enter' && event.target instanceof HTMLInputElement) this.#step(event.shiftKey ? -1 : 1);
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  #describe(): string {
    const { t } = this.#panel;
    if (!this.#query) return '';
    if (!this.#matches) return t(lazyStrings.searching);
    return this.#matches.length
      ? t(lazyStrings.matchCount, this.#index + 1, this.#matches.length)
      : t(lazyStrings.noMatches);
  }

  #render(): void {
    const { t } = this.#panel;
    const bar = html`<div class="search actions" part="search" role="search" @keydown=${this.#handleKey}>
      <input
        type="search"
        maxlength=${MAX_QUERY}
        aria-label=${t(lazyStrings.searchField)}
        placeholder=${t(lazyStrings.searchField)}
        @input=${(event: Event) => this.#search((event.target as HTMLInputElement).value)}
      />
      <small role="status">${this.#describe()}</small>
      <button @click=${() => this.#step(1)}>${t(lazyStrings.older)}</button>
      <button @click=${() => this.#step(-1)}>${t(lazyStrings.newer)}</button>
      <button class="quiet" @click=${this.#close}>${t(lazyStrings.close)}</button>
    </div>`;
    render(bar, this.#box, { host: this });
  }
}

export function openSearch(panel: PanelContext): void {
  adoptStyles(panel.root, styles);
  const toolbar = panel.root.querySelector('.toolbar') as HTMLElement;
  if (!toolbar.querySelector('.search')) new SearchBar(panel, toolbar.appendChild(document.createElement('div')));
  const field = toolbar.querySelector<HTMLInputElement>('.search input');
  field?.focus();
  field?.select();
}
