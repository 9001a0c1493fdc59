/** What the pending changes need when the storage has moved on, or takes its time. */
import type { Change, Head, IdentifiedAgent } from '../../core/index.js';
import { modeSettingsOf, type Conversation, type Ledger, type Pending } from '../../store/index.js';

/** The changes that have to go in front of `pending`, which would otherwise be lost on the stored head. */
export function changesToPutFirst(conversation: Conversation, pending: readonly Pending[], head: Head): Change[] {
  const { ledger, owner, settings } = conversation;
  const changes: Change[] = [];
  // The conversation was deleted elsewhere, and its agents and settings with it.
  if (head.revision === 0)
    changes.push(
      conversation.stamp({
        type: 'seed',
        agents: settings.agents as IdentifiedAgent[],
        mode: settings.mode,
        modeSettings: modeSettingsOf(settings),
      }),
    );
  // Turns that ran while the storage was out of reach have been paid for and read.
  const hasRunTurns = pending.some((entry) => entry.change.type === 'start' && !ledger.isAwaited(entry));
  if (hasRunTurns && head.job && head.job.owner !== owner)
    changes.push(conversation.stamp({ type: 'abandon', ownerId: head.job.owner }));
  return changes;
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
  if (superseded.length > 0) ledger.confirm(superseded, ledger.confirmed);
}
