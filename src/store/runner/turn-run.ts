import type { Adapter, AdapterEvent, Turn } from '../../core/adapter.js';
import type { TurnEdits, TurnReport } from '../../core/changes.js';
import { foldName } from '../../core/mentions.js';
import { joinParts } from '../../core/parts.js';
import { SpeakerGuard } from '../../core/speaker-guard.js';
import { findAgent, findMessage } from '../../core/state.js';
import type { Agent, Briefing, Message, Usage } from '../../core/types.js';
import { addUsage, NO_USAGE, priceUsage } from '../../core/usage.js';
import { instructionsFor, selectHistory, type HistoryRequest } from '../../core/view.js';
import type { Conversation } from '../conversation.js';
import { contained, describeError } from '../faults.js';
import { agentIdFromName, createId } from '../ids.js';
import { historyBefore } from './history.js';
import { ReplyWriter } from './reply-writer.js';

type UsageEvent = Extract<AdapterEvent, { type: 'usage' }>;

const SUMMARY_TASK =
  'Sum up the discussion so far for the person: where the participants agree, where they differ, and what you conclude.';

export function requireAdapter(conversation: Conversation, agent: Pick<Agent, 'backend'>): Adapter {
  const adapter = conversation.adapterFor(agent);
  if (adapter) return adapter;
  throw new Error(
    agent.backend
      ? `There is no backend named "${agent.backend}". Add it to the store's "adapters".`
      : 'No backend is set. Give <agent-roundtable> "backend" and "endpoint" attributes, or give the store an "adapter".',
  );
}

/** Turns one claimed turn into a stored reply. */
export class TurnRun {
  readonly writer: ReplyWriter;
  readonly #controller = new AbortController();
  readonly signal = this.#controller.signal;
  /** One for each request that reported usage or was answered. */
  readonly #usages: UsageEvent[] = [];
  readonly #speakerMessages = new Map<string, string>();
  #hasSpeaker = false;
  #hasOutput = false;
  #briefing?: Briefing;
  #health?: number;

  constructor(
    readonly conversation: Conversation,
    readonly id: string,
    readonly agent: Agent,
    readonly message: Message,
  ) {
    this.writer = new ReplyWriter((messageId, parts) => {
      if (this.signal.aborted) return;
      contained(() => conversation.live.atomOf(messageId).set(parts));
      conversation.live.onGrow?.(messageId);
      if (this.#hasOutput) return;
      this.#hasOutput = true;
      conversation.announce({ agentId: agent.id, turnId: id, status: 'streaming' });
    });
    this.#beginMessage(message.id, agent.name);
    this.#speakerMessages.set(id, message.id);
  }

  get report(): TurnReport {
    return {
      turnId: this.id,
      replies: this.writer.replies,
      briefing: this.#briefing,
      model: this.#usages.at(-1)?.model,
    };
  }

  /** The turn is no longer ours, so nothing more of it is written. */
  abort(): void {
    this.#controller.abort();
  }

  stop(): void {
    this.#finish({ status: 'stopped' });
  }

  async run(): Promise<void> {
    const { conversation, writer, signal } = this;
    try {
      const adapter = requireAdapter(conversation, this.agent);
      const history = await historyBefore(conversation, this.message);
      do await this.#request(adapter, history);
      while (writer.toolCalls.length > 0 && (await (await import('./tools.js')).answerToolCalls(this)));

      if (writer.isEmpty) throw new Error(this.#explainEmptiness());
      const repetition = await this.#measureRepetition(history.thread);
      const { replies } = writer;
      this.#finish({
        status: 'complete',
        replies: replies.map((reply) => (reply === replies.at(-1) ? { ...reply, repetition } : reply)),
      });
    } catch (error) {
      if (!signal.aborted) this.#finish({ status: 'error', error: describeError(error) });
    }
  }

  /** Reads one request to its very end, since usage and health often come after the last word. */
  async #request(adapter: Adapter, history: HistoryRequest): Promise<void> {
    const { writer, signal } = this;
    signal.throwIfAborted();
    const turn = this.#describeTurn(adapter, history);
    const usage: UsageEvent = { type: 'usage' };
    const countRequest = (): void => {
      if (this.#usages.at(-1) !== usage) this.#usages.push(usage);
    };
    try {
      for await (const event of adapter.respond(turn, { signal })) {
        if (signal.aborted) break;
        countRequest();
        if (event.type === 'usage') {
          for (const [key, value] of Object.entries(event))
            if (value || value === 0) Object.assign(usage, { [key]: value });
        } else this.#take(event);
      }
    } catch (error) {
      const isTooLong = (error as { code?: unknown } | null)?.code === 'context-overflow';
      const maxMessages = Math.floor(Math.min(history.maxMessages, turn.messages.length) / 2);
      if (!isTooLong || writer.hasOutputInStep || maxMessages < 1) throw error;
      history.maxMessages = maxMessages;
      return this.#request(adapter, history);
    }
    signal.throwIfAborted();
    writer.flush();
  }

