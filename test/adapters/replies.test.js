import { describe, expect, it } from 'vitest';
import { CHAT_PROTOCOLS, wholeReply } from './support/protocols.js';
import { respond } from './support/respond.js';
import { repliesOf, storeWith } from './support/store.js';
import { replay, serve, sse } from './support/wire.js';

async function exchange(name, stream = wholeReply(CHAT_PROTOCOLS[name], 'Hi'), turn, answer) {
  const fetch = replay(stream, answer);
  const adapter = CHAT_PROTOCOLS[name].create({ endpoint: 'http://localhost/v1', model: 'm', fetch, retries: 0 });
  return { ...(await respond(adapter, turn)), ...fetch.calls[0] };
}

describe('chat completions', () => {
  const delta = (fields, finish_reason) => ({ choices: [{ delta: fields, finish_reason }] });
  const read = (...chunks) => exchange('openai', sse(...chunks, delta({}, 'stop')));

  it('reads content that comes as a list', async () => {
    const thinking = { type: 'thinking', thinking: [{ type: 'text', text: 'Hm.' }] };
    const result = await read(
      delta({ content: [thinking, { type: 'text', text: 'Do not' }] }),
      delta({ content: ' delete it.' }),
    );
    expect(result).toMatchObject({ reasoning: 'Hm.', text: 'Do not delete it.' });
  });

  it('fails on content that it cannot read', async () => {
    const { error } = await read(delta({ content: [{ type: 'hologram' }] }), delta({ content: ' delete it.' }));
    expect(error.problem.code).toBe('backend-content-unreadable');
  });

  it('counts thinking that is only in the total', async () => {
    const { usage } = await read({ usage: { prompt_tokens: 24, completion_tokens: 400, total_tokens: 996 } });
    expect(usage).toMatchObject({ inputTokens: 24, outputTokens: 972 });
  });

  it.each([
    ['content_filter: RECITATION', 'filter'],
    ['model_length', 'length'],
  ])('takes "%s" for a cut-off', async (finish, reason) => {
    expect((await exchange('openai', sse(delta({ content: 'So' }, finish))))['cut-off']).toEqual({ reason });
  });

  it('keeps citations once, and pictures', async () => {
    const citations = ['https://example.test/a'];
    const images = [{ type: 'image_url', image_url: { url: 'data:image/webp;base64,AAAA' } }];
    expect(await read({ citations }, { ...delta({ images }), citations })).toMatchObject({
      sources: [{ url: citations[0] }],
      files: [{ mediaType: 'image/webp' }],
    });
  });

  it.each([
    [
      400,
      { error: { message: 'Provider returned error', metadata: { raw: '{"error":{"message":"No credit"}}' } } },
      'No credit',
    ],
    [429, [{ error: { message: 'Slow down', details: [{ retryDelay: '41s' }] } }], 'Try again in 41 s'],
  ])('finds what a %i says in its details', async (status, body, words) => {
    expect((await exchange('openai', JSON.stringify(body), {}, { status })).error.message).toContain(words);
  });

  it('asks for caching only from a model that needs asking', async () => {
    const cacheOf = async (model) => (await exchange('openai', undefined, { agent: { model } })).body.cache_control;
    expect([await cacheOf('anthropic/claude-opus-5'), await cacheOf('gpt-5')]).toEqual([
      { type: 'ephemeral' },
      undefined,
    ]);
  });
});

describe('Anthropic Messages', () => {
  const message = (stop_reason, ...content) =>
    JSON.stringify({
      type: 'message',
      content,
      stop_reason,
      usage: { input_tokens: 1, cache_creation_input_tokens: 2, output_tokens: 4 },
    });

  it('asks for caching, of the system prompt alone where the rest changes', async () => {
    expect((await exchange('anthropic')).body.cache_control).toEqual({ type: 'ephemeral' });
    const { body } = await exchange('anthropic', undefined, { closing: 'You are Atlas.' });
    expect([body.cache_control, body.system[0].cache_control]).toEqual([undefined, { type: 'ephemeral' }]);
  });

  it('goes on after a pause, shows the tools that the service ran, and prices what it cached', async () => {
    const search = { type: 'server_tool_use', id: 's1', name: 'web_search', input: { query: 'tides' } };
    const result = { type: 'web_search_tool_result', tool_use_id: 's1', content: [] };
    const answers = [message('pause_turn', search), message('end_turn', result, { type: 'text', text: 'At six.' })];
    const { origin, requests } = await serve((_, response, count) => response.end(answers[count - 1]));
    const prices = { m: { input: 1e6, output: 0, cacheWrite: 1e7 } };
    const store = storeWith(CHAT_PROTOCOLS.anthropic.create({ endpoint: origin, model: 'm' }), { prices });
    await store.send('Tides?');
    const [reply] = repliesOf(store);
    expect(reply).toMatchObject({
      parts: [{ name: 'web_search', state: 'done' }, { text: 'At six.' }],
      usage: { cost: 42 },
    });
    expect(reply.cutOff).toBeUndefined();
    expect(requests[1].body.messages.at(-1)).toEqual({ role: 'assistant', content: [search] });
  });

  it('keeps the system prompt and the tools for all of a turn', async () => {
    const answers = [
      message('tool_use', { type: 'tool_use', id: 'c', name: 'add', input: {} }),
      message('end_turn', { type: 'text', text: 'Hi' }),
    ];
    const { origin, requests } = await serve((_, response, count) => response.end(answers[count - 1]));
    const run = () => void store.configure({ instructions: 'Changed.', tools: [] });
    const tools = [{ name: 'add', description: '', parameters: {}, needsApproval: false, run }];
    const store = storeWith(CHAT_PROTOCOLS.anthropic.create({ endpoint: origin }), { tools });
    await store.send('Go');
    const [first, second] = requests.map(({ body }) => [body.system, body.tools]);
    expect(second).toEqual(first);
  });
});

