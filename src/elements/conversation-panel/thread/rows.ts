import { render } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import type { Agent, Message } from '../../../core/index.js';
import type { Refusals } from '../../../store/index.js';
import { MessageRow } from '../message/message-row.js';
import type { PanelContext } from '../panel-context.js';
import { arrangeSideBySide } from './side-by-side.js';

/** Everything that the look of a thread depends on. */
export interface ThreadState {
  messages: readonly Message[];
  earlier: number;
  agents: readonly Agent[];
  unfinished: readonly Message[];
  unsavedIds: readonly string[];
  busy: boolean;
  refusals: Refusals;
  /** Whether every message is rendered, as it has to be where the page scrolls and not the thread. */
  showsAll: boolean;
}

/** The rendered messages of a thread. */
export class Rows {
  /** In order. */
  all: MessageRow[] = [];
  readonly list: HTMLElement;
  readonly #panel: PanelContext;

  constructor(list: HTMLElement, panel: PanelContext) {
    this.list = list;
    this.#panel = panel;
  }

  /** How many of them an extension hides. */
  get closed(): number {
    return this.all.filter(({ element }) => element.classList.contains('closed')).length;
  }

  /** An up-to-date row for each of `messages`, which come after `previous`. A message keeps the row that it has. */
  rowsFor(state: ThreadState, messages: readonly Message[], previous?: Message): MessageRow[] {
    const { agents, unfinished, unsavedIds, busy, refusals } = state;
    const old = new Map(this.all.map((row) => [row.message.id, row]));
    const rows: MessageRow[] = [];
    for (const message of messages) {
      const row = old.get(message.id) ?? new MessageRow(this.#panel);
      row.update({
        message,
        previous,
        agent: agents.find(({ id }) => id === message.agentId),
        opensRound: agents.length > 1 && message.round > (previous ?? message).round,
        unfinished: unfinished.some(({ id }) => id === message.id),
        unsaved: unsavedIds.includes(message.id),
        busy,
        refusals,
      });
      rows.push(row);
      previous = message;
    }
    return rows;
  }

  /** Shows these rows and no others. */
  place(rows: MessageRow[]): void {
    const staying = new Set(rows);
    for (const row of this.all) {
      if (staying.has(row)) continue;
      row.release();
      if (row.element.matches(':focus-within')) this.#panel.focusThread();
    }
    const hasChanged = rows.length !== this.all.length || rows.some((row, index) => row !== this.all[index]);
    if (!hasChanged) return;
    render(
      repeat(
        rows,
        (row) => row,
        ({ element }) => element,
      ),
      this.list,
    );
    arrangeSideBySide(rows, this.#panel);
    this.all = rows;
  }
}
