import { callFailure, failureOf, type Failure, type Json, type Tool, type ToolPart } from '../../core/index.js';
import { OnDemand } from '../../loading/index.js';
import { problems } from './problems.js';
import type { TurnContext } from './turn-context.js';
import type { TurnOutput } from './turn-output.js';

const argumentCheck = new OnDemand(() => import('../argument-check/index.js'));

/** The most requests that one turn makes. */
const MAX_REQUESTS = 10;
const MAX_OUTPUT_LENGTH = 1_000_000;

/** Answers the tool calls of one turn: asks the person, runs the page's tools, and stores what has happened at once. */
export class ToolRunner {
  readonly #context: TurnContext;
  readonly #output: TurnOutput;
  readonly #tools: readonly Tool[];
  readonly #save: () => Promise<unknown>;
  /** The ids of the calls whose tools are at work. */
  readonly #started = new Set<string>();
  #requests = 0;

  constructor(context: TurnContext, output: TurnOutput, tools: readonly Tool[], save: () => Promise<unknown>) {
    this.#context = context;
    this.#output = output;
    this.#tools = tools;
    this.#save = save;
    if (tools.length > 0) void argumentCheck.load();
  }

  /** Runs the calls that the last request left open. Tells whether the backend needs to hear the results. */
  async answer(): Promise<boolean> {
    const output = this.#output;
    this.#requests += 1;
    for (const call of output.calls)
      if (call.state === 'input') this.#fail(call, callFailure('tool-arguments-cut-off'));

    // One that the backend asked about and was allowed is the backend's to run.
    const open = output.calls.filter(
      ({ state, approved }) => state === 'approval' || (state === 'running' && !approved),
    );
    if (open.length === 0) {
      for (const { id, state } of output.calls) if (state === 'running') output.updateCall({ id, state: 'done' });
      return false;
    }
    if (this.#requests >= MAX_REQUESTS) {
      for (const call of open) this.#fail(call, callFailure('tool-limit', { count: MAX_REQUESTS }));
      output.speech.facts.cutOff = 'tool-limit';
      return false;
    }
    // Without it the turn fails, which Retry can mend. A failed call would only make the model try again.
    if (open.some((call) => this.#toolFor(call))) await argumentCheck.require();
    this.#context.signal.throwIfAborted();
    await Promise.all(open.map((call) => (call.state === 'approval' ? this.#relayApproval(call) : this.#run(call))));
    return true;
  }

  /** The turn is over. A call of the page's that has not started is known to have done nothing. */
  end(): void {
    for (const call of this.#output.calls) {
      const isUnstarted =
        call.state === 'running' && !call.approvalId && this.#toolFor(call) && !this.#started.has(call.id);
      if (isUnstarted) this.#fail(call, callFailure('tool-turn-ended'));
    }
  }

  #toolFor(call: ToolPart): Tool | undefined {
    return this.#tools.find(({ name }) => name === call.name);
  }

  #fail({ id }: ToolPart, failure: Failure): void {
    this.#output.updateCall({ id, state: 'failed', ...failure });
  }

  /** Waits for the person, in whichever tab they answer. A turn that ends first has no approval. */
  async #askPerson({ id: callId }: ToolPart): Promise<boolean> {
    const { conversation, id, signal } = this.#context;
    this.#output.updateCall({ id: callId, state: 'approval' });
    const approved = await conversation.until(({ job }) => {
      const turn = job?.turns.find((running) => running.id === id);
      return turn ? Object.entries(turn.approvals ?? {}).find(([answered]) => answered === callId)?.[1] : false;
    });
    if (signal.aborted) return false;
    // Some backends number their calls afresh in each request, and one answer must not cover two calls.
    void conversation.dispatch({ type: 'approval-used', turnId: id, toolCallId: callId });
    this.#output.updateCall({ id: callId, approved, state: approved ? 'running' : 'denied' });
    return !!approved;
  }

  async #relayApproval(call: ToolPart): Promise<void> {
    await this.#askPerson(call);
    await this.#save();
  }

  async #run(call: ToolPart): Promise<void> {
    const { agent, signal } = this.#context;
    const { id, name, input = {} } = call;
    try {
      const tool = this.#toolFor(call);
      if (!tool) throw problems.error('tool-not-offered', { name });
      if (call.error) return this.#fail(call, { error: call.error });
      const reason = (await argumentCheck.require()).faultsIn(input, tool.parameters);
      if (reason !== undefined) throw problems.error('tool-arguments-wrong', { reason });
      if (tool.needsApproval !== false && !(await this.#askPerson(call))) return;

      // Stored first, so that whoever finds the turn after a crash knows that the tool may have run.
      await this.#save();
      if (signal.aborted) return;
      this.#started.add(id);
      const progress = (text: string): void => {
        if (this.#started.has(id)) this.#output.updateCall({ id, progress: String(text) });
      };
      const json = JSON.stringify(await tool.run(input, { signal, agentId: agent.id, progress })) ?? 'null';
      if (json.length > MAX_OUTPUT_LENGTH) throw problems.error('tool-result-too-long', { count: MAX_OUTPUT_LENGTH });
      this.#output.updateCall({
        id,
        state: 'done',
        output: JSON.parse(json) as Json,
        shared: tool.shared || undefined,
      });
    } catch (error) {
      this.#fail(call, failureOf(error));
    } finally {
      this.#started.delete(id);
      await this.#save();
    }
  }
}
