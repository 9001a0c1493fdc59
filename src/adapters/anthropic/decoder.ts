import type { Json } from '../../core/index.js';
import { ReportedFailure } from '../../http/index.js';
import type { Decoder, Reply } from '../shared/reply.js';
import { closeCall } from '../shared/tool-calls.js';

/** The `echo` of a call that the service runs itself, such as a web search. */
export const RAN_ON_SERVER = 'server';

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
  ['pause_turn', 'length'],
  ['refusal', 'filter'],
]);

export function decodeMessage(reply: Reply): Decoder<WireEvent> {
  const blocks = new Map<number | undefined, Block & { inputText: string }>();
  const counts: Counts = {};
  let stopReason: string | null | undefined;

  /** The counts are running totals, and the cached tokens come on top of `input_tokens`. */
  function count(usage: Counts | undefined): void {
    if (!usage) return;
    Object.assign(counts, Object.fromEntries(Object.entries(usage).filter(([, value]) => value !== null)));
    const cachedTokens = counts.cache_read_input_tokens ?? undefined;
    const inputTokens = (counts.input_tokens ?? 0) + (cachedTokens ?? 0) + (counts.cache_creation_input_tokens ?? 0);
    reply.emit({ type: 'usage', inputTokens, outputTokens: counts.output_tokens ?? 0, cachedTokens });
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
    if (delta.text) return reply.write('text', delta.text);
    const block = blocks.get(index);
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
    const { type, thinking = '', signature } = blocks.get(index) ?? {};
    if (signature) reply.emit({ type: 'reasoning', text: '', echo: { type, thinking, signature } });
  }

  function finish(): void {
    if (stopReason === 'schema_enforcement_failed') throw new ReportedFailure(stopReason);
    reply.finished = reply.closed = true;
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
      const cutOff = CUT_OFFS.get(stopReason);
      for (const { type, id, input, inputText } of blocks.values()) {
        if (type !== 'tool_use' || !id) continue;
        reply.emit(closeCall(id, inputText || (cutOff ? '' : JSON.stringify(input ?? {})), Boolean(cutOff)));
      }
      if (cutOff) reply.emit({ type: 'cut-off', reason: cutOff });
    },
  };
}
