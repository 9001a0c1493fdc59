import { readFileSync } from 'node:fs';
import { expect, it, vi } from 'vitest';
import { CHAT_PROTOCOLS, wholeReply } from './support/protocols.js';
import { repliesOf, storeWith } from './support/store.js';
import { serve, sse } from './support/wire.js';

const recording = (path) => readFileSync(new URL(`../recordings/${path}`, import.meta.url));
const said = (store) => repliesOf(store).map(({ name, text }) => `${name}: ${text}`);

/** A store whose backend gives these answers in order. An answer is a body, or a status and a body. */
async function scripted(protocol, answers, { directsTurns, ...options } = {}) {
  const { origin, requests } = await serve((_, response, count) => {
    const [body, status = 200] = [answers[count - 1]].flat().reverse();
    response.writeHead(status).end(body);
  });
  return { requests, store: storeWith(CHAT_PROTOCOLS[protocol].create({ endpoint: origin, directsTurns }), options) };
}

const toolNamed = (name) => ({
  name,
  description: '',
  parameters: {},
  needsApproval: false,
  run: vi.fn(() => 'ochre'),
});

it.each([
  ['openai', 'ollama/two-tool-calls', 'get_weather', 2],
  ['anthropic', 'ollama-anthropic/two-tool-calls', 'get_weather', 2],
  ['ai-sdk', 'ai-sdk/client-tool', 'pick_colour', 1],
  ['ag-ui', 'ag-ui/client-tool', 'pick_colour', 1],
])("%s: the page's tool runs, and the model gets its result", async (protocol, file, name, calls) => {
  const tool = toolNamed(name);
  const answers = [recording(`${file}.sse`), wholeReply(CHAT_PROTOCOLS[protocol], 'Thanks.')];
  const { store, requests } = await scripted(protocol, answers, { tools: [tool] });
  await store.send('Go');
  expect(tool.run).toHaveBeenCalledTimes(calls);
  expect(JSON.stringify(requests[1].body).match(/ochre/g)).toHaveLength(calls);
  expect(repliesOf(store)).toMatchObject([{ status: 'complete', text: expect.stringMatching(/Thanks\.$/) }]);
});

it('a call with broken arguments is not run, and the model is told', async () => {
  const tool = toolNamed('add');
  const calls = [{ index: 0, id: 'c', function: { name: 'add', arguments: '{"a":' } }];
  const broken = sse({ choices: [{ delta: { tool_calls: calls }, finish_reason: 'tool_calls' }] });
  const { store, requests } = await scripted('openai', [broken, wholeReply(CHAT_PROTOCOLS.openai, 'Oh.')], {
    tools: [tool],
  });
  await store.send('Go');
  expect(tool.run).not.toHaveBeenCalled();
  expect(requests[1].body.messages.at(-1).content).toContain('not valid JSON');
});

it.each([
  ['llama.cpp', 400, recording('llama-server/error-context-overflow.json')],
  ['a proxy', 413, '<html>nginx</html>'],
  ['xAI', 400, '{"error":"This model\'s maximum prompt length is 131072 but the request contains 140000 tokens."}'],
  ['a rate limit', 429, '{"error":{"message":"Request too large for gpt-4o on tokens per min (TPM): Limit 30000."}}'],
])('a prompt that is too long for %s is sent again shorter', async (_, status, refusal) => {
  const messages = ['one', 'two', 'three', 'four'].map((text) => ({ role: 'user', text }));
  const answers = [[status, refusal], wholeReply(CHAT_PROTOCOLS.openai, 'Fits.')];
  const { store, requests } = await scripted('openai', answers, { messages });
  await store.send('five');
  expect(said(store)).toEqual(['Atlas: Fits.']);
  expect(requests.map(({ body }) => body.messages[1].content.includes('two'))).toEqual([true, false]);
});

it('AG-UI gives each agent a thread of its own', async () => {
  const { store, requests } = await scripted('ag-ui', Array(4).fill(wholeReply(CHAT_PROTOCOLS['ag-ui'], 'Hi.')));
  for (const text of ['1', '2', '3', '4']) await store.send(text);
  const threads = requests.map(({ body }) => body.threadId);
  expect(threads.map((id) => threads.indexOf(id))).toEqual([0, 1, 2, 0]);
});

