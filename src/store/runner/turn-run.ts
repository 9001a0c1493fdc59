import {
  addUsage,
  HISTORY_MESSAGES,
  instructionsFor,
  MAX_REPLY_LENGTH,
  NO_USAGE,
  reportedIn,
  SpeakerGuard,
  usageOf,
  type Adapter,
  type Agent,
  type Briefing,
  type Health,
  type History,
  type Message,
  type ReportedUsage,
  type Turn,
  type TurnEdits,
  type TurnReport,
} from '../../core/index.js';
import type { Conversation } from '../conversation.js';
import { contained, describeError } from '../faults.js';
import { historyFor } from './history.js';
import type { RichEvents } from './rich-events.js';
import { Speech } from './speech.js';

const SUMMARY_TASK = 'Sum up the discussion: what is agreed, what is not, and what you conclude.';

export function requireAdapter(conversation: Conversation, agent: Pick<Agent, 'backend'>): Adapter {
  const adapter = conversation.adapterFor(agent);
  if (adapter) return adapter;
  throw new Error(
    agent.backend
      ? `There is no backend named "${agent.backend}" in the store's "adapters".`
      : 'No backend is set. Set the "backend" and "endpoint" attributes, or the store\'s "adapter".',
  );
}

/** Turns one claimed turn into a stored reply. */
export class TurnRun {
  readonly #controller = new AbortController();
  readonly signal = this.#controller.signal;
  /** One for each speaker that the backend names, or just one. Events go to `speech`. */
  readonly speeches: Speech[] = [];
  speech: Speech;
  /** The backend's score. */
  health?: Health;

  /** One for each request that was answered. */
  readonly #usages = new Set<ReportedUsage>();
  #rich?: RichEvents;
  #briefing?: Briefing;
  #history?: History;
  #maxMessages = 0;
  #length = 0;
  #hasOutput = false;

  constructor(
    readonly conversation: Conversation,
    readonly id: string,
    readonly agent: Agent,
    readonly message: Message,
  ) {
    this.speech = this.beginSpeech(message.id, agent.name);
  }

