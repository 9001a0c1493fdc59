import type { Json } from '../../core/index.js';
import type { Withdrawal } from './interrupts.js';
import type { Sealed } from './sealed-reasoning.js';

const OURS = 'agent-roundtable';

/** What is kept from one run of a thread to the next. */
export interface ThreadState {
  /** The backend's own. */
  state?: Json;
  /** For the interrupts that ended the last run. */
  withdrawals: Withdrawal[];
  sealed: Sealed[];
}

export function readThreadState(stored: Json | undefined): ThreadState {
  return (stored as Record<string, ThreadState> | undefined)?.[OURS] ?? { state: stored, withdrawals: [], sealed: [] };
}

/** Most threads have only the backend's state, which is then stored as it is. */
export function toStore({ state, withdrawals, sealed }: ThreadState): Json | undefined {
  return withdrawals.length + sealed.length > 0 ? { [OURS]: { state, withdrawals, sealed } } : state;
}
