import type { Agent, Message } from '../../../core/types.js';
import { placeChildren } from '../../shared/place-children.js';
import { MessageRow, type RowState } from '../message/message-row.js';
import type { PanelContext } from '../panel-context.js';

/** Everything that the look of a thread depends on. */
export interface ThreadState {
  messages: readonly Message[];
  earlier: number;
  agents: readonly Agent[];
  unfinished: readonly Message[];
  unsavedIds: readonly string[];
  restrictions: RowState['restrictions'];
}

/** The index of the first message at or past `depth`. */
function indexAt(messages: readonly Message[], depth: number): number {
  let low = 0;
  let high = messages.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((messages[middle] as Message).depth < depth) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Keeps one row in `list` for each message in a range of depths. Its work depends on that range alone. */
export class Rows {
  /** In order. */
  all: MessageRow[] = [];
  from = 0;
  to = 0;
  readonly #list: HTMLElement;
  readonly #panel: PanelContext;

  constructor(list: HTMLElement, panel: PanelContext) {
    this.#list = list;
    this.#panel = panel;
  }

  show(state: ThreadState, from: number, to: number): void {
    const { messages, earlier, agents, unfinished, unsavedIds, restrictions } = state;
    const old = new Map(this.all.map((row) => [row.message.id, row]));
    // The store may let go of old messages that the reader is still looking at.
    const rows = this.all.filter(({ message: { depth } }) => depth >= from && depth < Math.min(to, earlier));
    const start = indexAt(messages, from);
    let previous = messages[start - 1] ?? rows.at(-1)?.message;
    for (const message of messages.slice(start, indexAt(messages, to))) {
      if (message.deleted) continue;
      const row = old.get(message.id) ?? new MessageRow(this.#panel);
      row.update({
        message,
        agent: agents.find(({ id }) => id === message.agentId),
        opensRound: agents.length > 1 && message.round > (previous ?? message).round,
        unfinished: unfinished.some(({ id }) => id === message.id),
        unsaved: unsavedIds.includes(message.id),
        restrictions,
      });
      rows.push(row);
      previous = message;
    }
    this.#place(rows);
    this.from = from;
    this.to = to;
  }

  clear(): void {
    this.#place([]);
    this.from = this.to = 0;
  }

  #place(rows: MessageRow[]): void {
    const staying = new Set(rows);
    for (const row of this.all) {
      if (staying.has(row)) continue;
      row.release();
      if (row.element.contains(this.#panel.root.activeElement)) this.#panel.thread.focus();
    }
    placeChildren(
      this.#list,
      rows.map(({ element }) => element),
    );
    this.all = rows;
  }
}
