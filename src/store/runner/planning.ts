import {
  findAgent,
  latestPublic,
  listedCost,
  modeContextOf,
  nextSpeakers,
  reportedIn,
  runEndReason,
  spendingEndReason,
  turnsLeft,
  usageOf,
  type Agent,
  type PlanContext,
  type ReportedUsage,
  type Run,
  type Turn,
  type TurnPlan,
} from '../../core/index.js';
import type { Conversation } from '../conversation.js';
import { createId } from '../ids.js';
import { problems } from './problems.js';
import { requireAdapter } from './turn-context.js';

/** How much of the thread a mode, and a model that it asks, get to see. */
const PLAN_MESSAGES = 30;
const MAX_ANSWER_LENGTH = 20_000;
/** The most phases that a mode may go through for one request. */
const MAX_PHASES = 50;
const FRAME_MS = 16;

export interface Plan {
  speakers: readonly string[];
  fromMode?: Omit<TurnPlan, 'speakers'>;
}

const phases = new WeakMap<Conversation, number>();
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

/** Ends the run if it has reached a cap. Tells whether so. */
function endRunAtCap(conversation: Conversation): boolean {
  const run = activeRun(conversation);
  const reason = run && runEndReason(conversation.state, run, conversation.mode);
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
  const run = activeRun(conversation);
  if (run && spendingEndReason(run)) throw problems.error('run-at-cap');
  const { head, settings } = conversation;
  const source = model && (backend || settings.adapter) ? { backend } : sourceOf(conversation, backend);
  const adapter = requireAdapter(conversation, source);
  if (adapter.directsTurns) throw problems.error('planning-not-possible');

  const id = createId();
  const agent: Agent = {
    ...{ id, name: 'Moderator', instructions, enabled: false, muted: false, displayOrder: -1, addedAt: '', tint: 0 },
    ...{ model: model ?? source.model, backend: source.backend, endpoint: source.endpoint },
  };
  const turn: Turn = {
    ...{ id, threadId: id, conversationId: conversation.id, round: head.round, agent, instructions, task },
    agents: head.agents.map(({ id, name }) => ({ id, name })),
    messages: messages.map(({ files, ...message }) => message),
    tools: [],
    steps: [],
  };

  let answer = '';
  let usage: ReportedUsage | undefined;
  try {
    for await (const event of adapter.respond(turn, { signal })) {
      usage = event.type === 'usage' ? { ...usage, ...reportedIn(event) } : (usage ?? {});
      if (event.type === 'text') answer += event.text;
      if (signal.aborted || answer.length > MAX_ANSWER_LENGTH) break;
    }
    return answer;
  } finally {
    const priced = usage && usageOf(usage, listedCost(usage, agent.model ?? adapter.model, settings.prices));
    if (priced) void conversation.dispatch({ type: 'spend', usage: priced });
  }
}

async function askMode(conversation: Conversation, signal: AbortSignal): Promise<TurnPlan | undefined> {
  const { head, state, mode } = conversation;
  if (!mode.planTurn || head.job?.directed) return undefined;
  const messages = latestPublic(state.thread, PLAN_MESSAGES);
  const phase = head.job?.continues ? (phases.get(conversation) ?? 0) + 1 : 1;
  phases.set(conversation, phase);
  try {
    if (phase > MAX_PHASES) throw problems.error('too-many-phases', { mode: mode.name, limit: MAX_PHASES });
    const plan = await mode.planTurn({
      agents: [...head.agents],
      messages,
      pickedId: head.picked ? nextSpeakers(head, mode)[0] : undefined,
      ...modeContextOf(head, mode),
      continuing: !!head.job?.continues,
      signal,
      ask: (question) => askModel(conversation, { messages, signal }, question),
    });
    return { ...plan, speakers: [...new Set(plan.speakers)] };
  } catch (error) {
    if (!signal.aborted) conversation.reportFault(error);
    return undefined;
  }
}

/** Who speaks now, by the mode's plan and within the run's caps. Nothing, if the state has to be looked at afresh. */
export async function planTurns(conversation: Conversation, signal: AbortSignal): Promise<Plan | undefined> {
  await (activeRun(conversation) && yieldOnceAFrame());
  if (signal.aborted || endRunAtCap(conversation)) return undefined;
  const before = conversation.head;
  const planned = await askMode(conversation, signal);
  const { head, mode } = conversation;
  if (signal.aborted || !head.job || head.mode !== before.mode || endRunAtCap(conversation)) return undefined;

  const { speakers: named, ...fromMode } = planned ?? { speakers: undefined };
  if (named?.length === 0) {
    void conversation.dispatch({ type: 'end-job', jobId: head.job.id, reason: 'floor-returned' });
    return undefined;
  }
  // The person may have muted, removed or picked an agent while the mode was thinking.
  const fallback = nextSpeakers(head, mode);
  const isNewPick = head.picked && (!before.picked || fallback[0] !== nextSpeakers(before, mode)[0]);
  const wasOverridden = isNewPick && named?.length === 1;
  const maySpeak = (id: string): boolean => findAgent(head, id)?.muted === false || (head.picked && id === fallback[0]);
  const eligible = wasOverridden ? [] : (named?.filter(maySpeak) ?? []);
  const run = activeRun(conversation);
  const speakers = (eligible.length > 0 ? eligible : fallback).slice(0, run ? turnsLeft(run) : undefined);
  // Turns that the mode did not plan end its phases, unless they only write a phase's replies again.
  return { speakers, fromMode: head.job.retries ? undefined : fromMode };
}
