import type { Json, TextPart, ToolPart, Turn } from '../../core/index.js';
import { callsIn, type Decoder, type Reply } from '../kit/index.js';

/** What a route needs back with a tool call. */
export type CallEcho = {
  dynamic?: boolean;
  providerExecuted?: boolean;
  callProviderMetadata?: Json;
  /** What the route needs to trust an approval, and to read the arguments again. */
  approval?: { signature?: string; inputSchemaInput?: Json; descriptor?: Json };
  /** The model's next step began after this call. */
  endsStep?: boolean;
};

interface Counts {
  inputTokens?: number;
  outputTokens?: number;
  cachedInputTokens?: number;
  inputTokenDetails?: { cacheReadTokens?: number };
}

interface WireEvent {
  type: string;
  delta?: string;
  providerMetadata?: Json;
  toolCallId: string;
  toolName?: string;
  inputTextDelta?: string;
  input?: Json;
  output?: Json;
  preliminary?: boolean;
  dynamic?: boolean;
  providerExecuted?: boolean;
  approvalId?: string;
  isAutomatic?: boolean;
  signature?: string;
  inputSchemaInput?: Json;
  approvalDescriptor?: Json;
  id?: string;
  data?: Json;
  transient?: boolean;
  errorText?: string;
  reason?: string;
  finishReason?: string;
  url?: string;
  title?: string;
  filename?: string;
  mediaType?: string;
  /** The protocol has no usage. This is where routes commonly put it. */
  messageMetadata?: { usage?: Counts; totalUsage?: Counts; cost?: unknown; model?: unknown };
}

function toolUpdate(event: WireEvent, known?: CallEcho): Partial<ToolPart> | undefined {
  const { toolName: name, input, output, errorText: error, dynamic, providerExecuted } = event;
  const echo: CallEcho = { dynamic, providerExecuted, callProviderMetadata: event.providerMetadata };
  switch (event.type) {
    case 'tool-input-start':
      return { name, state: 'input' };
    case 'tool-input-delta':
      return { inputText: event.inputTextDelta };
    case 'tool-input-available':
      return { name, input, echo, state: 'running' };
    case 'tool-input-error':
      return { name, input, echo, error, state: 'failed' };
    case 'tool-approval-request': {
      if (event.isAutomatic) return;
      const { approvalId, signature, inputSchemaInput, approvalDescriptor: descriptor, reason: question } = event;
      return {
        approvalId,
        question,
        state: 'approval',
        echo: { ...known, approval: { signature, inputSchemaInput, descriptor } },
      };
    }
    case 'tool-output-available':
      if (event.preliminary) return { progress: typeof output === 'string' ? output : JSON.stringify(output) };
      return { output, state: 'done' };
    case 'tool-output-error':
      return { error, state: 'failed' };
    case 'tool-output-denied':
      return { state: 'denied' };
  }
}

export function decodeUiMessage(reply: Reply, { steps }: Turn): Decoder<WireEvent> {
  let isWriting = false;
  const echoes = new Map(steps.flatMap(callsIn).map(({ id, echo }) => [id, echo as CallEcho | undefined]));
  /** Of the parts that are open. It may come with any of their events. */
  const providerMetadata: Partial<Record<TextPart['type'], Json>> = {};
  let lastCallId: string | undefined;

  function write(type: TextPart['type'], event: WireEvent): void {
    providerMetadata[type] = event.providerMetadata ?? providerMetadata[type];
    reply.write(type, event.delta);
  }

  function endPart(type: TextPart['type'], event: WireEvent): void {
    const echo = event.providerMetadata ?? providerMetadata[type];
    if (echo) reply.emit({ type, text: '', echo });
    providerMetadata[type] = undefined;
  }

  function updateCall(id: string, update: Partial<ToolPart>): void {
    if (update.name) lastCallId = id;
    if (update.echo) echoes.set(id, update.echo as CallEcho);
    reply.emit({ type: 'tool', id, ...update });
  }

  function startStep(): void {
    if (lastCallId) updateCall(lastCallId, { echo: { ...echoes.get(lastCallId), endsStep: true } });
    lastCallId = undefined;
    reply.emit({ type: 'checkpoint' });
  }

  function readMetadata({
    totalUsage,
    usage = totalUsage,
    cost,
    model,
  }: NonNullable<WireEvent['messageMetadata']>): void {
    if (typeof model === 'string') reply.emit({ type: 'usage', model });
    if (typeof cost === 'number') reply.emit({ type: 'usage', cost });
    if (!usage) return;
    const cachedTokens = usage.inputTokenDetails?.cacheReadTokens ?? usage.cachedInputTokens;
    reply.emit({ type: 'usage', inputTokens: usage.inputTokens, outputTokens: usage.outputTokens, cachedTokens });
  }

  function finish(reason: string | undefined): void {
    if (reason === 'error' || reason === 'interrupted') reply.fail(`the reply ended with "${reason}"`);
    if (reason === 'length') reply.emit({ type: 'cut-off', reason });
    if (reason === 'content-filter') reply.emit({ type: 'cut-off', reason: 'filter' });
    reply.finished = true;
  }

  return {
    read(event) {
      const { type, url, mediaType = '' } = event;
      if (event.messageMetadata) readMetadata(event.messageMetadata);
      switch (type) {
        case 'text-start':
          return write('text', event);
        case 'text-delta':
          isWriting = true;
          return write('text', event);
        case 'text-end':
          isWriting = false;
          return endPart('text', event);
        case 'reasoning-start':
        case 'reasoning-delta':
          return write('reasoning', event);
        case 'reasoning-end':
          return endPart('reasoning', event);
        case 'start-step':
          return startStep();
        case 'reset-step':
          lastCallId = undefined;
          return reply.emit({ type: 'retract' });
        case 'source-url':
        case 'source-document':
          return reply.emit({ type: 'source', url, title: event.title ?? event.filename });
        case 'file':
          return reply.emit({ type, url, mediaType, name: event.filename ?? mediaType.replace('/', '.') });
        case 'error':
          return reply.fail(event.errorText);
        case 'abort':
          return reply.fail(event.reason ?? 'it stopped the reply');
        case 'finish':
          return finish(event.finishReason);
      }
      if (type?.startsWith('data-') && !event.transient) {
        return reply.emit({ type: 'data', name: type.slice('data-'.length), id: event.id, data: event.data ?? null });
      }
      const update = toolUpdate(event, echoes.get(event.toolCallId));
      if (update) updateCall(event.toolCallId, update);
    },
    done() {
      // A route that writes its own stream need not send `finish`. It does close its text.
      if (!isWriting) reply.finished = true;
    },
  };
}
