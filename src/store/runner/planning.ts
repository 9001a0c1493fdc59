import {
  findAgent,
  latestPublic,
  nextSpeakers,
  phasesOf,
  resultJustAnswered,
  runEndReason,
  turnsLeft,
  type Agent,
  type Head,
  type PlanContext,
  type Run,
  type RunEndReason,
  type TurnEdits,
  type TurnPlan,
} from '../../core/index.js';
import type { Conversation } from '../conversation.js';
import { createDataPart } from '../part-kinds.js';
import { askOffThread } from './ask-off-thread.js';
import { batchOf, nextIndex, phaseOf, readProgress, unfinishedPhase, type Progress } from './phases.js';
import { problems } from './problems.js';

/** How much of the thread a mode, and a model that it asks, get to see. */
const PLAN_MESSAGES = 30;
/** The most phases that a mode may go through for one request. */
const MAX_PHASES = 50;
const FRAME_MS = 16;

export interface Plan {
  speakers: readonly string[];
  fromMode?: TurnEdits['start']['plan'];
}

let yieldedAt = 0;

/** An adapter in the page can answer without ever waiting, and a run would then leave no room to press Stop. */
async function yieldOnceAFrame(): Promise<void> {
  if (performance.now() - yieldedAt < FRAME_MS) return;
  // Unlike a timer, a message is not slowed down in a background tab.
  const { port1, port2 } = new MessageChannel();
  await new Promise((resolve) => {
    port1.onmessage = resolve;
    port2.postMessage(null);
  });
  port1.close();
  yieldedAt = performance.now();
}

function activeRun({ head: { run } }: Conversation): Run | undefined {
  return run?.status === 'running' ? run : undefined;
}

function capReached(conversation: Conversation): RunEndReason | undefined {
  const run = activeRun(conversation);
  return run && runEndReason(conversation.state, run, conversation.mode);
}

/** Ends the run if it has reached a cap. Tells whether so. */
function endRunAtCap(conversation: Conversation): boolean {
  const reason = capReached(conversation);
  if (reason) void conversation.dispatch({ type: 'end-run', reason });
  return !!reason;
}

/** Where the conversation has no backend or no model of its own, those of one of its agents serve. */
function sourceOf(conversation: Conversation, backend?: string): Partial<Agent> {
  const own = conversation.adapterFor({ backend });
  if (own?.model) return { backend };
  const { agents } = conversation.head;
  const peers = own || backend ? agents.filter((agent) => agent.backend === backend) : agents;
  return peers.find((agent) => agent.model) ?? (own ? undefined : peers[0]) ?? { backend };
}

async function askModel(
  conversation: Conversation,
  { messages, signal }: Pick<PlanContext, 'messages' | 'signal'>,
  { instructions, task, model, backend }: Parameters<PlanContext['ask']>[0],
): Promise<string> {
  if (capReached(conversation)) throw problems.error('run-at-cap');
  const isNamed = model && (backend || conversation.settings.adapter);
  const source = isNamed ? { backend } : sourceOf(conversation, backend);
  const route = { model: model ?? source.model, backend: source.backend, endpoint: source.endpoint };
  return askOffThread(conversation, { agent: { name: 'Moderator', instructions, ...route }, messages, task, signal });
}

async function askMode(
  conversation: Conversation,
  progress: Progress,
  signal: AbortSignal,
): Promise<TurnPlan | undefined> {
  const { procedure, end } = progress;
  const { modeNamed } = conversation;
  await modeNamed(procedure.mode).load?.();
  const mode = modeNamed(procedure.mode);
  const { head, state } = conversation;
  if (!mode.planTurn || signal.aborted) return undefined;
  const messages = latestPublic(state.thread, PLAN_MESSAGES);
  const phases = phasesOf(procedure, state.thread);
  try {
    if (nextIndex(progress) >= MAX_PHASES)
      throw problems.error('too-many-phases', { mode: mode.name, limit: MAX_PHASES });
    const plan = await mode.planTurn({
      agents: [...head.agents],
      messages,
      pickedId: head.picked ? nextSpeakers(head, mode)[0] : undefined,
      state: head.modeState,
      settings: procedure.settings,
      continuing: !!head.job?.continues && end?.role !== 'user',
      phases,
      answered: resultJustAnswered(state.thread),
      signal,
      ask: (question) => askModel(conversation, { messages, signal }, question),
    });
    return { ...plan, speakers: [...new Set(plan.speakers)] };
  } catch (error) {
    if (!signal.aborted && !capReached(conversation)) conversation.reportModeFault(error, conversation.mode.name);
    return undefined;
  }
}

/** The mode has named nobody. */
function endRequest(
  conversation: Conversation,
  jobId: string,
  { procedure }: Progress,
  { result, refusal }: TurnPlan,
): void {
  if (result) {
    const { data } = createDataPart({ type: 'data', ...result });
    return void conversation.dispatch({ type: 'conclude', jobId, procedure, result: { ...result, data } });
  }
  if (refusal) void conversation.dispatch({ type: 'notice', kind: 'fault', failure: refusal });
  void conversation.dispatch({ type: 'end-job', jobId, reason: refusal ? 'nobody' : 'floor-returned' });
}

/** Those of a plan's speakers who may speak. The person may have muted, removed or picked an agent while the mode was thinking. */
function stillEligible({ head, mode }: Conversation, before: Head, named: readonly string[]): string[] {
  const [next] = nextSpeakers(head, mode);
  const isNewPick = head.picked && (!before.picked || next !== nextSpeakers(before, mode)[0]);
  if (isNewPick && named.length === 1 && !head.job?.aside) return [];
  return named.filter((id) => findAgent(head, id)?.muted === false || (head.picked && id === next));
}

/** Who speaks now, by the mode's plan and within the run's caps. Nothing, if the state has to be looked at afresh. */
export async function planTurns(conversation: Conversation, signal: AbortSignal): Promise<Plan | undefined> {
  await (activeRun(conversation) && yieldOnceAFrame());
  const before = conversation.head;
  // Counting what has been paid for costs nothing, so a mode that is under way is asked even at a cap.
  if (signal.aborted || (!before.job?.continues && endRunAtCap(conversation))) return undefined;
  const progress = await readProgress(conversation);
  const isDirected = !!before.job?.directed;
  const rest = isDirected ? undefined : unfinishedPhase(conversation, progress);
  const isOver = !isDirected && !rest && progress.end?.phase && !progress.end.phase.continues;
  const planned = isDirected || rest || isOver ? undefined : await askMode(conversation, progress, signal);

  const { head, mode } = conversation;
  if (signal.aborted || !head.job || head.mode !== before.mode) return undefined;
  if (!planned?.result && endRunAtCap(conversation)) return undefined;
  if (isOver || planned?.speakers.length === 0)
    return void endRequest(conversation, head.job.id, progress, planned ?? { speakers: [] });

  const eligible = rest?.speakers ?? stillEligible(conversation, before, planned?.speakers ?? []);
  const due = eligible.length > 0 ? eligible : nextSpeakers(head, mode);
  const phase = rest?.phase ?? (planned && phaseOf(planned, progress, due));
  const run = activeRun(conversation);
  const { speakers, ...fields } = batchOf(progress, phase, due, run ? turnsLeft(run) : Infinity);
  // Turns that the mode did not plan end its phases, unless they only write a phase's replies again.
  if (head.job.retries) return { speakers };
  const { summary = rest && progress.end?.summary, fallback, state } = planned ?? {};
  const continues = phase?.continues || !!fields.phase?.restIds || undefined;
  return { speakers, fromMode: { ...fields, summary, fallback, state, continues } };
}
