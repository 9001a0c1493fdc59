import type { Json } from '../../core/index.js';
import { parseOrKeep } from '../../http/index.js';
import { RAN_ON_SERVER, type Decoder, type Reply } from '../kit/index.js';
import { problems } from '../problems.js';

/** How often a reply that the service has paused, in a long run of its own tools, is asked to go on. */
const MAX_PAUSES = 5;

type Block = {
  type: string;
  id?: string;
  name?: string;
  text?: string;
  thinking?: string;
  signature?: string;
  input?: Json;
  tool_use_id?: string;
  content?: Json;
};

/** Where the service ran tools of its own, the first of the page's calls carries the whole message. */
export type CallEcho = { content?: Block[] };

type OpenBlock = Block & { inputText: string };

/** The kinds of block that a message's parts say all about. */
const PLAIN = new Set(['text', 'thinking', 'redacted_thinking', 'tool_use']);

type Counts = Partial<
  Record<'input_tokens' | 'output_tokens' | 'cache_read_input_tokens' | 'cache_creation_input_tokens', number | null>
>;

interface WireEvent {
  type: string;
  index?: number;
  content_block?: Block;
  delta?: {
    text?: string;
    thinking?: string;
    signature?: string;
    partial_json?: string;
    citation?: { url?: string; title?: string; document_title?: string };
    stop_reason?: string | null;
  };
  message?: { usage?: Counts };
  usage?: Counts;
  /** These two are set when a server answers with the whole message and does not stream. */
  content?: Block[];
  stop_reason?: string;
}

const CUT_OFFS = new Map<unknown, 'length' | 'filter'>([
  ['max_tokens', 'length'],
  ['model_context_window_exceeded', 'length'],
  ['refusal', 'filter'],
]);

/** The blocks as the service takes them back. */
function contentOf(blocks: readonly OpenBlock[]): Block[] {
  return blocks.flatMap(({ inputText, ...block }) => {
    if (block.type === 'text') return block.text?.trim() ? { type: 'text', text: block.text } : [];
    const input = parseOrKeep(inputText);
    return input && typeof input === 'object' ? { ...block, input: input as Json } : block;
  });
}

export function decodeMessage(reply: Reply): Decoder<WireEvent> {
  const blocks = new Map<number | undefined, OpenBlock>();
  /** The blocks and the counts of each request that ended in a pause. */
  const paused: { blocks: OpenBlock[]; counts: Counts }[] = [];
  let counts: Counts = {};
  let stopReason: string | null | undefined;

  /** The counts are running totals, and the cached tokens come on top of `input_tokens`. */
  function count(usage: Counts | undefined): void {
    if (!usage) return;
    Object.assign(counts, Object.fromEntries(Object.entries(usage).filter(([, value]) => value !== null)));
    const requests = [...paused.map((request) => request.counts), counts];
    const sum = (field: keyof Counts): number | undefined =>
      requests.some((each) => field in each)
        ? requests.reduce((total, each) => total + (each[field] ?? 0), 0)
        : undefined;
    const [cachedTokens, cacheWriteTokens] = [sum('cache_read_input_tokens'), sum('cache_creation_input_tokens')];
    const inputTokens = (sum('input_tokens') ?? 0) + (cachedTokens ?? 0) + (cacheWriteTokens ?? 0);
    reply.emit({ type: 'usage', inputTokens, outputTokens: sum('output_tokens') ?? 0, cachedTokens, cacheWriteTokens });
  }

  function open(block: Block, index: number | undefined): void {
    const { type, id, name, tool_use_id: answered } = block;
    blocks.set(index, { ...block, inputText: '' });
    reply.write('text', block.text);
    reply.write('reasoning', block.thinking);
    if (type === 'redacted_thinking') reply.emit({ type: 'reasoning', text: '', echo: block });
    if (id && type.endsWith('tool_use')) {
      reply.emit({ type: 'tool', id, name, state: 'input', ...(type !== 'tool_use' && { echo: RAN_ON_SERVER }) });
    }
    if (answered) reply.emit({ type: 'tool', id: answered, state: 'done', output: block.content });
  }

  function extend(index: number | undefined, delta: NonNullable<WireEvent['delta']>): void {
    const block = blocks.get(index);
    if (delta.text) {
      if (block) block.text = (block.text ?? '') + delta.text;
      return reply.write('text', delta.text);
    }
    const { thinking, signature, partial_json: inputText, citation } = delta;
    reply.write('reasoning', thinking);
    if (citation) reply.emit({ type: 'source', url: citation.url, title: citation.title ?? citation.document_title });
    if (!block) return;
    if (thinking) block.thinking = (block.thinking ?? '') + thinking;
    if (signature) block.signature = (block.signature ?? '') + signature;
    if (inputText && block.id) {
      block.inputText += inputText;
      reply.emit({ type: 'tool', id: block.id, inputText });
    }
  }

  function close(index: number | undefined): void {
    const { type, id, input, inputText, thinking = '', signature } = blocks.get(index) ?? {};
    if (id && type !== 'tool_use' && type?.endsWith('tool_use')) {
      // It is approved in the sense that the service runs it, and the page must not.
      reply.emit({
        type: 'tool',
        id,
        state: 'running',
        approved: true,
        input: inputText ? (parseOrKeep(inputText) as Json) : input,
      });
    }
    if (signature) reply.emit({ type: 'reasoning', text: '', echo: { type, thinking, signature } });
  }

  function finish(): void {
    if (stopReason === 'schema_enforcement_failed') reply.fail(stopReason);
    reply.finished = reply.closed = true;
  }

  function closeCalls(all: readonly OpenBlock[]): undefined {
    const cutOff = CUT_OFFS.get(stopReason);
    const calls = all.filter(({ type }) => type === 'tool_use');
    if (calls[0]?.id && all.some(({ type }) => !PLAIN.has(type))) {
      reply.emit({ type: 'tool', id: calls[0].id, echo: { content: contentOf(all) } satisfies CallEcho });
    }
    for (const { id = '', input, inputText } of calls) {
      reply.closeCall(id, inputText || (cutOff ? '' : JSON.stringify(input ?? {})), Boolean(cutOff));
    }
    if (cutOff) reply.emit({ type: 'cut-off', reason: cutOff });
  }

  return {
    read(event) {
      switch (event.type) {
        case 'content_block_delta':
          return extend(event.index, event.delta ?? {});
        case 'content_block_start':
          return event.content_block && open(event.content_block, event.index);
        case 'content_block_stop':
          return close(event.index);
        case 'message_start':
          return count(event.message?.usage);
        case 'message_delta':
          stopReason = event.delta?.stop_reason ?? stopReason;
          return count(event.usage);
        case 'message_stop':
          return finish();
        case 'message':
          event.content?.forEach((block, index) => {
            open(block, index);
            close(index);
          });
          stopReason = event.stop_reason;
          count(event.usage);
          return finish();
      }
    },
    end() {
      const all = [...paused.flatMap((request) => request.blocks), ...blocks.values()];
      if (stopReason !== 'pause_turn') return closeCalls(all);
      if (paused.length === MAX_PAUSES) throw problems.error('backend-kept-pausing', { count: MAX_PAUSES + 1 });
      paused.push({ blocks: [...blocks.values()], counts });
      blocks.clear();
      counts = {};
      stopReason = undefined;
      const sofar = { role: 'assistant', content: contentOf(all) };
      return (body) => ({ ...body, messages: [...(body.messages as object[]), sofar] });
    },
  };
}
