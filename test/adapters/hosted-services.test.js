import { beforeEach, describe, expect, it, vi } from 'vitest';
import { CHAT_PROTOCOLS } from './support/protocols.js';
import { respond } from './support/respond.js';
import { SERVICES } from './support/services.js';
import { repliesOf, storeWith } from './support/store.js';
import { serve } from './support/wire.js';

const add = { name: 'add', description: 'Adds.', parameters: { type: 'object' }, needsApproval: false, run: () => 2 };
const objectOf = (properties, required = Object.keys(properties)) => ({ type: 'object', properties, required });
const ranking = { type: 'array', items: { enum: ['A', 'B'] }, minItems: 2, maxItems: 2, uniqueItems: true };

const SCHEMAS = {
  'a ballot': objectOf({ choice: { type: 'string', enum: ['yes', 'no'] }, reason: { type: 'string' } }),
  'a ranking': objectOf({ ranking, inner: objectOf({ score: { type: 'number', minimum: 0 } }) }),
  'optional fields': objectOf({ a: { type: 'string' }, b: { oneOf: [{ type: 'number' }, { type: 'null' }] } }, ['a']),
  'an open object': { type: 'object', additionalProperties: { type: 'number' } },
  'a list': ranking,
};

let warn;
beforeEach(() => {
  warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
  return () => warn.mockRestore();
});

async function start({ protocol, rules, answer }, text = 'Two.') {
  const [accepted, broken] = [[], []];
  const { origin } = await serve(({ body, headers }, response) => {
    const rule = rules.find(({ refuses }) => refuses(body, headers));
    if (rule) broken.push(rule);
    else accepted.push(body);
    response.writeHead(rule ? (rule.status ?? 400) : 200).end(rule ? JSON.stringify(rule.error) : answer(body, text));
  });
  const create = () => CHAT_PROTOCOLS[protocol].create({ endpoint: origin, model: 'm', apiKey: 'key' });
  return { accepted, broken, create };
}

describe.each(Object.entries(SERVICES))('%s', (_, service) => {
  it('takes turns with a tool, a temperature, a cap and half an emoji, and refuses nothing twice', async () => {
    const { accepted, broken, create } = await start(service);
    const agents = ['Ada', 'Brook'].map((name) => ({ name, temperature: 0.2, maxTokens: 900 }));
    const store = storeWith(create(), { agents, tools: [add] });
    for (const text of ['One', 'Two \ud83d', 'Three', 'Four']) await store.send(text);

    expect(repliesOf(store).map(({ error, text }) => error ?? text)).toEqual(Array(4).fill('Two.'));
    expect(new Set(broken).size).toBe(broken.length);
    expect(warn).toHaveBeenCalledTimes(broken.length);
    expect(accepted).toHaveLength(8);
    for (const body of accepted) {
      expect(body.tools).toHaveLength(1);
      expect(body.max_tokens ?? body.max_completion_tokens ?? body.max_output_tokens).toBe(900);
    }
  });

  it('takes an earlier reply after a reload', async () => {
    const messages = [
      { role: 'user', text: 'One' },
      { role: 'agent', agentId: 'ada', text: 'Earlier.' },
    ];
    const store = storeWith((await start(service)).create(), { names: ['Ada'], tools: [add], messages });
    await store.send('Two');
    expect(repliesOf(store).at(-1)).toMatchObject({ status: 'complete', text: 'Two.' });
  });

  it.each(Object.entries(SCHEMAS))('is asked for %s, with tools and without', async (_, output) => {
    const { accepted, broken, create } = await start(service, '{}');
    const adapter = create();
    expect(await respond(adapter, { output })).toMatchObject({ text: '{}' });
    expect((await respond(adapter, { output, tools: [add] })).calls).toHaveLength(1);
    for (const body of accepted)
      expect(JSON.stringify(body)).toContain(JSON.stringify(JSON.stringify(output)).slice(1, -1));
    expect(JSON.stringify(broken)).not.toMatch(/structured-outputs|json mode/);
  });
});

describe('a request that is too large', () => {
  const { openai } = CHAT_PROTOCOLS;
  const tooLarge = (status, error) => ({
    ...SERVICES.xAI,
    rules: [{ ...SERVICES.xAI.rules[0], status, error }],
  });

  it.each([
    ['xAI', SERVICES.xAI],
    ['a proxy', tooLarge(413, '<html>Request Entity Too Large</html>')],
    // https://github.com/vanna-ai/vanna-flask/issues/11
    [
      'OpenAI',
      tooLarge(429, { error: { message: 'Request too large for gpt-4o on tokens per min (TPM): Limit 30000.' } }),
    ],
    // https://github.com/google-gemini/gemini-cli/issues/6678
    [
      'Gemini',
      tooLarge(400, [
        { error: { message: 'The input token count (9) exceeds the maximum number of tokens allowed (8).' } },
      ]),
    ],
  ])('for %s is made smaller, and that size is kept', async (_, service) => {
    const { broken, create } = await start(service);
    const store = storeWith(create());
    for (let turn = 0; turn < 45; turn++) await store.send('word '.repeat(200));
    expect(repliesOf(store).filter(({ status }) => status === 'complete')).toHaveLength(45);
    expect(broken.length).toBeGreaterThan(0);
    expect(broken.length).toBeLessThan(4);
  });

  it('is not what a 429 about the rate means', async () => {
    const { origin } = await serve((_, response) =>
      response.writeHead(429).end('{"error":{"message":"Rate limit reached. Reduce the length of the messages."}}'),
    );
    expect((await respond(openai.create({ endpoint: origin, retries: 0 }))).error.problem.code).toBe('backend-busy');
  });
});
