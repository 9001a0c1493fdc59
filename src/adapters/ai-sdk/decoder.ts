import type { Json, ToolPart } from '../../core/index.js';
import type { Decoder, Reply } from '../kit/index.js';

/** What a route needs back with a tool call. */
export type CallEcho = { dynamic?: boolean; providerExecuted?: boolean; callProviderMetadata?: Json };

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

function toolUpdate(event: WireEvent): Partial<ToolPart> | undefined {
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
    case 'tool-approval-request':
      return event.isAutomatic ? undefined : { approvalId: event.approvalId, state: 'approval' };
    case 'tool-output-available':
      if (event.preliminary) return { progress: typeof output === 'string' ? output : JSON.stringify(output) };
      return { output, state: 'done' };
    case 'tool-output-error':
      return { error, state: 'failed' };
    case 'tool-output-denied':
      return { state: 'denied' };
  }
}

export function decodeUiMessage(reply: Reply): Decoder<WireEvent> {
  let isWriting = false;
  let reasoningEcho: Json | undefined;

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
        case 'text-delta':
          isWriting = true;
          return reply.write('text', event.delta);
        case 'text-end':
          isWriting = false;
          return;
        case 'reasoning-start':
        case 'reasoning-delta':
          reasoningEcho = event.providerMetadata ?? reasoningEcho;
          return reply.write('reasoning', event.delta);
        case 'reasoning-end':
          reasoningEcho = event.providerMetadata ?? reasoningEcho;
          if (reasoningEcho) reply.emit({ type: 'reasoning', text: '', echo: reasoningEcho });
          reasoningEcho = undefined;
          return;
        case 'start-step':
          return reply.emit({ type: 'checkpoint' });
        case 'reset-step':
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
      const update = toolUpdate(event);
      if (update) reply.emit({ type: 'tool', id: event.toolCallId, ...update });
    },
    done() {
      // A route that writes its own stream need not send `finish`. It does close its text.
      if (!isWriting) reply.finished = true;
    },
  };
}
