import type { Turn } from '../../core/index.js';
import { RAN_ON_SERVER, type Decoder, type Reply } from '../kit/index.js';
import type { CallEcho, Item } from './input.js';

type Annotation = { url?: string; title?: string; filename?: string };

type OutputItem = Item & {
  id?: string;
  name?: string;
  status?: string;
  arguments?: string;
  content?: { type: string; text?: string; refusal?: string; annotations?: Annotation[] }[];
  summary?: { text?: string }[];
  result?: string;
  output_format?: string;
};

interface WireResponse {
  object?: string;
  status?: string;
  output?: OutputItem[];
  error?: unknown;
  incomplete_details?: { reason?: string } | null;
  usage?: {
    input_tokens?: number;
    output_tokens?: number;
    input_tokens_details?: { cached_tokens?: number; cache_write_tokens?: number };
    cost?: number;
  };
}

/** A server that does not stream sends the response itself. */
interface WireEvent extends WireResponse {
  type?: string;
  delta?: unknown;
  item?: OutputItem;
  item_id?: string;
  summary_index?: number;
  annotation?: Annotation;
  response?: WireResponse;
}

export function decodeResponse(reply: Reply, { agent, body }: Turn): Decoder<WireEvent> {
  const cap = Number(body?.max_output_tokens ?? agent.maxTokens);
  const output: OutputItem[] = [];
  const calls = new Map<string, { itemId?: string; inputText: string }>();
  /** The part that was last written to, for each kind of text. Two parts are two paragraphs. */
  const lastItems: { text?: string; reasoning?: string } = {};
  let cutOff: 'length' | 'filter' | undefined;

  function write(type: 'text' | 'reasoning', itemId: string, content: unknown): void {
    if ((lastItems[type] ?? itemId) !== itemId) reply.write(type, '\n\n');
    lastItems[type] = itemId;
    reply.write(type, content);
  }

  function cite({ url, title, filename }: Annotation = {}): void {
    if (url || filename) reply.emit({ type: 'source', url, title: title ?? filename });
  }

  function openCall({ call_id: id = '', id: itemId, name }: OutputItem): void {
    if (calls.has(id)) return;
    calls.set(id, { itemId, inputText: '' });
    reply.emit({ type: 'tool', id, name, state: 'input' });
  }

  function extendCall(itemId: string | undefined, inputText: string): void {
    const all = [...calls];
    const [id, call] = all.findLast(([, call]) => call.itemId === itemId) ?? all.at(-1) ?? [];
    if (id === undefined || !call) return;
    call.inputText += inputText;
    reply.emit({ type: 'tool', id, inputText });
  }

  function closeItem(item: OutputItem): void {
    const { type, id = '', result, output_format: format = 'png' } = item;
    output.push(item);
    if (type === 'function_call') return openCall(item);
    if (type === 'image_generation_call' && result) {
      return reply.write('text', { image_url: `data:image/${format};base64,${result}` });
    }
    if (type.endsWith('_call')) {
      const state = item.status === 'failed' ? 'failed' : 'done';
      const name = item.name ?? type.replace(/_call$/, '');
      return reply.emit({ type: 'tool', id, name, state, input: item.action, echo: RAN_ON_SERVER });
    }
  }

  /** For words that no delta has brought. */
  function writeWhole(type: 'text' | 'reasoning', items: readonly OutputItem[]): void {
    if (lastItems[type] !== undefined) return;
    for (const [index, { summary, content }] of items.entries()) {
      for (const part of summary?.length ? summary : (content ?? [])) write(type, String(index), part);
      for (const part of content ?? []) part.annotations?.forEach(cite);
    }
  }

  function finish({ status, output: listed, usage, error, incomplete_details: details }: WireResponse): void {
    const items = output.length > 0 ? output : (listed ?? []);
    writeWhole(
      'reasoning',
      items.filter(({ type }) => type === 'reasoning'),
    );
    writeWhole(
      'text',
      items.filter(({ type }) => type === 'message'),
    );
    if (items !== output) items.forEach(closeItem);
    if (usage) {
      const { cached_tokens: cachedTokens, cache_write_tokens: cacheWriteTokens } = usage.input_tokens_details ?? {};
      const { input_tokens: inputTokens, output_tokens: outputTokens, cost } = usage;
      reply.emit({ type: 'usage', inputTokens, outputTokens, cachedTokens, cacheWriteTokens, cost });
    }
    if (status === 'failed' || status === 'cancelled') reply.fail(error ?? `the response is ${status}`);
    // llama.cpp and Ollama call a reply complete that has run into the cap.
    if (Number(usage?.output_tokens) >= cap) cutOff = 'length';
    if (status === 'incomplete') cutOff = details?.reason === 'content_filter' ? 'filter' : 'length';
    reply.finished = reply.closed = true;
  }

  return {
    read(event) {
      const { type, item, item_id: itemId = '' } = event;
      switch (type) {
        case 'response.output_text.delta':
        case 'response.refusal.delta':
          return write('text', itemId, event.delta);
        case 'response.reasoning_summary_text.delta':
        case 'response.reasoning_text.delta':
          return write('reasoning', `${itemId} ${event.summary_index}`, event.delta);
        case 'response.output_text.annotation.added':
          return cite(event.annotation);
        case 'response.output_item.added':
          return item?.type === 'function_call' ? openCall(item) : undefined;
        case 'response.function_call_arguments.delta':
          return extendCall(itemId, String(event.delta ?? ''));
        case 'response.output_item.done':
          return item && closeItem(item);
        case 'response.completed':
        case 'response.incomplete':
        case 'response.failed':
          return finish({ status: type.slice('response.'.length), ...event.response });
        case 'error':
          return reply.fail(event);
      }
      if (event.object === 'response') finish(event);
    },
    end() {
      const [first] = calls.keys();
      if (first !== undefined) reply.emit({ type: 'tool', id: first, echo: { output } satisfies CallEcho });
      for (const [id, { inputText }] of calls) {
        reply.closeCall(id, output.find(({ call_id }) => call_id === id)?.arguments || inputText, Boolean(cutOff));
      }
      if (cutOff) reply.emit({ type: 'cut-off', reason: cutOff });
    },
  };
}
