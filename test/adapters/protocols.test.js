import { readFileSync } from 'node:fs';
import { RunAgentInputSchema } from '@ag-ui/core/schemas';
import { convertToModelMessages, validateUIMessages } from 'ai';
import { describe, expect, it } from 'vitest';
import { CHAT_PROTOCOLS, wholeReply } from './support/protocols.js';
import { respond } from './support/respond.js';
import { replay, sse } from './support/wire.js';

const recording = (path) => readFileSync(new URL(`../recordings/${path}.sse`, import.meta.url));

async function exchange(name, { stream = wholeReply(CHAT_PROTOCOLS[name], 'Hi'), options, ...turn } = {}) {
  const fetch = replay(stream);
  const adapter = CHAT_PROTOCOLS[name].create({ endpoint: 'http://localhost/v1', model: 'm', fetch, ...options });
  const result = await respond(adapter, turn);
  return { ...result, ...fetch.calls[0] };
}

const image = { type: 'file', name: 'dot.png', mediaType: 'image/png', url: 'data:image/png;base64,AAAA' };
const messages = [{ id: 'u1', role: 'user', name: 'User', text: 'Look', round: 1, files: [image] }];
const tools = [{ name: 'add', description: 'Adds.', parameters: { type: 'object' } }];
const call = (id, fields) => ({ type: 'tool', id, name: 'add', input: { a: 1 }, ...fields });
const step = [
  { type: 'text', text: 'Adding.' },
  call('c1', { state: 'done', output: { sum: 2 } }),
  call('c2', { state: 'failed', error: 'No.' }),
  call('c3', { state: 'denied' }),
];

describe.each(Object.entries(CHAT_PROTOCOLS))('%s', (name, { create }) => {
  it('refuses by name a file that it cannot send', () => {
    const { refusesFile } = create();
    expect(refusesFile(image)).toBeUndefined();
    expect(refusesFile({ name: 'a.txt', mediaType: 'text/plain', content: '' })).toBeUndefined();
    expect(refusesFile({ ...image, name: 'a.tiff', mediaType: 'image/tiff' })).toContain('a.tiff');
  });

  it("adds the author's fields to the body", async () => {
    expect((await exchange(name, { options: { body: { seed: 7 } } })).body.seed).toBe(7);
  });

  it('needs the network unless its endpoint is on this device', () => {
    const { needsNetwork } = create({ endpoint: 'https://example.test/v1' });
    const endpoints = [
      undefined,
      'http://localhost.example.test',
      'http://localhost:1',
      'http://127.0.0.1',
      'http://[::1]',
    ];
    expect(endpoints.map((endpoint) => needsNetwork({ endpoint }))).toEqual([true, true, false, false, false]);
  });
});

describe('chat completions', () => {
  const delta = (fields, finish) => ({ choices: [{ delta: fields, finish_reason: finish }] });

  it('sends no optional field by default', async () => {
    expect(Object.keys((await exchange('openai')).body)).toEqual(['model', 'messages', 'stream', 'stream_options']);
  });

  it("uses the agent's own model and limits, under the name that the service knows", async () => {
    const agent = { model: ' own ', temperature: 0, maxTokens: 9 };
    expect((await exchange('openai', { agent })).body).toMatchObject({ model: 'own', temperature: 0, max_tokens: 9 });
    const hosted = await exchange('openai', { agent, options: { endpoint: 'https://api.openai.com/v1' } });
    expect(hosted.body.max_completion_tokens).toBe(9);
  });

  it('sends images, tools and the result of each call', async () => {
    const { body } = await exchange('openai', { messages, tools, steps: [step] });
    expect(body.tools).toEqual([{ type: 'function', function: tools[0] }]);
    expect(body.messages.slice(1)).toMatchObject([
      { content: [{ text: 'User: Look' }, { image_url: { url: image.url } }] },
      { role: 'assistant', content: 'Adding.', tool_calls: [{ id: 'c1', function: { arguments: '{"a":1}' } }, {}, {}] },
      { role: 'tool', tool_call_id: 'c1', content: '{"sum":2}' },
      { content: 'Error: No.' },
      { content: expect.stringContaining('did not allow') },
    ]);
  });

  it('tells calls with no index apart, and gives back what Gemini and OpenRouter attach to them', async () => {
    const whole = (id) => ({ id, function: { name: 'add', arguments: '{}' }, extra_content: { signature: id } });
    const details = [{ type: 'reasoning.text', text: 'Hm.' }];
    const stream = sse(
      delta({ reasoning: 'Hm.', reasoning_details: details }),
      delta({ tool_calls: ['a', 'b'].map(whole) }, 'stop'),
    );
    const { calls, reasoning } = await exchange('openai', { stream });
    expect([reasoning, ...calls.map(({ state }) => state)]).toEqual(['Hm.', 'running', 'running']);
    const { body } = await exchange('openai', { steps: [calls] });
    expect(body.messages[2]).toMatchObject({ reasoning_details: details, tool_calls: ['a', 'b'].map(whole) });
  });

  it('reads a refusal, a filter, a source, a cost and a failure to finish', async () => {
    const annotations = [{ url_citation: { url: 'https://example.test', title: 'Example' } }];
    const usage = { prompt_tokens: 9, prompt_cache_hit_tokens: 4, cost: 0.5 };
    const stream = sse(delta({ refusal: 'No.', annotations }, 'content_filter'), { choices: [], usage });
    expect(await exchange('openai', { stream })).toMatchObject({
      text: 'No.',
      'cut-off': { reason: 'filter' },
      sources: [{ title: 'Example' }],
      usage: { cachedTokens: 4, cost: 0.5 },
    });
    const { error } = await exchange('openai', { stream: sse(delta({}, 'insufficient_system_resource')) });
    expect(error.message).toContain('insufficient_system_resource');
  });
});

