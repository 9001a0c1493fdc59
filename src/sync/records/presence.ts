import type { Connection } from '../../core/index.js';
import { sleep } from '../../http/index.js';
import type { Conversation, OwnTurns } from '../../store/index.js';

const PULSE_MS = 800;
const SILENCE_MS = 3000;
/** How long the owner of a turn has to act on Stop. A suspended tab lives, but never does. */
const STOP_MS = 1500;

/**
 * Gives up the turns of a store that is gone. Where the storage cannot tell who lives, an owner shows it by writing,
 * and counts as gone after three seconds without a write.
 */
export function watchPresence(
  conversation: Conversation,
  turns: OwnTurns,
  getConnection: () => Connection | undefined,
  catchUp: () => void,
): void {
  const { ledger, lifetime } = conversation;
  const watched = new Map<string, AbortController>();
  let pulse: ReturnType<typeof setInterval> | undefined;
  let stopping: ReturnType<typeof setTimeout> | undefined;

  async function whenSilent(signal: AbortSignal): Promise<void> {
    for (let [revision, silentMs] = [-1, 0]; silentMs < SILENCE_MS && !signal.aborted;) {
      await sleep(SILENCE_MS / 6);
      catchUp();
      await ledger.queue.drained();
      const isSilent = ledger.confirmed.head.revision === revision && conversation.$save.get() !== 'unsaved';
      silentMs = isSilent ? silentMs + SILENCE_MS / 6 : 0;
      revision = ledger.confirmed.head.revision;
    }
  }

  async function watch(ownerId: string, signal: AbortSignal): Promise<void> {
    await (getConnection()?.whenGone?.(ownerId, signal) ?? whenSilent(signal)).catch(() => whenSilent(signal));
    // Its last write may be the end of its turn.
    catchUp();
    await ledger.queue.drained();
    if (!signal.aborted) await conversation.dispatch({ type: 'abandon', ownerId });
  }

  async function takeOverStop(): Promise<void> {
    catchUp();
    await ledger.queue.drained();
    const { job } = conversation.head;
    if (job?.turns.some((turn) => turn.stopping)) await conversation.dispatch({ type: 'abandon', ownerId: job.owner });
  }

  conversation.watchers.add(() => {
    const { job, waiting } = conversation.head;
    // A claim that we had given up on has reached the storage after all.
    const isOrphaned = job?.owner === conversation.owner && job.turns.some(({ id }) => !turns.running.has(id));
    if (isOrphaned && !turns.isClaiming) {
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
    if (job?.turns.some((turn) => turn.stopping) && owners.has(job.owner)) {
      stopping ??= setTimeout(() => void takeOverStop(), STOP_MS);
    } else {
      clearTimeout(stopping);
      stopping = undefined;
    }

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
