import {
  agUiAdapter,
  aiSdkAdapter,
  anthropicAdapter,
  openAIAdapter,
  openAIResponsesAdapter,
} from '../../../src/entries/adapters.js';
import { sse } from './wire.js';

const plainHistory = ({ messages }) => messages.map(({ role, content, name }) => ({ role, text: content, name }));

/** How each chat protocol spells a reply, and where a request has its history. */
export const CHAT_PROTOCOLS = {
  openai: {
    create: openAIAdapter,
    start: '',
    text: (content) => sse({ choices: [{ delta: { content } }] }),
    end: `${sse({ choices: [{ delta: {}, finish_reason: 'stop' }] })}data: [DONE]\n\n`,
    error: (message) => sse({ error: { message } }),
    history: plainHistory,
  },
  'openai-responses': {
    create: openAIResponsesAdapter,
    start: sse({ type: 'response.created' }),
    text: (delta) => sse({ type: 'response.output_text.delta', item_id: 'm', delta }),
    end: sse({ type: 'response.completed', response: {} }),
    error: (message) => sse({ type: 'response.failed', response: { error: { message } } }),
    history: ({ input }) => plainHistory({ messages: input }),
  },
  anthropic: {
    create: anthropicAdapter,
    start: sse({ type: 'content_block_start', index: 0, content_block: { type: 'text', text: '' } }),
    text: (text) => sse({ type: 'content_block_delta', index: 0, delta: { type: 'text_delta', text } }),
    end: sse({ type: 'message_delta', delta: { stop_reason: 'end_turn' } }, { type: 'message_stop' }),
    error: (message) => `event: error\n${sse({ type: 'error', error: { type: 'overloaded_error', message } })}`,
    history: plainHistory,
  },
  'ai-sdk': {
    create: aiSdkAdapter,
    start: sse({ type: 'start' }, { type: 'text-start', id: 't' }),
    text: (delta) => sse({ type: 'text-delta', id: 't', delta }),
    end: `${sse({ type: 'text-end', id: 't' }, { type: 'finish' })}data: [DONE]\n\n`,
    error: (errorText) => sse({ type: 'error', errorText }),
    history: ({ messages }) => messages.map(({ role, parts }) => ({ role, text: parts[0].text })),
  },
  'ag-ui': {
    create: agUiAdapter,
    start: sse({ type: 'RUN_STARTED' }, { type: 'TEXT_MESSAGE_START', messageId: 'm', role: 'assistant' }),
    text: (delta) => sse({ type: 'TEXT_MESSAGE_CONTENT', messageId: 'm', delta }),
    end: sse({ type: 'TEXT_MESSAGE_END', messageId: 'm' }, { type: 'RUN_FINISHED' }),
    error: (message) => sse({ type: 'RUN_ERROR', message }),
    history: plainHistory,
  },
};

export const wholeReply = ({ start, text, end }, ...pieces) =>
  start + pieces.map((piece) => text(piece)).join('') + end;
