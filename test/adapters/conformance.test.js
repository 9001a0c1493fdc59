import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { conforms } from './support/conformance.js';
import { CHAT_PROTOCOLS } from './support/protocols.js';
import { repliesOf, storeWith } from './support/store.js';
import { replay } from './support/wire.js';

const SOURCES = {
  'llama-server': ['openai', /"finish_reason":"/],
  ollama: ['openai', /"finish_reason":"/],
  'llama-server-responses': ['openai-responses', /response\.(completed|incomplete)/],
  'ollama-responses': ['openai-responses', /response\.(completed|incomplete)/],
  'llama-server-anthropic': ['anthropic', /message_stop/],
  'ollama-anthropic': ['anthropic', /message_stop/],
  'ai-sdk': ['ai-sdk', /"type":"finish"/],
  'ag-ui': ['ag-ui', /RUN_FINISHED/],
};

const read = (path) => readFileSync(new URL(`../recordings/${path}`, import.meta.url));

function stateOf(call, { interrupts = [] }) {
  if (call.error || call.partialInput) return 'failed';
  if (call.output) return 'done';
  return call.approvalId || interrupts.some(({ toolCallId }) => toolCallId === call.id) ? 'approval' : 'running';
}

/** The recordings join all text with nothing between. One author's AG-UI messages become paragraphs here. */
function textOf(expected, name) {
  if (name === 'ag-ui/tool-call')
    return expected.messages.flatMap((m) => (m.role === 'assistant' ? m.content : [])).join('\n\n');
  return expected.afterThinkSplit?.text ?? expected.text;
}

function check(result, expected, name) {
  expect(result.text).toBe(textOf(expected, name));
  expect(result.reasoning).toBe(expected.afterThinkSplit?.reasoning ?? expected.reasoning);
  if (expected.outcome === 'complete') expect(result.error).toBeUndefined();
  else expect(result.error.message).toContain(expected.error?.message.replace(/\.$/, '') ?? 'Try again');
  expect(result.error?.code).toBe(/context/.test(expected.error?.message) ? 'context-overflow' : undefined);
  expect(result['cut-off']?.reason).toBe(/length|max_tokens/.test(expected.finishReason) ? 'length' : undefined);

  if (expected.usage) {
    const { inputTokens: input, outputTokens: output, cachedTokens: cachedInput } = result.usage;
    expect({ input, output, cachedInput }).toEqual(expected.usage);
  }
  expect(result.calls.map(({ id }) => id)).toEqual(expected.toolCalls.map(({ id }) => id));
  expected.toolCalls.forEach((call, index) => {
    const { name: tool, input = null, state, output } = result.calls[index];
    expect(state).toBe(stateOf(call, expected));
    expect(output).toEqual(typeof call.output === 'string' ? JSON.parse(call.output) : call.output);
    // This stream continues a call that an earlier one opened.
    if (name !== 'ai-sdk/approval-granted') expect([tool, input]).toEqual([call.name, call.input]);
  });
}

describe.each(Object.entries(SOURCES))('recorded from %s', (source, [protocol, terminal]) => {
  const { create } = CHAT_PROTOCOLS[protocol];
  describe.each(JSON.parse(read(`${source}/index.json`)).cases)('$name', (recorded) => {
    const { status, headers, expect: expected } = recorded;
    const name = `${source}/${recorded.name}`;
    const body = read(`${source}/${recorded.file}`);
    const turn = { agent: { maxTokens: recorded.request?.max_output_tokens } };
    conforms({ create, turn, body, status, headers, terminal, check: (result) => check(result, expected, name) });

    if (expected.toolCalls.length > 0) return;
    it('ends up in the store as it was said', async () => {
      const store = storeWith(create({ endpoint: 'http://localhost/v1', fetch: replay(body, { status, headers }) }));
      await store.send('Hello');
      const replies = repliesOf(store);
      const joined = (field) =>
        replies
          .map((reply) => reply[field] ?? '')
          .join('')
          .trim();
      expect(joined('text')).toBe(textOf(expected, name).trim());
      expect(joined('reasoning')).toBe((expected.afterThinkSplit ?? expected).reasoning.trim());
      expect(replies.at(-1).status).toBe(expected.outcome === 'complete' ? 'complete' : 'error');
      if (expected.usage) expect(store.$usage.get().inputTokens).toBe(expected.usage.input);
    });
  });
});
