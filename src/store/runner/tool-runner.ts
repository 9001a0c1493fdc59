import {
  copyAsJson,
  coreProblems,
  failureOf,
  transferIn,
  type Failure,
  type Json,
  type ToolContext,
  type ToolPart,
} from '../../core/index.js';
import { Queue } from '../queue.js';
import { problems } from './problems.js';
import { Questions } from './questions.js';
import { schemaCheck } from './schema-check.js';
import type { SuppliedTool } from './supplier.js';
import type { Supplies } from './supplies.js';
import type { TurnContext } from './turn-context.js';
import type { TurnOutput } from './turn-output.js';

/** The most requests that one turn makes. */
const MAX_REQUESTS = 10;
const MAX_OUTPUT_LENGTH = 1_000_000;

/** Answers the tool calls of one turn: asks the person, runs the page's tools, and stores what has happened at once. */
export class ToolRunner {
  readonly #context: TurnContext;
  readonly #output: TurnOutput;
  readonly #supplies: Supplies;
  readonly #questions: Questions;
  /** The ids of the calls whose tools are at work. */
  readonly #started = new Set<string>();
  #requests = 0;

  constructor(context: TurnContext, output: TurnOutput, supplies: Supplies) {
    this.#context = context;
    this.#output = output;
    this.#supplies = supplies;
    this.#questions = new Questions(context, output, supplies);
    if (supplies.tools.length > 0) void schemaCheck.load();
  }

  /** Once the agent has handed the conversation over, its model is not asked again. */
  get hasTransferred(): boolean {
    return !!transferIn({ parts: this.#output.calls });
  }

  /** Runs the calls that the last request left open. Tells whether the backend needs to hear the results. */
  async answer(): Promise<boolean> {
    const output = this.#output;
    this.#requests += 1;
    for (const call of output.calls)
      if (call.state === 'input') this.#fail(call, coreProblems.failure('tool-arguments-cut-off'));

    // One that the backend asked about and was allowed is the backend's to run.
    const open = output.calls.filter(
      ({ state, approved }) => state === 'approval' || (state === 'running' && !approved),
    );
    if (open.length === 0) {
      for (const { id, state } of output.calls) if (state === 'running') output.updateCall({ id, state: 'done' });
      return false;
    }
    if (this.#requests >= MAX_REQUESTS) {
      for (const call of open) this.#fail(call, coreProblems.failure('tool-limit', { count: MAX_REQUESTS }));
      output.speech.facts.cutOff = 'tool-limit';
      return false;
    }
    // Without it the turn fails, which Retry can mend. A failed call would only make the model try again.
    if (open.some((call) => this.#toolFor(call))) await schemaCheck.require();
    this.#context.signal.throwIfAborted();
    await Promise.all(open.map((call) => (call.state === 'approval' ? this.#relayApproval(call) : this.#run(call))));
    return !this.hasTransferred;
  }

  /** The turn is over. A call of the page's that has not started is known to have done nothing. */
  end(): void {
    for (const call of this.#output.calls) {
      const isUnstarted =
        call.state === 'running' && !call.approvalId && this.#toolFor(call) && !this.#started.has(call.id);
      if (isUnstarted) this.#fail(call, coreProblems.failure('tool-turn-ended'));
    }
  }

  #toolFor(call: ToolPart): SuppliedTool | undefined {
    return this.#supplies.tools.find(({ name }) => name === call.name);
  }

  #fail({ id }: ToolPart, failure: Failure): void {
    this.#output.updateCall({ id, state: 'failed', ...failure });
  }

  async #relayApproval(call: ToolPart): Promise<void> {
    const { id, form, question } = call;
    if (form) {
      const asking = this.#questions.form(id, { message: question, schema: form.schema });
      // The question is for one person, and is not kept where the others would read it.
      if (question) this.#output.updateCall({ id, question: '' });
      const answer = await asking;
      this.#output.updateCall(
        answer === null ? { id, state: 'denied', approved: false } : { id, state: 'running', approved: true, answer },
      );
    } else await this.#questions.approval(call);
    await this.#context.save();
  }

  /** What it does after its call has ended has no effect. */
  #contextFor(id: string): ToolContext {
    const { conversation, agent, signal } = this.#context;
    const { person, context } = this.#supplies;
    const output = this.#output;
    const isAtWork = (): boolean => this.#started.has(id) && !signal.aborted;
    const forms = new Queue();
    return {
      ...{ signal, agentId: agent.id, conversationId: conversation.id, person, context },
      progress: (text) => void (isAtWork() && output.updateCall({ id, progress: String(text) })),
      cite: (source) => (isAtWork() ? output.cite(source) : 0),
      ask: ({ message, schema }) => {
        // A call has room for one form at a time.
        return forms.run(async () => {
          signal.throwIfAborted();
          if (!isAtWork()) return null;
          const question = { message: String(message ?? ''), schema: copyAsJson(schema ?? {}) };
          const answer = await this.#questions.form(id, question);
          if (isAtWork()) output.updateCall({ id, state: 'running' });
          return answer;
        });
      },
    };
  }

  async #run(call: ToolPart): Promise<void> {
    const { conversation, id: turnId, signal } = this.#context;
    const { id, name, input: given = {} } = call;
    try {
      const tool = this.#toolFor(call);
      if (!tool) throw problems.error('tool-not-offered', { name });
      if (call.error) return this.#fail(call, { error: call.error });
      const input = tool.tidy?.(given) ?? given;
      const reason = (await schemaCheck.require()).faultsIn(input, tool.parameters);
      if (reason !== undefined) throw problems.error('tool-arguments-wrong', { reason });
      if (tool.needsApproval !== false && !(await this.#questions.approval(call))) return;

      // Stored first, so that whoever finds the turn after a crash knows that the tool may have run.
      await this.#context.save();
      if (signal.aborted) return;
      this.#started.add(id);
      const run = (): unknown => tool.run(input, this.#contextFor(id));
      const { hosting } = conversation;
      const json = JSON.stringify(await (hosting.aroundTool ? hosting.aroundTool(turnId, name, run) : run())) ?? 'null';
      if (json.length > MAX_OUTPUT_LENGTH) throw problems.error('tool-result-too-long', { count: MAX_OUTPUT_LENGTH });
      const transfer = tool.transferOf?.(input);
      if (transfer && this.hasTransferred) throw problems.error('transferred-already');
      const output = JSON.parse(json) as Json;
      this.#output.updateCall({ id, state: 'done', output, shared: tool.shared || undefined, transfer });
    } catch (error) {
      this.#fail(call, failureOf(error));
    } finally {
      this.#started.delete(id);
      await this.#context.save();
    }
  }
}
