import { type Connection } from '../../core/index.js';
import type { Conversation, Runner } from '../../store/index.js';

const PULSE_MS = 800;
const SILENCE_MS = 3000;

/**
 * Gives up the turns of a store that is gone. Where the storage cannot tell who lives, an owner shows it by writing,
 * and counts as gone after three seconds without a write.
 */
export function watchPresence(
  conversation: Conversation,
  runner: Runner,
  getConnection: () => Connection | undefined,
  catchUp: () => void,
): void {
  const { ledger, lifetime } = conversation;
  const watched = new Map<string, AbortController>();
  let pulse: ReturnType<typeof setInterval> | undefined;

  async function whenSilent(signal: AbortSignal): Promise<void> {
    for (let [revision, silentMs] = [-1, 0]; silentMs < SILENCE_MS && !signal.aborted;) {
      await new Promise((resolve) => setTimeout(resolve, SILENCE_MS / 6));
      catchUp();
      await ledger.inTurn(async () => undefined);
      const isSilent = ledger.confirmed.head.revision === revision && conversation.$save.get() !== 'unsaved';
      silentMs = isSilent ? silentMs + SILENCE_MS / 6 : 0;
      revision = ledger.confirmed.head.revision;
    }
  }

  async function watch(ownerId: string, signal: AbortSignal): Promise<void> {
    await (getConnection()?.whenGone?.(ownerId, signal) ?? whenSilent(signal)).catch(() => whenSilent(signal));
    // Its last write may be the end of its turn.
    catchUp();
    await ledger.inTurn(async () => undefined);
    if (!signal.aborted) await conversation.dispatch({ type: 'abandon', ownerId });
  }

  conversation.watchers.add(() => {
    const { job, waiting } = conversation.head;
    // A claim that we had given up on has reached the storage after all.
    const isOrphaned = job?.owner === conversation.owner && job.turns.some(({ id }) => !runner.running.has(id));
    if (isOrphaned && !runner.isClaiming) {
      return void conversation.dispatch({ type: 'abandon', ownerId: job.owner });
    }
    const offline = waiting.filter(({ waitsFor }) => waitsFor === 'network');
    const owners = new Set(
      lifetime.signal.aborted ? [] : [...(job ? [job] : []), ...offline].map(({ owner }) => owner),
    );

    if (job && owners.has(conversation.owner) && !getConnection()?.whenGone) {
      pulse ??= setInterval(() => void conversation.dispatch({ type: 'pulse' }), PULSE_MS);
    } else {
      clearInterval(pulse);
      pulse = undefined;
    }

    owners.delete(conversation.owner);
    for (const [owner, controller] of watched) {
      if (owners.delete(owner)) continue;
      controller.abort();
      watched.delete(owner);
    }
    for (const owner of owners) {
      const controller = new AbortController();
      watched.set(owner, controller);
      void watch(owner, controller.signal);
    }
  });
}
