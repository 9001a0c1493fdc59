import { ReportedFailure } from '../../http/index.js';
import type { Decoder, Reply } from '../shared/reply.js';
import type { CallDecoder, CallDelta, ReasoningDetail } from './calls.js';

interface Delta {
  content?: string | null;
  refusal?: string | null;
  reasoning?: string;
  reasoning_content?: string;
  reasoning_details?: ReasoningDetail[];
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

export function decodeChunks(reply: Reply): Decoder<Chunk> {
  const details: ReasoningDetail[] = [];
  let calls: CallDecoder | undefined;
  let cutOff: 'length' | 'filter' | undefined;

  return {
    read(chunk) {
      const { choices, usage } = chunk;
      const choice = choices?.[0];
      const delta = choice?.delta ?? choice?.message;
      if (delta?.tool_calls?.length && !calls) {
        return import('./calls.js').then(({ decodeCalls }) => {
          calls = decodeCalls(reply);
          return this.read(chunk);
        });
      }
      if (delta) {
        const detail = delta.reasoning_details?.[0];
        if (detail) details.push(...(delta.reasoning_details ?? []));
        reply.write('reasoning', delta.reasoning_content || delta.reasoning || detail?.text || detail?.summary);
        reply.write('text', delta.content || delta.refusal);
        if (calls) delta.tool_calls?.forEach(calls.read);
        delta.annotations?.forEach(({ url_citation: cited }) => {
          if (cited) reply.emit({ type: 'source', url: cited.url, title: cited.title });
        });
      }
      const reason = choice?.finish_reason;
      if (reason) {
        if (reason === 'error' || reason === 'insufficient_system_resource') throw new ReportedFailure(reason);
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
      calls?.end(details, Boolean(cutOff));
      if (cutOff) reply.emit({ type: 'cut-off', reason: cutOff });
    },
  };
}
