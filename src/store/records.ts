import { branchTo, type Message, type State } from '../core/index.js';
import { recordsOf, type Ledger } from './ledger.js';

/** The records of every branch between two depths, unsaved ones included. */
export async function readMessages(ledger: Ledger, from: number, to: number): Promise<Message[]> {
  const { messages, cleared } = recordsOf(ledger.pending);
  const isStored = !cleared && ledger.confirmed.head.length > 0;
  const { storage, levels, id } = ledger;
  const stored = isStored ? ((await storage?.readMessages(id, from, to)) ?? levels.slice(from, to).flat()) : [];
  const unsaved = messages.filter(({ depth }) => depth >= from && depth < to);
  return [...new Map([...stored, ...unsaved].map((message) => [message.id, message])).values()];
}

/** Adds up to `count` messages to the start of the loaded thread. */
export function loadEarlier(ledger: Ledger, count: number): Promise<void> {
  return ledger.inTurn(async () => {
    const { head, thread } = ledger.shown;
    const [first] = thread;
    const [leafId, to] = first ? [first.parentId, first.depth] : [head.leafId, head.length];
    if (to === 0 || count < 1) return;
    const from = Math.max(0, to - count);
    const earlier = branchTo(await readMessages(ledger, from, to), leafId, from);
    // A change made meanwhile may have moved the thread to another branch.
    const extend = (state: State): State =>
      (state.thread[0] ? state.thread[0].parentId : state.head.leafId) === leafId
        ? { ...state, thread: earlier.concat(state.thread) }
        : state;
    ledger.confirmed = extend(ledger.confirmed);
    ledger.shown = extend(ledger.shown);
    ledger.hooks.onShow();
  });
}
