import {
  failureOf,
  findAgent,
  findMessage,
  originOf,
  type Message,
  type RunningTurn,
  type State,
  type ToolPart,
  type Turn,
} from '../../core/index.js';
import type { Happening } from './events.js';
import { usageAttributes, type Step } from './tracing.js';

const ENDED_CALLS = ['done', 'failed', 'denied'];

export interface Telemetry {
  report(happening: Happening): void;
  tracing: Step;
}

interface OpenTurn {
  claim: RunningTurn;
  personId?: string;
  startedAt: number;
  step: Step;
  /** Its latest, which ends with the turn even if the adapter does not heed Stop. */
  request?: Step;
  /** The calls that have been reported, or that a retry has taken over from an earlier turn. */
  toldCalls: Set<string>;
}

export type RequestEnd = (usage: { inputTokens?: number; outputTokens?: number }, error?: unknown) => void;

const codeOf = (error: unknown): string => failureOf(error).problem?.code ?? 'error';

/** Reports and traces the work that this instance does in one conversation. It goes by what is stored. */
export class Activity {
  readonly #telemetry: Telemetry;
  readonly #conversationId: string;
  readonly #owner: string;
  readonly #turns = new Map<string, OpenTurn>();
  #run?: { id: string; step: Step };

  constructor(telemetry: Telemetry, conversationId: string, owner: string) {
    this.#telemetry = telemetry;
    this.#conversationId = conversationId;
    this.#owner = owner;
  }

  follow(stored: State): void {
    const job = stored.head.job?.owner === this.#owner ? stored.head.job : undefined;
    for (const [id, turn] of this.#turns) {
      const claim = job?.turns.find((other) => other.id === id);
      turn.claim = claim ?? turn.claim;
      const messages = messagesOf(stored, turn.claim);
      this.#reportCalls(turn, messages);
      if (!claim) this.#endTurn(turn, messages.at(-1));
    }
    if (this.#run && this.#run.id !== job?.id) {
      this.#run.step.end();
      this.#run = undefined;
    }
    if (!job) return;
    for (const claim of job.turns) if (!this.#turns.has(claim.id)) this.#beginTurn(stored, job.id, claim);
  }

  /** A moderator's request belongs to no turn. */
  beginRequest(jobId: string, { id }: Turn, model?: string): RequestEnd {
    const turn = this.#turns.get(id);
    const parent = turn?.step ?? this.#runStep(jobId);
    const attributes = { 'gen_ai.operation.name': 'chat', 'gen_ai.request.model': model };
    const step = parent.begin(model ? `chat ${model}` : 'chat', attributes);
    if (turn) turn.request = step;
    return (usage, error) => step.end(usageAttributes(usage), error ? codeOf(error) : undefined);
  }

  async aroundTool(turnId: string, name: string, run: () => unknown): Promise<unknown> {
    const parent = this.#turns.get(turnId)?.step ?? this.#telemetry.tracing;
    const attributes = { 'gen_ai.operation.name': 'execute_tool', 'gen_ai.tool.name': name };
    const step = parent.begin(`execute_tool ${name}`, attributes);
    let failure: string | undefined;
    try {
      return await step.within(run);
    } catch (error) {
      failure = codeOf(error);
      throw error;
    } finally {
      step.end({}, failure);
    }
  }

  #runStep(id: string): Step {
    const attributes = { 'gen_ai.conversation.id': this.#conversationId };
    return (this.#run ??= { id, step: this.#telemetry.tracing.begin('run', attributes) }).step;
  }

  #beginTurn(stored: State, jobId: string, claim: RunningTurn): void {
    const messages = messagesOf(stored, claim);
    const name = findAgent(stored.head, claim.agentId)?.name;
    this.#turns.set(claim.id, {
      claim,
      personId: messages[0] && originOf(stored.head, messages[0], stored.thread).person.id,
      startedAt: performance.now(),
      toldCalls: new Set(endedCallsIn(messages).map(({ id }) => id)),
      step: this.#runStep(jobId).begin(`invoke_agent ${name}`, {
        'gen_ai.operation.name': 'invoke_agent',
        'gen_ai.conversation.id': this.#conversationId,
        'gen_ai.agent.id': claim.agentId,
        'gen_ai.agent.name': name,
      }),
    });
  }

  #reportCalls(turn: OpenTurn, messages: readonly Message[]): void {
    for (const { id, name, state, problem } of endedCallsIn(messages)) {
      if (turn.toldCalls.has(id)) continue;
      turn.toldCalls.add(id);
      const isOffered = problem?.code !== 'tool-not-offered';
      this.#telemetry.report({
        type: 'tool',
        ...this.#about(turn),
        name: isOffered ? name : undefined,
        state,
        code: problem?.code,
      });
    }
  }

  /** The reply is gone if the conversation was cleared or deleted under it. */
  #endTurn(turn: OpenTurn, reply: Message | undefined): void {
    const { status = 'interrupted', usage, model, problem } = reply ?? {};
    this.#turns.delete(turn.claim.id);
    turn.request?.end();
    turn.step.end(usageAttributes(usage), status === 'error' ? (problem?.code ?? 'error') : undefined);
    this.#telemetry.report({
      type: 'turn',
      ...this.#about(turn),
      status: status === 'streaming' ? 'interrupted' : status,
      code: problem?.code,
      model,
      durationMs: Math.round(performance.now() - turn.startedAt),
      ...usage,
    });
  }

  #about({ claim, personId }: OpenTurn): {
    conversationId: string;
    personId?: string;
    turnId: string;
    agentId: string;
  } {
    return { conversationId: this.#conversationId, personId, turnId: claim.id, agentId: claim.agentId };
  }
}

function messagesOf(state: State, { messageIds }: RunningTurn): Message[] {
  return messageIds.flatMap((id) => findMessage(state, id) ?? []).filter(({ deleted }) => !deleted);
}

function endedCallsIn(messages: readonly Message[]): ToolPart[] {
  const calls = messages.flatMap(({ parts = [] }) => parts.filter((part) => part.type === 'tool'));
  return calls.filter(({ state }) => ENDED_CALLS.includes(state));
}
