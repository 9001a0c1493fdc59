import { findAgent, findMessage, nextSpeakers, type Job, type TurnEdits } from '../../core/index.js';
import type { Conversation } from '../conversation.js';
import { createId } from '../ids.js';
import { planTurns } from './planning.js';
import { TurnRun } from './turn-run.js';

/** Watches the state and runs the turns that it calls for, in every mode, as long as this store owns the job. */
export class Runner {
  readonly running = new Map<string, TurnRun>();
  /** Set while a claim is shown that is not in `running` yet. */
  isClaiming = false;
  readonly #conversation: Conversation;
  #planning?: { jobId: string; controller: AbortController };

  constructor(conversation: Conversation) {
    this.#conversation = conversation;
    conversation.watchers.add(() => this.#react());
  }

  #react(): void {
    if (this.isClaiming) return;
    const conversation = this.#conversation;
    const claims = new Map(conversation.head.job?.turns.map((turn) => [turn.id, turn]));
    for (const [id, run] of this.running) {
      const claim = claims.get(id);
      if (claim && !claim.stopping) continue;
      this.running.delete(id);
      if (claim) run.stop();
      else run.abort();
    }

    const { job, run } = conversation.head;
    const { ledger, owner, lifetime } = conversation;
    const mayRun = ledger.isLoaded && !lifetime.signal.aborted;
    const isDue = mayRun && job?.owner === owner && job.turns.length === 0;
    if (this.#planning && !(isDue && this.#planning.jobId === job.id)) {
      this.#planning.controller.abort();
      this.#planning = undefined;
    }
    // The mode's code is wanted before its first turn, to show who is next.
    const { load } = conversation.mode;
    if (load)
      return void load().then(
        () => conversation.refresh(),
        (error: unknown) => this.#fail(error),
      );
    if (!isDue || this.#planning) return;
    if (run?.status === 'running' || ((conversation.mode.planTurn || job.continues) && !job.directed))
      void this.#plan(job);
    else this.#start(job, nextSpeakers(conversation.head, conversation.mode));
  }

  async #plan(job: Job): Promise<void> {
    const conversation = this.#conversation;
    const controller = new AbortController();
    const { signal } = controller;
    this.#planning = { jobId: job.id, controller };
    try {
      const plan = await planTurns(conversation, signal);
      if (signal.aborted) return;
      this.#planning = undefined;
      if (plan) this.#start(job, plan.speakers, plan.fromMode);
      else this.#react();
    } catch (error) {
      if (!signal.aborted) this.#fail(error);
    }
  }

  #fail(error: unknown): void {
    const conversation = this.#conversation;
    const { job } = conversation.head;
    conversation.notices.reportFault(error);
    if (job?.owner === conversation.owner)
      void conversation.dispatch({ type: 'end-job', jobId: job.id, reason: 'error' });
  }

  #start({ id: jobId }: Job, speakerIds: readonly string[], plan?: TurnEdits['start']['plan']): void {
    const conversation = this.#conversation;
    const speakers = speakerIds.flatMap((id) => findAgent(conversation.head, id) ?? []);
    // A backend that directs the turns is asked once, however many of its agents are due.
    const asked = [...new Map(speakers.map((agent) => [conversation.threadKeyFor(agent), agent])).values()];
    if (asked.length === 0) return void conversation.dispatch({ type: 'end-job', jobId, reason: 'nobody' });

    const turns = asked.map((agent) => ({
      id: createId(),
      agentId: agent.id,
      model: agent.model ?? conversation.adapterFor(agent)?.model,
    }));
    this.isClaiming = true;
    const claimed = conversation.dispatch({ type: 'start', jobId, turns, plan });
    this.isClaiming = false;

    for (const { id, agentId, messageIds } of conversation.head.job?.turns ?? []) {
      const agent = asked[turns.findIndex((turn) => turn.id === id && turn.agentId === agentId)];
      const message = findMessage(conversation.state, messageIds[0]);
      if (!agent || !message) continue;
      const run = new TurnRun(conversation, id, agent, message);
      this.running.set(id, run);
      // No request is made until the claim is stored, so two stores never both pay for one turn.
      void claimed.then(() => run.run());
    }
    // A listener may have stopped the turn while it was being claimed.
    this.#react();
  }
}