  #describeTurn(adapter: Adapter, history: HistoryRequest): Turn {
    const { conversation, agent, message } = this;
    const { agents, branchId, backendState } = conversation.head;
    const { tools = [], instructions: shared, userName } = conversation.settings;
    // A summary is for everyone, and a shared backend thread is read by everyone.
    const viewerId = message.summary || adapter.directsTurns ? undefined : agent.id;
    const { messages, ...given } = selectHistory({ ...history, viewerId, maxTokens: agent.historyTokens });
    const instructions = instructionsFor(agent, agents, shared, userName);
    const threadKey = conversation.threadKeyFor(agent);
    this.#briefing = { instructions, ...given };
    return {
      id: this.id,
      conversationId: conversation.ledger.id,
      threadId: `${branchId}/${threadKey}`,
      round: message.round,
      agent,
      agents: agents.map(({ id, name }) => ({ id, name })),
      instructions,
      messages,
      task: message.summary ? SUMMARY_TASK : undefined,
      tools: tools.map(({ name, description, parameters }) => ({ name, description, parameters })),
      steps: this.writer.steps,
      state: backendState[threadKey],
      roster: adapter.directsTurns ? agents : undefined,
    };
  }

  #take(event: AdapterEvent): void {
    const { conversation } = this;
    if (event.type === 'speaker') this.#changeSpeaker(event);
    else if (event.type === 'health') this.#health = Number.isFinite(event.score) ? event.score : this.#health;
    else if (event.type === 'state') {
      const key = conversation.threadKeyFor(this.agent);
      void conversation.dispatch({
        type: 'backend-state',
        key,
        state: event.state,
        branchId: conversation.head.branchId,
      });
    } else this.writer.take(event);
  }

  #changeSpeaker({ id: key, name, agentId }: Extract<AdapterEvent, { type: 'speaker' }>): void {
    const { conversation, writer } = this;
    const resumed = key === undefined ? undefined : this.#speakerMessages.get(key);
    if (resumed) return writer.switchTo(resumed);

    const { head } = conversation;
    const known =
      findAgent(head, agentId) ??
      head.agents.find((agent) => foldName(agent.name) === foldName(name.trim())) ??
      findAgent(head, agentIdFromName(name));
    const agent = {
      id: known?.id ?? agentIdFromName(name),
      name: known?.name ?? name.trim(),
      backend: this.agent.backend,
    };
    const reuse = !this.#hasSpeaker && writer.isEmpty && writer.toolCalls.length === 0;
    const messageId = reuse ? this.message.id : createId();
    this.#hasSpeaker = true;
    if (reuse) this.#speakerMessages.clear();
    if (key !== undefined) this.#speakerMessages.set(key, messageId);
    void conversation.dispatch({ type: 'speaker', turnId: this.id, messageId, agent, reuse });
    if (!findMessage(conversation.state, messageId))
      throw new RangeError(`There is no room for the speaker "${name}".`);
    this.#beginMessage(messageId, agent.name);
  }

  #beginMessage(messageId: string, name: string): void {
    const { conversation } = this;
    const { trimImpersonation = true, userName = 'User' } = conversation.settings;
    const people = conversation.state.thread.slice(-20).map((message) => message.name);
    const others = [userName, ...people, ...conversation.head.agents.map((agent) => agent.name)].filter(Boolean);
    const trims = trimImpersonation && !this.message.summary;
    this.writer.switchTo(messageId, () => (trims ? new SpeakerGuard(name, others) : undefined));
  }

  #explainEmptiness(): string {
    const { name } = this.agent;
    const cutOff = this.writer.replies.at(-1)?.cutOff;
    if (cutOff === 'length')
      return `${name} reached the token limit before writing anything. Raise the limit, then retry.`;
    if (cutOff === 'filter') return `The backend's content filter withheld ${name}'s reply. Try other words.`;
    return `${name} sent an empty reply. Retry, or skip to the next agent.`;
  }

  async #measureRepetition(thread: readonly Message[]): Promise<number | undefined> {
    if (this.message.audience || this.message.summary || !thread.some(({ agentId }) => agentId)) return undefined;
    const measure = await loadRepetition();
    return measure?.(joinParts(this.writer.replies.at(-1)?.parts ?? [], 'text'), thread);
  }

  #finish(ending: Pick<TurnEdits['finish'], 'status' | 'error'> & Partial<TurnReport>): void {
    if (this.signal.aborted) return;
    const { conversation, agent } = this;
    this.abort();
    this.writer.flush();
    const model = agent.model ?? conversation.adapterFor(agent)?.model;
    const priced = this.#usages.map((usage) => priceUsage(usage, model, conversation.settings.prices));
    const usage: Usage | undefined = priced.length > 0 ? priced.reduce(addUsage, NO_USAGE) : undefined;
    void conversation.dispatch({ type: 'finish', ...this.report, ...ending, usage, health: this.#health });
  }
}

let repetition: typeof import('../../core/repetition.js') | undefined;

/** A reply does not fail for want of its health score. */
async function loadRepetition(): Promise<NonNullable<typeof repetition>['repetitionOf'] | undefined> {
  repetition ??= await import('../../core/repetition.js').catch(() => undefined);
  return repetition?.repetitionOf;
}
