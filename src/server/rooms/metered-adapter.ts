import { ProblemError, type Adapter, type FilePart, type Turn } from '../../core/index.js';
import { BackendError } from '../../http/index.js';
import { HttpError } from '../errors.js';
import type { RequestEnd } from '../operations/index.js';
import { problems } from '../problems.js';
import type { Payer, Slots, Spending, Tab } from '../access/index.js';

const CHARACTERS_PER_TOKEN = 4;

export interface Meter {
  spending: Spending;
  runningTurns: Slots;
  onError(error: unknown): void;
}

function errorFor({ status, code }: Partial<BackendError>): Error {
  if (code === 'context-overflow') return problems.error('server-model-overflow');
  if (status === 429) return problems.error('server-model-busy');
  if (status && status < 500) return problems.error('server-model-refused', { status });
  return problems.error('server-model-failed');
}

/** A backend's own words may hold a key, an address or the instructions, so they go to the log and no further. */
function cleaned(error: unknown, { onError }: Meter): Error {
  // Of our own errors, only a BackendError quotes them.
  if (error instanceof HttpError || (error instanceof ProblemError && !(error instanceof BackendError))) return error;
  onError(error);
  const known = (error ?? {}) as Partial<BackendError>;
  return Object.assign(errorFor(known), { code: known.code });
}

function charactersIn({ instructions, messages }: Turn): number {
  const lengths = messages.flatMap(({ text, files = [] }) => [text, ...files.map(({ content = '' }) => content)]);
  return lengths.reduce((sum, text) => sum + text.length, instructions.length);
}

/** What the meter needs of the conversation that a request is for. */
export interface Customer {
  findPayer(): Promise<Payer>;
  keepFile(payer: Payer, file: FilePart): Promise<FilePart>;
  beginRequest(turn: Turn, model?: string): RequestEnd;
}

/** Counts each of an adapter's requests against the limits of whoever asked for it, and cleans its errors. */
export function meteredAdapter(adapter: Adapter, meter: Meter, customer: Customer): Adapter {
  return {
    model: adapter.model,
    directsTurns: adapter.directsTurns,
    restrictions: adapter.restrictions?.bind(adapter),
    refusesFile: adapter.refusesFile?.bind(adapter),

    async command(command, state) {
      try {
        return await adapter.command?.(command, state);
      } catch (error) {
        throw cleaned(error, meter);
      }
    },

    async *respond(turn, context) {
      let release: (() => void) | undefined;
      let tab: Tab | undefined;
      let endRequest: RequestEnd | undefined;
      let failure: Error | undefined;
      let isPaidFor = false;
      let inputTokens: number | undefined;
      let outputTokens: number | undefined;
      let written = 0;
      let hasAnswered = false;
      try {
        const payer = await customer.findPayer();
        release = meter.runningTurns.take(payer);
        tab = await meter.spending.takeTurn(payer);
        context.signal.throwIfAborted();
        isPaidFor = true;
        endRequest = customer.beginRequest(turn, turn.agent.model ?? adapter.model);
        for await (const event of adapter.respond(turn, context)) {
          hasAnswered = true;
          if ('text' in event) written += event.text?.length ?? 0;
          if (event.type === 'usage') {
            inputTokens = event.inputTokens ?? inputTokens;
            outputTokens = event.outputTokens ?? outputTokens;
          }
          // A file that a model makes is stored before anyone is told of it.
          yield event.type === 'file' ? customer.keepFile(payer, event) : event;
        }
      } catch (error) {
        if (context.signal.aborted) throw error;
        // A request that the backend refused, or never got, has cost nothing.
        isPaidFor = hasAnswered;
        failure = cleaned(error, meter);
        throw failure;
      } finally {
        release?.();
        endRequest?.({ inputTokens, outputTokens }, failure);
        // A stopped reply reports no usage, and is paid for all the same.
        const input = inputTokens || charactersIn(turn) / CHARACTERS_PER_TOKEN;
        const output = outputTokens || written / CHARACTERS_PER_TOKEN;
        (isPaidFor ? tab?.settle(input + output) : tab?.cancel())?.catch(meter.onError);
      }
    },
  };
}
