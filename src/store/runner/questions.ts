import type { Form, Json, RunningTurn, ToolPart } from '../../core/index.js';
import { createId } from '../ids.js';
import { schemaCheck } from './schema-check.js';
import type { Supplies } from './supplies.js';
import type { TurnContext } from './turn-context.js';
import type { TurnOutput } from './turn-output.js';

/** Puts a turn's questions to people, and waits for the answers in whichever tab they are given. */
export class Questions {
  readonly #context: TurnContext;
  readonly #output: TurnOutput;
  readonly #supplies: Supplies;

  constructor(context: TurnContext, output: TurnOutput, supplies: Supplies) {
    this.#context = context;
    this.#output = output;
    this.#supplies = supplies;
  }

  /** Whether the call may go ahead. A turn that ends first has no approval. */
  async approval({ id: callId }: ToolPart): Promise<boolean> {
    const { conversation, id: turnId, signal } = this.#context;
    this.#output.updateCall({ id: callId, state: 'approval' });
    const approved = await this.#until(({ approvals = {} }) =>
      Object.hasOwn(approvals, callId) ? approvals[callId] : undefined,
    );
    if (signal.aborted) return false;
    // Some backends number their calls afresh in each request, and one answer must not cover two calls.
    void conversation.dispatch({ type: 'approval-used', turnId, toolCallId: callId });
    this.#output.updateCall({ id: callId, approved: !!approved, state: approved ? 'running' : 'denied' });
    return !!approved;
  }

  /** Shows a form on a call until it has an answer that fits. That is `null` if the person declines. */
  async form(callId: string, { message, schema }: Pick<Form, 'message' | 'schema'>): Promise<Json> {
    const { conversation, id: turnId, signal } = this.#context;
    const { personId, person } = this.#supplies;
    const { faultsIn } = await schemaCheck.require();
    const form = { id: createId(), personId, personName: person.name, message, schema };
    for (let fault: string | undefined; ;) {
      signal.throwIfAborted();
      this.#output.updateCall({ id: callId, state: 'approval', form: { ...form, fault } });
      void this.#context.save();
      const answer = (await this.#until(({ answers }) => answers?.find(({ formId }) => formId === form.id)))?.answer;
      signal.throwIfAborted();
      void conversation.dispatch({ type: 'answer-used', turnId, formId: form.id });
      fault = answer === null ? undefined : faultsIn(answer ?? null, schema);
      if (fault === undefined) return answer ?? null;
    }
  }

  /** Gives nothing if the turn ends first. */
  async #until<Answer>(answerIn: (turn: RunningTurn) => Answer | undefined): Promise<Answer | undefined> {
    const { conversation, id } = this.#context;
    const answer = await conversation.until(({ job }) => {
      const turn = job?.turns.find((running) => running.id === id);
      return turn ? answerIn(turn) : null;
    });
    return answer ?? undefined;
  }
}