describe('Anthropic Messages', () => {
  it("sends the service's headers and no temperature, but only what Ollama allows to a local model", async () => {
    const agent = { temperature: 1 };
    const hosted = await exchange('anthropic', { agent, options: { endpoint: 'https://example.test', apiKey: 'k' } });
    expect(hosted.url).toBe('https://example.test/v1/messages');
    expect([...hosted.headers.keys()].join()).toBe(
      'anthropic-dangerous-direct-browser-access,anthropic-version,content-type,x-api-key',
    );
    expect(hosted.body).not.toHaveProperty('temperature');
    const local = await exchange('anthropic', { agent });
    expect([...local.headers.keys()]).toEqual(['content-type']);
    expect(local.body).toMatchObject({ temperature: 1, system: 'Be brief.', max_tokens: 32_000 });
  });

  it('sends images, and gives thinking back unaltered with the result of each call', async () => {
    const stream = sse(
      { type: 'content_block_start', index: 0, content_block: { type: 'thinking', thinking: '' } },
      { type: 'content_block_delta', index: 0, delta: { type: 'thinking_delta', thinking: ' Hm. ' } },
      { type: 'content_block_delta', index: 0, delta: { type: 'signature_delta', signature: 'signed' } },
      { type: 'content_block_stop', index: 0 },
      { type: 'content_block_start', index: 1, content_block: { type: 'redacted_thinking', data: 'x' } },
      { type: 'message_stop' },
    );
    const { events } = await exchange('anthropic', { stream });
    const { body } = await exchange('anthropic', { messages, tools, steps: [[...events, ...step]] });
    expect(body.tools[0].input_schema).toEqual({ type: 'object' });
    expect(body.messages.map(({ content }) => content)).toMatchObject([
      [{ source: { type: 'base64', media_type: 'image/png', data: 'AAAA' } }, { text: 'User: Look' }],
      [{ thinking: ' Hm. ', signature: 'signed' }, { data: 'x' }, { text: 'Adding.' }, { type: 'tool_use' }, {}, {}],
      [{ tool_use_id: 'c1', is_error: false }, { is_error: true }, { is_error: true }],
    ]);
  });

  it('reads a message that was not streamed', async () => {
    const content = [
      { type: 'text', text: 'Hi' },
      { type: 'tool_use', id: 'c', name: 'add', input: { a: 1 } },
    ];
    const usage = { input_tokens: 1, cache_read_input_tokens: 2, cache_creation_input_tokens: 4, output_tokens: 8 };
    expect(await exchange('anthropic', { stream: JSON.stringify({ type: 'message', content, usage }) })).toMatchObject({
      text: 'Hi',
      calls: [{ state: 'running', input: { a: 1 } }],
      usage: { inputTokens: 7, cachedTokens: 2, outputTokens: 8 },
    });
  });
});

