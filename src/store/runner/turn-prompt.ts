import {
  asSeen,
  countPictures,
  instructionsFor,
  isPicture,
  isVisible,
  needsOwnThread,
  outputSchemaOf,
  sightOf,
  MEMORY_TOKENS,
  sizeBelowSilentCut,
  sizeOfMessage,
  sizeOfText,
  taskOf,
  withinBudget,
  withMemory,
  type Adapter,
  type Briefing,
  type History,
  type Memory,
  type Message,
  type ReportedUsage,
  type Sight,
  type SourcePart,
  type Turn,
} from '../../core/index.js';
import { OnDemand } from '../../loading/index.js';
import { bodyFor } from '../settings.js';
import type { Settings } from '../types/index.js';
import { knownLimits, rememberLimits, type Limits } from './model-limits.js';
import type { Past } from './past.js';
import { problems } from './problems.js';
import { quotedText } from './quoting.js';
import type { Supplies } from './supplies.js';
import type { TurnContext } from './turn-context.js';

const summariser = new OnDemand(() => import('./memory/index.js'));

type Steps = Turn['steps'];

/** A prompt that keeps to the limits. */
interface Fitted extends Pick<Turn, 'instructions' | 'closing'> {
  history: History;
  /** The estimated tokens of its first request. */
  tokens: number;
}

function hasCode(error: unknown, wanted: string): boolean {
  const { code, problem } = (error ?? {}) as { code?: unknown; problem?: { code?: unknown } };
  return code === wanted || problem?.code === wanted;
}

/**
 * What the requests of one turn are told. It is fixed when the turn begins, whatever is configured meanwhile, and only
 * made smaller when the model refuses it.
 */
export class TurnPrompt {
  readonly #context: TurnContext;
  readonly #adapter: Adapter;
  readonly #past: Past;
  readonly #supplies: Supplies;
  readonly #maxMessages: number;
  readonly #settings: Settings;
  readonly #modeInstructions?: string;
  readonly #sight: Sight;
  /** The agent's last reply that a model took the prompt of. */
  readonly #previous?: Message;
  #limits: Limits;
  /** What refusals have taught. It is remembered once a request has gone through. */
  #learnt?: Limits;
  #fitted: Fitted;
  #counted?: number;
  /** The start of the history for which the summary was last looked for. */
  #recalled?: { start: number; memory?: Memory };

