import { beforeEach, expect, it, vi } from 'vitest';
import { CHAT_PROTOCOLS, wholeReply } from './support/protocols.js';
import { respond } from './support/respond.js';
import { serve } from './support/wire.js';

beforeEach(() => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
  return () => warn.mockRestore();
});

/** `errorFor` gives the error for a body that it refuses. */
async function picky(name, errorFor, options) {
  const protocol = CHAT_PROTOCOLS[name];
  const { origin, requests } = await serve(({ body }, response) => {
    const error = errorFor(body);
    response.writeHead(error ? 400 : 200).end(error ? JSON.stringify({ error }) : wholeReply(protocol, 'Hi'));
  });
  // Each turn has a new adapter, as two widgets on a page have.
  const create = () => protocol.create({ endpoint: origin, model: 'm', ...options });
  return { ask: (turn) => respond(create(), turn), bodies: () => requests.map(({ body }) => body) };
}

const refusing = (param) => (body) => param in body && { message: `Unsupported parameter: '${param}'.`, param };

it('what one model refuses is still sent to another', async () => {
  const { ask, bodies } = await picky('openai', (body) => body.model === 'm' && refusing('temperature')(body));
  for (const model of ['m', 'm', 'other']) await ask({ agent: { model, temperature: 0 } });
  expect(bodies().map(({ temperature }) => temperature)).toEqual([0, undefined, undefined, 0]);
  expect(console.warn).toHaveBeenCalledOnce();
});

it.each(['tools', 'messages', 'store', 'user', 'provider'])('"%s" is never dropped', async (field) => {
  const body = { store: false, user: 'u', provider: { data_collection: 'deny' } };
  const { ask, bodies } = await picky('openai', refusing(field), { body });
  const { error } = await ask({ tools: [{ name: 'add', description: '', parameters: {} }] });
  expect(error.message).toContain(field);
  expect(bodies()).toHaveLength(1);
});

it('a cap that is refused under both names fails the turn', async () => {
  const { ask, bodies } = await picky(
    'openai',
    (body) => refusing('max_tokens')(body) || refusing('max_completion_tokens')(body),
  );
  expect((await ask({ agent: { maxTokens: 9 } })).error).toBeDefined();
  for (const body of bodies()) expect(body.max_tokens ?? body.max_completion_tokens).toBe(9);
});

it("Anthropic's default cap comes down to what the model allows", async () => {
  const message = 'max_tokens: 32000 > 8192, which is the maximum allowed number of output tokens';
  const { ask, bodies } = await picky('anthropic', (body) => body.max_tokens > 8192 && { message });
  expect((await ask()).text).toBe('Hi');
  expect(bodies().at(-1).max_tokens).toBe(8192);
});

it('the Responses API keeps the effort when it refuses a summary', async () => {
  const error = { message: 'Your organization must be verified.', param: 'reasoning.summary' };
  const { ask, bodies } = await picky('openai-responses', (body) => body.reasoning.summary && error);
  await ask({ body: { reasoning: { effort: 'high', summary: 'auto' } } });
  expect(bodies().at(-1)).toMatchObject({ store: false, reasoning: { effort: 'high' } });
});

it('one schema that is refused does not cost the next its enforcement', async () => {
  const schemaWith = (name) => ({ type: 'object', properties: { [name]: { type: 'string' } }, required: [name] });
  const error = { message: 'Invalid schema for response_format.', param: 'response_format' };
  const { ask, bodies } = await picky(
    'openai',
    (body) => body.response_format?.json_schema.schema.properties.odd && error,
  );
  for (const name of ['odd', 'even']) expect((await ask({ output: schemaWith(name) })).text).toBe('Hi');
  expect(bodies().map((body) => 'response_format' in body)).toEqual([true, false, true]);
});