it('an AG-UI backend that directs the turns gets one thread, and its speakers join the list', async () => {
  const answers = [recording('ag-ui/speakers-interleaved.sse'), recording('ag-ui/subagent.sse')];
  const { store, requests } = await scripted('ag-ui', answers, { directsTurns: true, names: ['Ada'] });
  await store.send('Tea?');
  await store.send('Proof?');
  expect(said(store)).toEqual([
    'Ada: Tea is best.',
    'Bo: Coffee wins.',
    'Lead: Asking the researcher.',
    'Researcher: Found two papers.',
  ]);
  expect(store.$agents.get().map(({ name }) => name)).toEqual(['Ada', 'Bo', 'Lead', 'Researcher']);
  expect(requests[1].body.threadId).toBe(requests[0].body.threadId);
  expect(requests[1].body.messages.map(({ name }) => name)).toEqual(['User', 'Ada', 'Bo', 'User']);
});

it("an AG-UI agent's own message goes on, and can be corrected, after someone else has spoken", async () => {
  const chunk = (messageId, delta, name) => ({ type: 'TEXT_MESSAGE_CHUNK', messageId, delta, name });
  const snapshot = { type: 'MESSAGES_SNAPSHOT', messages: [{ id: 'a', role: 'assistant', content: 'One, three' }] };
  const stream = sse(chunk('a', 'One '), chunk('b', 'Two', 'Bo'), chunk('a', 'three'), snapshot, {
    type: 'RUN_FINISHED',
  });
  const { store } = await scripted('ag-ui', [stream]);
  await store.send('Count');
  expect(said(store)).toEqual(['Atlas: One, three', 'Bo: Two']);
});

/** A backend that merges what it is sent into its own history by id. It calls the page's tool before its first reply. */
async function mergingBackend(idOf) {
  const held = new Map();
  const { origin, requests } = await serve(({ body }, response, count) => {
    for (const message of body.messages) held.set(message.id, message);
    const [messageId, delta] = [idOf(count), `Reply ${count}.`];
    held.set(messageId, { role: 'assistant', content: delta });
    const call = {
      type: 'TOOL_CALL_CHUNK',
      toolCallId: 'c',
      toolCallName: 'pick',
      parentMessageId: messageId,
      delta: '{}',
    };
    const text = { type: 'TEXT_MESSAGE_CHUNK', messageId, delta };
    response.end(sse(text, ...(count === 1 ? [call] : []), { type: 'RUN_FINISHED' }));
  });
  return { held, requests, endpoint: origin };
}

it.each([false, true])(
  'an AG-UI backend that merges by id holds each reply once (directsTurns: %s)',
  async (directsTurns) => {
    const { held, endpoint } = await mergingBackend((count) => `theirs-${count}`);
    const adapter = CHAT_PROTOCOLS['ag-ui'].create({ endpoint, directsTurns });
    const store = storeWith(adapter, { names: ['Ada'], tools: [toolNamed('pick')] });
    await store.send('One');
    await store.send('Two');
    await store.nextTurn();
    await store.send('Three');
    const replies = [...held].filter(([, { role }]) => role === 'assistant');
    expect(replies.map(([id]) => id)).toEqual([1, 2, 3, 4, 5].map((count) => `theirs-${count}`));
    expect(replies.slice(2).map(([, { content }]) => content)).toEqual(['Reply 3.', 'Reply 4.', 'Reply 5.']);
  },
);

it('an AG-UI backend that gives each reply the same id is still sent them all, under different ids', async () => {
  const { requests, endpoint } = await mergingBackend(() => 'm');
  const store = storeWith(CHAT_PROTOCOLS['ag-ui'].create({ endpoint }), { names: ['Ada'], tools: [toolNamed('pick')] });
  for (const text of ['One', 'Two', 'Three']) await store.send(text);
  const { messages } = requests.at(-1).body;
  expect([messages.length, new Set(messages.map(({ id }) => id)).size]).toEqual([6, 6]);
});