  constructor(context: TurnContext, adapter: Adapter, past: Past, maxMessages: number, supplies: Supplies) {
    const { conversation, agent, message } = context;
    this.#context = context;
    this.#adapter = adapter;
    this.#past = past;
    this.#maxMessages = maxMessages;
    this.#settings = conversation.settings;
    const { mode, head } = conversation;
    this.#modeInstructions = (message.procedure?.mode ?? mode.name) === mode.name ? mode.instructions : undefined;
    this.#sight = sightOf(message, past.thread, head.agents);
    this.#supplies = supplies;
    this.#previous = past.thread.findLast(
      ({ agentId, briefing, status, summary, phase }) =>
        agentId === agent.id && briefing && status === 'complete' && !summary && phase?.sees !== 'anonymous',
    );
    this.#limits = knownLimits(conversation, agent);
    this.#fitted = this.#fit([]);
    const pictures = this.#fitted.history.messages.flatMap(({ files = [] }) => files.filter(isPicture));
    if (!pictures.some((picture) => adapter.refusesFile?.(picture))) return;
    this.#limits = { ...this.#limits, textOnly: true };
    this.#fitted = this.#fit([]);
  }

  get briefing(): Briefing {
    const { messages, size, ...given } = this.#fitted.history;
    const { instructions, closing } = this.#fitted;
    return {
      ...given,
      ...(this.#recalled?.memory && { memory: this.#recalled.memory }),
      ...(this.#supplies.isPersonal && { isPersonal: true }),
      joined: this.#context.agent.joined,
      instructions: closing ? `${instructions}\n\n${closing}` : instructions,
      size: { tokens: this.#fitted.tokens, words: size.words, counted: this.#counted },
    };
  }

  /** Brings the summary of what the history leaves out, where the author has asked for one. */
  async recall(): Promise<void> {
    const { start, size } = this.#fitted.history;
    if (!this.#hasMemory || start === undefined || start === this.#recalled?.start) return;
    const last = this.#layout === 'shared' ? undefined : this.#previous?.briefing;
    const gap = { start, last, thread: this.#sight.thread, historyTokens: size.tokens, maxTokens: this.#limits.tokens };
    const memory = await (await summariser.require()).recall(this.#context, gap);
    this.#recalled = { start, memory };
  }

  turnAfter(steps: Steps, sources: readonly SourcePart[], correction?: string): Turn {
    const { conversation, id, message } = this.#context;
    const { agent, sharedInstructions, quotes } = this.#supplies;
    const { instructions, closing } = this.#fitted;
    const { branchId, backendState } = conversation.head;
    const threadKey = needsOwnThread(message) ? id : conversation.threadKeyFor(agent);
    return {
      id,
      conversationId: conversation.id,
      threadId: `${branchId}/${threadKey}`,
      round: message.round,
      agent,
      agents: this.#sight.agents.map(({ id, name }) => ({ id, name })),
      instructions,
      closing,
      sharedInstructions,
      messages: withMemory(this.#sight.present(this.#fitted.history.messages), this.briefing),
      quoted: quotedText(quotes, sources),
      task: [taskOf(message), correction].filter(Boolean).join('\n\n') || undefined,
      output: outputSchemaOf(message, agent),
      tools: this.#definitions,
      body: bodyFor(this.#settings, agent),
      steps,
      state: backendState[threadKey],
      roster: this.#adapter.directsTurns
        ? this.#sight.agents.map((each) => (each.id === agent.id ? agent : each))
        : undefined,
    };
  }

  /** Leaves out what the model refused. Tells whether that gives another request to try. */
  shrinkAfter(error: unknown, steps: Steps): boolean {
    const before = this.#fitted.history;
    if (hasCode(error, 'pictures-refused') && before.messages.some(countPictures)) {
      this.#limits = { ...this.#limits, textOnly: true };
      this.#learnt = { ...this.#learnt, textOnly: true };
      this.#fitted = this.#fit(steps);
      return true;
    }
    if (!hasCode(error, 'context-overflow')) return false;

    const refused = before.size.tokens + this.#overhead(steps);
    const half = Math.floor(refused / 2);
    const last = this.#previous?.briefing?.size?.tokens ?? 0;
    // A size far below the refused one says little: one huge message may lie between them.
    const worked = last < refused && last > half ? last : undefined;
    // Just below the refused size, the cut halves the history. Half of it leaves no room for a huge opening question.
    for (const tokens of [worked ?? refused - 1, half]) {
      this.#limits = { ...this.#limits, tokens };
      this.#fitted = this.#fit(steps);
      const { messages, size, pictures } = this.#fitted.history;
      if (size.tokens >= before.size.tokens) continue;
      // Where only pictures had to go, it may be their bytes that were too many, and words need no limit.
      const learnt =
        messages.length === before.messages.length
          ? { pictures }
          : { tokens: Math.max(Math.min(worked ?? half, tokens), this.#fitted.tokens) };
      this.#learnt = { ...this.#learnt, ...learnt };
      return true;
    }
    return false;
  }

  /** The model took the request. */
  noteAccepted(): void {
    if (this.#learnt) rememberLimits(this.#context.conversation, this.#context.agent, this.#learnt);
    this.#learnt = undefined;
  }

  /** Takes the usage of a request that held this prompt and nothing more, to see whether the model read all of it. */
  noteCount({ inputTokens, model = this.#context.message.model }: ReportedUsage): void {
    const { conversation, agent } = this.#context;
    this.#counted = inputTokens;
    const before = this.#previous?.model === model ? this.#previous?.briefing : undefined;
    const tokens = sizeBelowSilentCut(this.briefing, before);
    if (tokens === undefined) return;
    this.#fitted.history.trimmed = true;
    rememberLimits(conversation, agent, { tokens });
    const failure = problems.failure('prompt-cut', { name: agent.name });
    void conversation.dispatch({ type: 'notice', kind: 'trimmed', failure });
  }

  get #hasMemory(): boolean {
    // A summary names who said what.
    const isAnonymous = this.#context.message.phase?.sees === 'anonymous';
    return this.#settings.memory === 'summary' && !this.#adapter.directsTurns && !isAnonymous;
  }

  get #definitions(): Turn['tools'] {
    return this.#supplies.tools.map(({ name, description, parameters }) => ({ name, description, parameters }));
  }

  /** A backend that directs the turns writes its own prompts. */
  get #layout(): Settings['promptLayout'] {
    return this.#adapter.directsTurns ? 'roles' : this.#settings.promptLayout;
  }

  /** The estimated tokens of all that is sent besides the history. */
  #overhead(steps: Steps): number {
    const { sharedInstructions, agent, quotes } = this.#supplies;
    const rest = [
      sharedInstructions,
      agent.instructions,
      this.#definitions,
      steps,
      ...quotes,
      this.#context.message.phase?.task,
    ];
    return (
      Math.ceil(sizeOfText(JSON.stringify(rest)).tokens + this.#sight.answerTokens) +
      (this.#hasMemory ? MEMORY_TOKENS : 0)
    );
  }

  /** Phases go on about one question. Where a cut would take that, it stays in place of the opening one. */
  #fit(steps: Steps): Fitted {
    const fitted = this.#fitAround(this.#past.opening, steps);
    const { procedure } = this.#context.message;
    const question = procedure && this.#sight.thread.findLast((each) => each.role === 'user' && isVisible(each));
    const isCut = question && fitted.history.messages.every(({ id }) => id !== question.id);
    return isCut ? this.#fitAround(question, steps) : fitted;
  }

  #fitAround(opening: Message | undefined, steps: Steps): Fitted {
    const { message } = this.#context;
    const { agent, sharedInstructions } = this.#supplies;
    const { tokens = Infinity, pictures: maxPictures, textOnly } = this.#limits;
    const { thread } = this.#sight;
    const overhead = this.#overhead(steps);
    // Agents that share a prompt follow whichever of them cut it last.
    const latest =
      this.#layout === 'shared' ? thread.findLast(({ briefing }) => briefing?.start !== undefined) : undefined;
    const isOpeningTooLarge = opening && tokens < Infinity && sizeOfMessage(asSeen(opening)).tokens > tokens - overhead;
    const history = withinBudget({
      thread,
      opening: isOpeningTooLarge ? undefined : opening,
      // A backend's shared thread is read by everyone.
      viewer: this.#adapter.directsTurns ? {} : { agentId: agent.id, joined: agent.joined, inPublic: message.summary },
      maxMessages: this.#maxMessages,
      maxTokens: Math.max(1, Math.min(agent.historyTokens || Infinity, tokens - overhead)),
      maxPictures,
      textOnly,
      starts: [latest, this.#previous].flatMap((reply) => reply?.briefing?.start ?? []),
    });
    const { userName } = this.#settings;
    const scene = {
      agents: this.#sight.agents,
      messages: history.messages,
      layout: this.#layout,
      sharedInstructions,
      modeInstructions: this.#modeInstructions,
      userName,
    };
    return { history, ...instructionsFor(agent, scene), tokens: history.size.tokens + overhead };
  }
}
