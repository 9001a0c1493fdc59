import type { Json } from '../../core/types.js';
import { backendError } from '../../http/errors.js';
import type { Decoder, Reply } from '../shared/reply.js';
import { closeCall } from '../shared/tool-calls.js';

interface CallDelta {
  index?: number;
  id?: string;
  function?: { name?: string; arguments?: string };
  extra_content?: Json;
}

interface Delta {
  content?: string | null;
  refusal?: string | null;
  reasoning?: string;
  reasoning_content?: string;
  reasoning_details?: { text?: string; summary?: string }[];
  tool_calls?: CallDelta[];
  annotations?: { url_citation?: { url: string; title?: string } }[];
}

interface Chunk {
  /** `message` takes the place of `delta` when the server does not stream. */
  choices?: { delta?: Delta; message?: Delta; finish_reason?: string | null }[];
  usage?: {
    prompt_tokens?: number;
    completion_tokens?: number;
    prompt_tokens_details?: { cached_tokens?: number };
    prompt_cache_hit_tokens?: number;
    cost?: number;
  };
}

/** What some services need back with a tool call: Gemini the first, OpenRouter the second. */
export type CallEcho = { extra_content?: Json; reasoning_details?: { text?: string; summary?: string }[] };

export function decodeChunks(reply: Reply): Decoder<Chunk> {
  const calls: { id: string; key?: string; index?: number; inputText: string; echo: CallEcho }[] = [];
  const details: NonNullable<Delta['reasoning_details']> = [];
  let cutOff: 'length' | 'filter' | undefined;

  function readCall({ index, id: key, function: called, extra_content }: CallDelta): void {
    // Gemini sends no index, and some servers give every call the same one.
    let call = calls.findLast((open) => (key ? open.key === key : open.index === index));
    if (!call) calls.push((call = { id: key || `call_${Math.random()}`, key, index, inputText: '', echo: {} }));
    const inputText = called?.arguments ?? '';
    call.inputText += inputText;
    call.echo.extra_content ??= extra_content;
    reply.emit({ type: 'tool', id: call.id, state: 'input', inputText, ...(called?.name && { name: called.name }) });
  }

  return {
    read({ choices, usage }) {
      const choice = choices?.[0];
      const delta = choice?.delta ?? choice?.message;
      if (delta) {
        const detail = delta.reasoning_details?.[0];
        if (detail) details.push(...(delta.reasoning_details ?? []));
        reply.write('reasoning', delta.reasoning_content || delta.reasoning || detail?.text || detail?.summary);
        reply.write('text', delta.content || delta.refusal);
        delta.tool_calls?.forEach(readCall);
        delta.annotations?.forEach(({ url_citation: cited }) => {
          if (cited) reply.emit({ type: 'source', url: cited.url, title: cited.title });
        });
      }
      const reason = choice?.finish_reason;
      if (reason) {
        if (reason === 'error' || reason === 'insufficient_system_resource') throw backendError(reason);
        if (reason === 'length') cutOff = 'length';
        if (reason === 'content_filter') cutOff = 'filter';
        reply.finished = true;
      }
      if (usage) {
        reply.emit({
          type: 'usage',
          inputTokens: usage.prompt_tokens,
          outputTokens: usage.completion_tokens,
          cachedTokens: usage.prompt_tokens_details?.cached_tokens ?? usage.prompt_cache_hit_tokens,
          cost: usage.cost,
        });
      }
    },
    done() {
      reply.finished = true;
    },
    end() {
      if (calls[0] && details.length > 0) calls[0].echo.reasoning_details = details;
      for (const { id, inputText, echo } of calls) {
        if (echo.extra_content || echo.reasoning_details) reply.emit({ type: 'tool', id, echo });
        reply.emit(closeCall(id, inputText, Boolean(cutOff)));
      }
      if (cutOff) reply.emit({ type: 'cut-off', reason: cutOff });
    },
  };
}