describe('the Responses API', () => {
  it('sends pictures, and asks the service to store nothing', async () => {
    const files = [{ type: 'file', name: 'dot.png', mediaType: 'image/png', url: 'data:image/png;base64,AAAA' }];
    const messages = [{ id: 'u1', role: 'user', name: 'User', text: 'Look', round: 1, files }];
    const { url, body } = await exchange('openai-responses', undefined, { messages });
    expect(url).toBe('http://localhost/v1/responses');
    expect(body).toMatchObject({
      store: false,
      instructions: 'Be brief.',
      input: [{ content: [{ text: 'User: Look' }, { image_url: files[0].url }] }],
    });
  });

  it('shows each summary of the reasoning as a paragraph', async () => {
    const summary = (summary_index, delta) => ({
      type: 'response.reasoning_summary_text.delta',
      item_id: 'r',
      summary_index,
      delta,
    });
    const stream = sse(summary(0, 'One'), summary(0, '.'), summary(1, 'Two.')) + CHAT_PROTOCOLS['openai-responses'].end;
    expect((await exchange('openai-responses', stream)).reasoning).toBe('One.\n\nTwo.');
  });
});

describe.each(['openai', 'openai-responses', 'anthropic'])('the models of %s', (name) => {
  const { create } = CHAT_PROTOCOLS[name];

  it('are listed with the key, which no other origin gets', async () => {
    const fetch = replay('{"data":[{"id":"a"},{"id":"b"}]}');
    const adapter = create({ endpoint: 'https://one.test/v1/', apiKey: 'secret', fetch });
    expect(await adapter.listModels()).toEqual(['a', 'b']);
    await adapter.listModels({ endpoint: 'https://two.test' });
    const asked = fetch.calls.map(({ url, headers }) => [url.split('?')[0], /secret/.test([...headers.values()])]);
    expect(asked).toEqual([
      ['https://one.test/v1/models', true],
      ['https://two.test/v1/models', false],
    ]);
  });

  it('are an error where the answer is no list', async () => {
    await expect(create({ endpoint: 'https://one.test', fetch: replay('{}') }).listModels()).rejects.toThrow(/no list/);
  });
});

describe('a schema for the reply', () => {
  const properties = { choice: { type: 'string', enum: ['yes', 'no'] } };
  const output = { type: 'object', properties, required: ['choice'], additionalProperties: false };

  it.each([
    ['openai', { response_format: { type: 'json_schema', json_schema: { schema: output, strict: true } } }],
    ['openai-responses', { text: { format: { type: 'json_schema', schema: output, strict: true } } }],
    ['anthropic', { output_config: { format: { type: 'json_schema', schema: output } } }],
    ['ai-sdk', { output }],
    ['ag-ui', { forwardedProps: { output } }],
  ])('goes to %s in its field and at the end of the prompt, and the JSON comes as text', async (name, field) => {
    const { body, text } = await exchange(name, wholeReply(CHAT_PROTOCOLS[name], '{"choice":', '"no"}'), { output });
    expect(body).toMatchObject(field);
    expect(CHAT_PROTOCOLS[name].history(body).at(-1).text.split(JSON.stringify(output))).toEqual([
      expect.stringContaining('JSON'),
      '',
    ]);
    expect(text).toBe('{"choice":"no"}');
  });

  it('is not narrowed so far that it shuts out what the author wants', async () => {
    const open = {
      ...output,
      properties: { ...properties, scores: { type: 'object' } },
      required: ['choice', 'scores'],
    };
    const { body } = await exchange('openai', undefined, { output: open });
    expect(body.response_format.json_schema).toMatchObject({ schema: open, strict: false });
    expect((await exchange('anthropic', undefined, { output: open })).body.output_config).toBeUndefined();
  });
});
