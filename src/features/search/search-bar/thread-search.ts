import type { Message } from '../../../core/index.js';
import { Query } from '../../../elements/text-search/index.js';
import type { Panel } from '../../../setup/index.js';
import type { ConversationStore } from '../../../store/index.js';
import { clearHighlight, highlightMatch } from './highlight.js';
import { findMatches, type Match } from './matches.js';

/** One search of the conversation that a panel shows, and the person's place among its matches. */
export class ThreadSearch {
  readonly store: ConversationStore;
  query = new Query('');
  /** Absent while a search runs. */
  matches?: Match[] = [];
  place = 0;
  readonly #panel: Panel;
  /** The thread that was searched. */
  #searched?: readonly Message[];
  #running?: AbortController;

  constructor(panel: Panel) {
    this.#panel = panel;
    this.store = panel.store;
  }

  async find(query: Query, place = 0): Promise<void> {
    this.stop();
    const { signal } = (this.#running = new AbortController());
    this.query = query;
    this.matches = undefined;
    this.#panel.requestUpdate();
    const slices: Match[][] = [];
    const collect = async (): Promise<void> => {
      for await (const found of findMatches(this.store, query)) {
        if (signal.aborted) return;
        // The newest match shows at once, while the rest of a long thread is counted.
        if (found.length && !slices.length && place === 0) this.#reveal(found[0]);
        if (found.length) slices.push(found);
      }
    };
    if (!query.isEmpty) await this.#panel.attempt(collect);
    if (signal.aborted) return;
    this.matches = slices.flat();
    this.#searched = this.store.$messages.get();
    this.#go(place);
  }

  step(by: number): void {
    if (this.#searched === this.store.$messages.get()) this.#go(this.place + by);
    else void this.find(this.query, this.place + by);
  }

  stop(): void {
    this.#running?.abort();
    clearHighlight();
  }

  #go(place: number): void {
    const matches = this.matches ?? [];
    this.place = matches.length && (place + matches.length) % matches.length;
    this.#panel.requestUpdate();
    this.#reveal(matches[this.place]);
  }

  #reveal(match?: Match): void {
    clearHighlight();
    if (match) this.#panel.reveal(match.depth, (row) => highlightMatch(row, this.query, match.index));
  }
}
