/** What happens to the pending changes when the storage has moved on, or takes its time. */
import { apply, MOVED_ON, traitsOf, type Change, type IdentifiedAgent } from '../../core/index.js';
import { createId, type Conversation, type Ledger, type Pending } from '../../store/index.js';

/** Applies the pending changes again, on top of whatever is confirmed now. */
export function replay(ledger: Ledger): void {
  // A claim that has not led to a request yet named its speakers from an outdated state, so it is made afresh.
  const outdated = ledger.pending.filter(({ change, settle }) => change.type === 'start' && settle);
  ledger.drop(outdated);
  ledger.shown = ledger.confirmed;
  const overtaken: Pending[] = [];
  for (const entry of ledger.pending) {
    if (entry.change.type === 'start') entry.change = { ran: entry.effects.written, ...entry.change };
    const { state, ...effects } = apply(ledger.shown, entry.change, ledger.hooks.modeNamed);
    if (state === ledger.shown && entry.settle && traitsOf(entry.change).branches) overtaken.push(entry);
    ledger.shown = state;
    entry.effects = effects;
  }
  ledger.drop(overtaken);
  ledger.hooks.onShow();
  for (const { settle } of outdated) settle?.();
  for (const { settle } of overtaken) settle?.(MOVED_ON);
}

/** Puts a change in front of the pending ones where they would otherwise be lost on the stored state. */
export function protectWhatHasHappened({ ledger, owner, settings }: Conversation): void {
  const {
    pending,
    confirmed: { head },
  } = ledger;
  const stamp = { id: createId(), at: new Date().toISOString(), owner };
  const prepend = (change: Change): unknown =>
    pending.unshift({ change, effects: { written: [], events: [], cleared: false } });
  // Turns that ran while the storage was out of reach have been paid for and read.
  const hasRunTurns = pending.some(({ change, settle }) => change.type === 'start' && !settle);
  if (hasRunTurns && head.job && head.job.owner !== owner)
    prepend({ ...stamp, type: 'abandon', ownerId: head.job.owner });
  // The conversation was deleted elsewhere, and its agents with it.
  if (head.revision === 0)
    prepend({ ...stamp, type: 'seed', agents: settings.agents as IdentifiedAgent[], mode: settings.mode });
}

/** While the storage fails, a long reply would otherwise pile up a copy of itself every second. */
export function dropSupersededProgress(ledger: Ledger): void {
  const reported = new Set<string>();
  const superseded = ledger.pending.toReversed().filter(({ change }) => {
    if (change.type !== 'progress' && change.type !== 'finish' && change.type !== 'pulse') return false;
    const key = change.type === 'pulse' ? '' : change.turnId;
    const isOld = reported.has(key) && change.type !== 'finish';
    reported.add(key);
    return isOld;
  });
  ledger.drop(superseded);
  ledger.settle(superseded);
}