  get report(): TurnReport {
    const replies = this.speeches.map(({ reply }) => reply);
    return { turnId: this.id, replies, briefing: this.#briefing, model: [...this.#usages].at(-1)?.model };
  }

  /** The turn is no longer ours, so nothing more of it is written. */
  abort(): void {
    this.#controller.abort();
  }

  stop(): void {
    this.#finish({ status: 'stopped' });
  }

  async run(): Promise<void> {
    const { conversation, message, speeches } = this;
    try {
      const adapter = requireAdapter(conversation, this.agent);
      if (conversation.settings.prices) await loadReview();
      this.#maxMessages = Math.max(1, conversation.settings.historyMessages ?? HISTORY_MESSAGES);
      do await this.#request(adapter);
      while (await this.#rich?.continues());

      const isEmpty = speeches.every((speech) => speech.isEmpty);
      const followsReply = conversation.state.thread.some(({ agentId, id }) => agentId && id !== message.id);
      if (isEmpty || followsReply) await loadReview();
      if (isEmpty) throw new Error(review?.explainEmptiness(this) ?? 'The reply was empty.');
      this.#finish({ status: 'complete', ...review?.judge(this) });
    } catch (error) {
      this.#finish({ status: 'error', error: describeError(error) });
    }
  }

  beginSpeech(messageId: string, name: string): Speech {
    const { conversation, agent, id: turnId } = this;
    const { trimImpersonation = true, userName = 'User' } = conversation.settings;
    const others = [{ name: userName }, ...conversation.state.thread.slice(-20), ...conversation.head.agents];
    const trims = trimImpersonation && !this.message.summary;
    const createGuard = (): SpeakerGuard | undefined => (trims ? new SpeakerGuard(name, others) : undefined);

    this.speech = new Speech(messageId, createGuard, (parts) => {
      if (this.signal.aborted) return;
      contained(() => conversation.live.atomOf(messageId).set(parts));
      conversation.live.onGrow?.(messageId);
      if (this.#hasOutput) return;
      this.#hasOutput = true;
      conversation.announce({ agentId: agent.id, turnId, status: 'streaming' });
    });
    this.speeches.push(this.speech);
    return this.speech;
  }

  /** Passes on what the backend sent, as long as the reply stays within its limit. */
  counted(text: string): string {
    if (typeof text !== 'string') throw new TypeError('A text event needs a string.');
    this.#length += text.length;
    if (this.#length <= MAX_REPLY_LENGTH) return text;
    throw new RangeError(`The reply was stopped at ${MAX_REPLY_LENGTH} characters. Set a token limit.`);
  }

  /** Reads one request to its very end, since usage and health often come after the last word. */
  async #request(adapter: Adapter): Promise<void> {
    const { signal, message, agent } = this;
    // A summary is for everyone, and a shared backend thread is read by everyone.
    const viewerId = message.summary || adapter.directsTurns ? undefined : agent.id;
    this.#history ??= await historyFor(this, viewerId, this.#maxMessages);
    signal.throwIfAborted();
    const turn = this.#describeTurn(adapter, this.#history);
    const lengthBefore = this.#length;
    const usage: ReportedUsage = {};
    try {
      for await (const event of adapter.respond(turn, { signal })) {
        signal.throwIfAborted();
        this.#usages.add(usage);
        if (event.type === 'text' || event.type === 'reasoning') {
          this.speech.write(event.type, this.counted(event.text), event.echo);
        } else if (event.type === 'backend-id') {
          this.speech.facts.backendId = this.counted(event.id);
        } else if (event.type === 'usage') {
          Object.assign(usage, reportedIn(event));
        } else {
          this.#rich ??= new (await import('./rich-events.js')).RichEvents(this);
          if (!signal.aborted) this.#rich.take(event);
        }
      }
    } catch (error) {
      const isTooLong = (error as { code?: unknown } | null)?.code === 'context-overflow';
      this.#maxMessages = Math.floor(Math.min(this.#maxMessages, turn.messages.length) / 2);
      if (!isTooLong || this.#length > lengthBefore || this.#maxMessages < 1) throw error;
      this.#history = undefined;
      return this.#request(adapter);
    }
    signal.throwIfAborted();
    for (const speech of this.speeches) speech.flush();
  }

  #describeTurn(adapter: Adapter, { messages, ...given }: History): Turn {
    const { conversation, agent, message } = this;
    const { agents, branchId, backendState } = conversation.head;
    const { tools = [], instructions: sharedInstructions, userName } = conversation.settings;
    const instructions = instructionsFor(agent, agents, sharedInstructions, userName);
    // The agent's own thread may hold whispers, so a summary gets one that is used once.
    const threadKey = message.summary ? this.id : conversation.threadKeyFor(agent);
    this.#briefing = { instructions, ...given };
    return {
      id: this.id,
      conversationId: conversation.ledger.id,
      threadId: `${branchId}/${threadKey}`,
      round: message.round,
      agent,
      agents: agents.map(({ id, name }) => ({ id, name })),
      instructions,
      sharedInstructions,
      messages,
      task: message.summary ? SUMMARY_TASK : undefined,
      tools: tools.map(({ name, description, parameters }) => ({ name, description, parameters })),
      steps: this.#rich?.steps ?? [],
      state: backendState[threadKey],
      roster: adapter.directsTurns ? agents : undefined,
    };
  }

  #finish(ending: Pick<TurnEdits['finish'], 'status' | 'error' | 'repetition' | 'health'>): void {
    if (this.signal.aborted) return;
    const { conversation, message, health } = this;
    this.abort();
    for (const speech of this.speeches) speech.flush();
    this.#rich?.end();
    const priced = [...this.#usages].map((usage) =>
      usageOf(usage, review?.listedCost(usage, message.model, conversation.settings.prices)),
    );
    const usage = priced.length > 0 ? priced.reduce(addUsage, NO_USAGE) : undefined;
    void conversation.dispatch({ type: 'finish', ...this.report, usage, health, ...ending });
  }
}

/** Kept, so that only the first use waits for it. */
let review: typeof import('./review.js') | undefined;

/** A reply does not fail for want of its price or its health score. */
async function loadReview(): Promise<void> {
  review ??= await import('./review.js').catch(() => undefined);
}
