import {
  addUsage,
  failureOf,
  HISTORY_MESSAGES,
  joinParts,
  listedCost,
  needsOwnThread,
  NO_USAGE,
  outputSchemaOf,
  reportedIn,
  usageOf,
  withAuthors,
  type Adapter,
  type Agent,
  type Json,
  type Message,
  type ReportedUsage,
  type TurnEdits,
  type TurnReport,
} from '../../core/index.js';
import type { Conversation } from '../conversation.js';
import { withWholeFiles } from '../files.js';
import { healthAfter } from './health.js';
import { readPast } from './past.js';
import { problems } from './problems.js';
import { schemaCheck } from './schema-check.js';
import { StructuredReply } from './structured-reply.js';
import { gatherSupplies } from './supplies.js';
import { ToolRunner } from './tool-runner.js';
import { requireAdapter, type TurnContext } from './turn-context.js';
import { TurnOutput } from './turn-output.js';
import { TurnPrompt } from './turn-prompt.js';

/** Every turn ends by aborting, and an error of its own would cost each a stack trace. */
const TURN_OVER = new DOMException('The turn is over.', 'AbortError');

/** Turns one claimed turn into a stored reply. */
export class TurnRun implements TurnContext {
  readonly #controller = new AbortController();
  readonly signal = this.#controller.signal;
  isOver = false;

  readonly #output: TurnOutput;
  /** One for each request that was answered. */
  readonly #usages = new Set<ReportedUsage>();
  readonly #structured?: StructuredReply;
  #prompt?: TurnPrompt;
  #tools?: ToolRunner;

  constructor(
    readonly conversation: Conversation,
    readonly id: string,
    readonly agent: Agent,
    readonly message: Message,
  ) {
    this.#output = new TurnOutput(this);
    const schema = outputSchemaOf(message, agent);
    this.#structured = schema ? new StructuredReply(schema, agent.name) : undefined;
  }

  get report(): TurnReport {
    const replies = this.#output.speeches.map(({ written }) => written);
    return { turnId: this.id, replies, briefing: this.#prompt?.briefing, model: [...this.#usages].at(-1)?.model };
  }

  /** The turn is no longer ours, so nothing more of it is written. */
  abort(): void {
    this.isOver = true;
    this.#controller.abort(TURN_OVER);
  }

  stop(): void {
    this.#finish({ status: 'stopped' });
  }

  async run(): Promise<void> {
    const { conversation, message } = this;
    const output = this.#output;
    try {
      const adapter = requireAdapter(conversation, this.agent);
      // Nothing is paid for that could not be checked.
      if (this.#structured) await schemaCheck.require();
      const maxMessages = Math.max(1, conversation.settings.historyMessages ?? HISTORY_MESSAGES);
      const past = await readPast(this, maxMessages);
      const supplies = await gatherSupplies(this, past.thread);
      const prompt = (this.#prompt = new TurnPrompt(this, adapter, past, maxMessages, supplies));
      const tools = (this.#tools = new ToolRunner(this, output, supplies));
      output.begin(supplies);
      do {
        if (!tools.hasTransferred) await this.#request(adapter, prompt);
        while (await tools.answer()) {
          output.endStep();
          await this.#request(adapter, prompt);
        }
      } while (!tools.hasTransferred && (await this.#needsSecondTry()));

      if (output.speeches.every((speech) => speech.isEmpty)) throw this.#emptiness();
      const text = joinParts(output.speeches.at(-1)?.parts ?? [], 'text');
      this.#finish({ status: 'complete', ...healthAfter(conversation.state, { ...message, text }, output.health) });
    } catch (error) {
      this.#finish({ status: 'error', ...failureOf(error) });
    }
  }

  /** Shows a structured reply once it is checked. */
  async #needsSecondTry(): Promise<boolean> {
    if (!this.#structured) return false;
    const { facts } = this.#output.speech;
    if (facts.cutOff === 'filter') throw this.#emptiness();
    const text = await this.#structured.read(facts.cutOff === 'length');
    facts.cutOff = undefined;
    if (text !== undefined) this.#output.take({ type: 'text', text: withAuthors(text, this.message.phase) });
    return text === undefined;
  }

  /** Reads one request to its very end, since usage and health often come after the last word. */
  async #request(adapter: Adapter, prompt: TurnPrompt): Promise<void> {
    const { signal } = this;
    const output = this.#output;
    const { steps, length } = output;
    const usage: ReportedUsage = {};
    await prompt.recall();
    const turn = await withWholeFiles(
      this.conversation,
      prompt.turnAfter(steps, output.sources, this.#structured?.correction),
    );
    signal.throwIfAborted();
    this.#structured?.begin();
    try {
      for await (const event of adapter.respond(turn, { signal })) {
        if (this.isOver) throw signal.reason;
        this.#usages.add(usage);
        if (event.type === 'usage') Object.assign(usage, reportedIn(event));
        else if (event.type === 'state') this.#keepState(event.state);
        else if (!this.#structured?.take(event)) output.take(event);
        // A call that the backend runs is stored as promptly as one of the page's.
        if (event.type === 'tool' && event.state && event.state !== 'input') void this.save();
      }
    } catch (error) {
      if (output.length > length || !prompt.shrinkAfter(error, steps)) throw error;
      return this.#request(adapter, prompt);
    }
    signal.throwIfAborted();
    output.flush();
    prompt.noteAccepted();
    // A backend that keeps history, or runs tools, counts more than the prompt, or something else.
    const isOwnThread = adapter.directsTurns || turn.state !== undefined || output.speech.facts.backendId;
    const ranTools = output.calls.some(({ state }) => state === 'done' || state === 'failed');
    if (this.#usages.size === 1 && steps.length === 0 && !isOwnThread && !ranTools) prompt.noteCount(usage);
  }

  async save(): Promise<void> {
    if (!this.signal.aborted) await this.conversation.dispatch({ type: 'progress', ...this.report });
  }

  #keepState(state: Json): void {
    const { conversation, agent, message } = this;
    if (needsOwnThread(message)) return;
    const [key, { branchId }] = [conversation.threadKeyFor(agent), conversation.head];
    void conversation.dispatch({ type: 'backend-state', key, state, branchId });
  }

  /** Why the reply has nothing in it. */
  #emptiness(): Error {
    const { cutOff, aside } = this.#output.speech.written;
    if (aside) return problems.error('reply-for-another', { name: this.agent.name });
    const code = cutOff === 'length' ? 'reply-empty-at-limit' : cutOff === 'filter' ? 'reply-withheld' : 'reply-empty';
    return problems.error(code, { name: this.agent.name });
  }

  #finish(ending: Pick<TurnEdits['finish'], 'status' | 'error' | 'problem' | 'repetition' | 'health'>): void {
    if (this.signal.aborted) return;
    const { conversation, message } = this;
    this.abort();
    this.#tools?.end();
    this.#output.end();
    const priced = [...this.#usages].map((usage) =>
      usageOf(usage, listedCost(usage, message.model, conversation.settings.prices)),
    );
    const usage = priced.length > 0 ? priced.reduce(addUsage, NO_USAGE) : undefined;
    const facts = {
      usage,
      health: this.#output.health,
      output: this.#structured?.value,
      requests: priced.length > 1 ? priced.length : undefined,
    };
    void conversation.dispatch({ type: 'finish', ...this.report, ...facts, ...ending });
  }
}