describe('the AI SDK', () => {
  it('takes the request as valid, with the instructions in it and no system message', async () => {
    const { body } = await exchange('ai-sdk', { messages, steps: [step] });
    const converted = await convertToModelMessages(await validateUIMessages({ messages: body.messages }));
    expect(converted.map(({ role }) => role)).toEqual(['user', 'assistant', 'tool']);
    expect(converted[0].content).toMatchObject([{ text: 'Be brief.\n\nUser: Look' }, { mediaType: 'image/png' }]);
    expect(converted[2].content.map(({ output }) => output.type)).toEqual(['json', 'error-text', 'error-text']);
  });

  it.each([true, false])('gets the answer to an approval request (%s)', async (approved) => {
    const [asked] = (await exchange('ai-sdk', { stream: recording('ai-sdk/approval-request') })).calls;
    const { body } = await exchange('ai-sdk', {
      steps: [[{ ...asked, approved, state: approved ? 'running' : 'denied' }]],
    });
    const [, { parts }] = await validateUIMessages({ messages: body.messages });
    expect(parts[1]).toMatchObject({ state: 'approval-responded', approval: { id: asked.approvalId, approved } });
  });

  it('brings sources, files and the usage in its metadata', async () => {
    const play = (name) => exchange('ai-sdk', { stream: recording(`ai-sdk/${name}`) });
    expect((await play('sources')).sources.map(({ title }) => title)).toEqual(['Tides', 'Almanac']);
    expect((await play('data-and-file')).files).toMatchObject([{ url: 'https://example.com/chart.png' }]);
    expect((await play('metadata-usage')).usage).toEqual({
      model: 'mock',
      inputTokens: 120,
      outputTokens: 2,
      cachedTokens: 100,
    });
  });

  it('may leave out `finish`, as long as it closes its text', async () => {
    const done = 'data: [DONE]\n\n';
    const text = CHAT_PROTOCOLS['ai-sdk'].text('Hi');
    expect((await exchange('ai-sdk', { stream: text + sse({ type: 'text-end' }) + done })).error).toBeUndefined();
    expect((await exchange('ai-sdk', { stream: text + done })).error.message).toMatch(/before the reply was complete/);
  });
});

describe('AG-UI', () => {
  const play = (name, turn) => exchange('ag-ui', { stream: recording(`ag-ui/${name}`), ...turn });

  it.each([false, true])('takes the request as valid (directsTurns: %s)', async (directsTurns) => {
    const { body, headers } = await exchange('ag-ui', { messages, tools, steps: [step], options: { directsTurns } });
    const input = RunAgentInputSchema.parse(body);
    expect(headers.get('accept')).toBe('text/event-stream');
    expect(input.messages.map(({ role }) => role).join()).toBe(
      `${directsTurns ? '' : 'system,'}user,assistant,tool,tool,tool`,
    );
    expect(input.messages.at(-5).content[1].source).toEqual({ type: 'data', value: 'AAAA', mimeType: 'image/png' });
  });

  it.each([
    ['speakers', 'Ada: Ship it today.|Bo: Test it first.|Dr. Müller 🩺: Do both.'],
    ['speakers-interleaved', 'Ada: Tea is best.|Bo: Coffee wins.'],
    ['subagent', 'Lead: Asking the researcher.|Researcher: Found two papers.'],
  ])('gives each speaker a message of its own (%s)', async (name, said) => {
    expect((await play(name)).said.map((pair) => pair.join(': ')).join('|')).toBe(said);
  });

  it('keeps the state of a thread and sends it back', async () => {
    const { state } = await play('snapshots');
    expect((await exchange('ag-ui', state)).body.state).toEqual({ round: 2 });
  });

  it('takes only what is new from a snapshot', async () => {
    const thread = [
      { id: 'old', role: 'assistant', content: 'Old.' },
      { id: 'u1', role: 'user', content: 'Hello' },
      { id: 'new', role: 'assistant', content: 'New.' },
    ];
    const snapshot = { type: 'MESSAGES_SNAPSHOT', messages: thread };
    expect((await exchange('ag-ui', { stream: sse(snapshot, snapshot, { type: 'RUN_FINISHED' }) })).text).toBe('New.');
  });

  it('answers an interrupt in the next run, and leaves the call to the backend', async () => {
    const [asked] = (await play('interrupt')).calls;
    expect(asked.question).toBe('Delete draft.txt?');
    const { body } = await exchange('ag-ui', { steps: [[{ ...asked, state: 'denied', approved: false }]] });
    expect(RunAgentInputSchema.parse(body).resume).toEqual([
      { interruptId: 'i1', status: 'resolved', payload: { approved: false } },
    ]);
    expect(body.messages.at(-1).role).toBe('assistant');
  });
});
