import { expect, it } from 'vitest';
import { memoryStorage } from '../../src/storage/memory.js';
import { conversationWith, puppet, replies, scripted } from '../support/conversation.js';

const output = {
  type: 'object',
  properties: { score: { type: 'integer' }, note: { type: 'string' } },
  required: ['score'],
};
const VALUE = { score: 7, note: 'a } and a ``` in "quotes"' };
const JSON_TEXT = JSON.stringify(VALUE);

async function answered(answers, schema = output, options) {
  const adapter = scripted((_, count) => answers[count - 1] ?? 'Fine');
  const store = conversationWith([{ name: 'Ada', output: schema }, 'bo'], { adapter, ...options });
  await store.send('Rate it');
  return { store, adapter, reply: replies(store)[0] };
}

it.each([
  JSON_TEXT,
  `\uFEFF${JSON_TEXT}\r\n`,
  `\`\`\`json\r\n${JSON.stringify(VALUE, null, 2)}\r\n\`\`\``,
  `Here it is [1], as {asked}: ${JSON_TEXT}. It's "final.`,
  `The schema is ${JSON.stringify(output)}, so:\n${JSON_TEXT}\nAnd {"other": 1}.`,
  `Ada: ${JSON_TEXT}`,
])('the value in %j is read in one request', async (text) => {
  const { reply, adapter } = await answered([text]);
  expect([reply.output, adapter.turns.length, adapter.turns[0].output]).toEqual([VALUE, 1, output]);
});

it.each([
  [{ type: 'boolean' }, 'false', false],
  [{ type: 'null' }, '```\nnull\n```', null],
  [{ type: 'array', items: { type: 'number' } }, 'They are [1, 2].', [1, 2]],
  [{ type: 'string', enum: ['yes'] }, 'yes\n', 'yes'],
])('the schema %j takes %j', async (schema, text, value) => {
  expect((await answered([text], schema)).reply).toMatchObject({ status: 'complete', output: value });
});

it.each([
  ['{"score": "high"}', 'score'],
  ['', 'no complete JSON'],
  ['{"inner": {"score": 1}, "cut', 'no complete JSON'],
  ['['.repeat(100_000) + ']'.repeat(100_000), 'no complete JSON'],
])('a wrong answer is asked for once more, with what was wrong (%#)', async (wrong, fault) => {
  const { reply, adapter } = await answered([wrong, JSON_TEXT]);
  expect(reply).toMatchObject({ output: VALUE, requests: 2 });
  expect(adapter.turns[1].task).toContain(fault);
});

it('a second wrong answer is an error, which Retry mends', async () => {
  const { reply, store } = await answered(['{}', '{}', JSON_TEXT]);
  expect(reply).toMatchObject({ status: 'error', text: '', problem: { code: 'output-invalid' } });
  await store.retry();
  expect(replies(store)).toMatchObject([{ output: VALUE }]);
});

it('an answer that is cut off twice names the token limit', async () => {
  const cut = ['{"score', { type: 'cut-off', reason: 'length' }];
  expect((await answered([cut, cut])).reply.problem.code).toBe('output-cut-off');
});

it('people see no JSON, while it streams or after', async () => {
  const adapter = puppet();
  const store = conversationWith([{ name: 'Ada', output }], { adapter });
  const sent = store.send('Rate it');
  await expect.poll(() => adapter.open().length).toBe(1);
  await adapter.say('{"score": 7, "tags": ["a",');
  expect(store.liveParts(replies(store)[0].id).get()).toEqual([]);
  await adapter.finish('"b"]}');
  await sent;
  expect(replies(store)[0].text).toBe('- **score:** 7\n- **tags:**\n  1. a\n  2. b');
});

it('other agents get the value, also after a reload, and a summary is prose', async () => {
  const storage = memoryStorage();
  const { store, adapter } = await answered([`Sure! ${JSON_TEXT}`], output, { storage });
  await store.destroy();
  const reopened = conversationWith([{ name: 'Ada', output }, 'bo'], { adapter, storage });
  await reopened.ready;
  await reopened.nextTurn();
  await reopened.summarize('ada');
  expect(adapter.turns[1].messages[1].text).toBe(JSON_TEXT);
  expect(adapter.turns.map((turn) => !!turn.output)).toEqual([true, false, false]);
});

it('the value may follow a tool call', async () => {
  const tools = [{ name: 'look', description: 'Looks', parameters: {}, needsApproval: false, run: () => 7 }];
  const call = { type: 'tool', id: '1', name: 'look', state: 'running', input: {} };
  const { reply } = await answered([['{"score": 0}', call], JSON_TEXT], output, { tools });
  expect(reply.output).toEqual(VALUE);
});
