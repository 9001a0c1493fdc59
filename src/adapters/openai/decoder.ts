import type { Decoder, Reply } from '../kit/index.js';
import { decodeCalls, joinDetail, type CallDelta, type CallEcho, type ReasoningDetail } from './calls.js';

type Citation = string | { url?: string; title?: string };

interface Delta {
  content?: string | { type?: string }[] | null;
  refusal?: string | null;
  reasoning?: unknown;
  reasoning_content?: unknown;
  reasoning_details?: ReasoningDetail[];
  tool_calls?: CallDelta[];
  annotations?: { url_citation?: Citation }[];
  images?: unknown[];
}

interface Counts {
  prompt_tokens?: number;
  completion_tokens?: number;
  total_tokens?: number;
  prompt_tokens_details?: { cached_tokens?: number; cache_write_tokens?: number };
  prompt_cache_hit_tokens?: number;
  cost?: number;
}

export interface Chunk {
  /** `message` takes the place of `delta` when the server does not stream. */
  choices?: { delta?: Delta; message?: Delta; finish_reason?: string | null; error?: unknown }[];
  usage?: Counts;
  x_groq?: { usage?: Counts };
  search_results?: Citation[];
  citations?: Citation[];
}

// Each service has words of its own for why a reply ended.
const FAILED = /error|malformed|insufficient|abort/i;
const OUT_OF_TOKENS = /length|max_tokens|context/i;
const FILTERED = /filter|safety|recitation|blocklist|prohibited|refusal|sensitive/i;

/** `onReasoningContent` is called when the server turns out to use that field. */
export function decodeChunks(reply: Reply, onReasoningContent: () => void): Decoder<Chunk> {
  const calls = decodeCalls(reply);
  const reasoning: CallEcho = {};
  const cited = new Set<string>();
  let cutOff: 'length' | 'filter' | undefined;

  /** Some services repeat all their sources in every chunk. */
  function cite(citation: Citation | undefined): void {
    const { url, title } = typeof citation === 'string' ? { url: citation, title: undefined } : (citation ?? {});
    if (!url || cited.has(url)) return;
    cited.add(url);
    reply.emit({ type: 'source', url, title });
  }

  function readReasoning({ reasoning_content, reasoning: plain, reasoning_details: details, content }: Delta): void {
    if (reasoning_content) reasoning.reasoningIn = 'reasoning_content';
    else if (plain) reasoning.reasoningIn ??= 'reasoning';
    else if (Array.isArray(content) && content.some((entry) => entry?.type === 'thinking'))
      reasoning.reasoningIn = 'content';
    details?.forEach((detail) => joinDetail((reasoning.reasoning_details ??= []), detail));
    reply.write('reasoning', reasoning_content || plain || details?.map(({ text, summary }) => text ?? summary));
  }

  function readDelta(delta: Delta): void {
    readReasoning(delta);
    reply.write('text', delta.content || delta.refusal);
    if (delta.images) reply.write('text', delta.images);
    delta.tool_calls?.forEach(calls.read);
    delta.annotations?.forEach(({ url_citation }) => cite(url_citation));
  }

  function count(usage: Counts): void {
    const {
      prompt_tokens: input,
      completion_tokens: output,
      total_tokens: total,
      prompt_tokens_details: cache,
    } = usage;
    reply.emit({
      type: 'usage',
      inputTokens: input,
      // Gemini and xAI count the tokens of reasoning only in the total.
      outputTokens: input && total ? Math.max(output ?? 0, total - input) : output,
      cachedTokens: cache?.cached_tokens ?? usage.prompt_cache_hit_tokens,
      cacheWriteTokens: cache?.cache_write_tokens,
      cost: usage.cost,
    });
  }

  function finish(reason: string): void {
    if (FAILED.test(reason)) reply.fail(reason);
    if (OUT_OF_TOKENS.test(reason)) cutOff = 'length';
    if (FILTERED.test(reason)) cutOff = 'filter';
    reply.finished = true;
  }

  return {
    read(chunk) {
      const choice = chunk.choices?.[0];
      const delta = choice?.delta ?? choice?.message;
      const usage = chunk.usage ?? chunk.x_groq?.usage;
      if (delta) readDelta(delta);
      chunk.search_results?.forEach(cite);
      chunk.citations?.forEach(cite);
      if (usage) count(usage);
      if (choice?.error) reply.fail(choice);
      if (choice?.finish_reason) finish(choice.finish_reason);
    },
    done() {
      reply.finished = true;
    },
    end() {
      if (reasoning.reasoningIn === 'reasoning_content') onReasoningContent();
      calls.end(reasoning, Boolean(cutOff));
      if (cutOff) reply.emit({ type: 'cut-off', reason: cutOff });
    },
  };
}
