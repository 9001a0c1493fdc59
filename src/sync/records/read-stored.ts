import {
  branchTo,
  EMPTY_STATE,
  PAGE_SIZE,
  readDeletedCount,
  type ConversationStorage,
  type Head,
  type ModeLookup,
  type State,
  type WriteSummary,
} from '../../core/index.js';
import { MAX_CATCH_UP, stateFrom } from '../arrivals.js';

const MAX_READS = 5;

export interface Stored {
  state: State;
  /** The writes since the known state, as far as the head remembers them. */
  writes: readonly WriteSummary[];
}

/** Revisions alone do not tell: a conversation that starts afresh counts from 1 again. */
function goesOnFrom(known: Head, head: Head): boolean {
  const lastId = known.changeIds.at(-1);
  return lastId === undefined || head.changeIds.includes(lastId);
}

/** Whether the known conversation has gone from the storage, also where another has begun in its place since. */
export function isGone(known: Head, head: Head): boolean {
  return head.revision === 0 || (head.writes[0]?.revision === 1 && !goesOnFrom(known, head));
}

/** The depth from which the thread has to be read, and what is kept before it. */
function staleFrom({ head: known, thread }: State, head: Head, writes: Stored['writes']): [number, State['thread']] {
  const firstLoaded = known.length - thread.length;
  const from = Math.min(known.length, head.length, ...writes.map((write) => write.from ?? Infinity));
  const isTraceable = known.revision > 0 && goesOnFrom(known, head) && writes.length === head.revision - known.revision;
  if (isTraceable && from >= firstLoaded && head.length - from <= MAX_CATCH_UP) {
    const hasEnough = firstLoaded === 0 || head.length - firstLoaded >= PAGE_SIZE;
    if (hasEnough) return [from, from === known.length ? thread : thread.slice(0, from - firstLoaded)];
  }
  return [Math.max(0, head.length - Math.max(PAGE_SIZE, thread.length)), []];
}

/** Reads what has changed since `known`, and repairs it. Gives `known` back if nothing has. */
export async function readStored(
  storage: ConversationStorage,
  id: string,
  known: State,
  modeNamed: ModeLookup,
): Promise<Stored> {
  let head = await storage.readHead(id);
  for (let reads = 1; ; reads++) {
    if (!head) return { state: known.head.revision > 0 ? EMPTY_STATE : known, writes: [] };
    if (head.revision === known.head.revision && head.branchId === known.head.branchId && goesOnFrom(known.head, head))
      return { state: known, writes: [] };

    const current = head;
    const writes = current.writes.filter(({ revision }) => revision > known.head.revision);
    const [from, kept] = staleFrom(known, current, writes);
    const records = from < current.length ? await storage.readMessages(id, from, current.length) : undefined;
    // Someone may have written between the two reads.
    if (records) head = await storage.readHead(id);
    if (head?.revision !== current.revision && reads < MAX_READS) continue;

    const fresh = records ? branchTo(records, current.leafId, from) : [];
    const deletedCount = await readDeletedCount(storage, id, current);
    const counted = deletedCount === current.deletedCount ? current : { ...current, deletedCount };
    return { state: stateFrom(known, counted, kept, fresh, modeNamed), writes };
  }
}
