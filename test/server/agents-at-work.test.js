import { randomUUID } from 'node:crypto';
import { expect, it, vi } from 'vitest';
import { replies, speakers } from '../support/conversation.js';
import { callingOnce, callTo, offered, tool } from '../support/tools.js';
import { eventually } from '../support/waiting.js';
import { connect, notice, rawClient, useServer } from './support.js';

const schema = { type: 'object', properties: { pin: { type: 'string' } }, required: ['pin'] };
const whoami = tool('whoami');
const vault = tool('vault', () => 'RESULT-7', {
  private: true,
  label: 'Open the vault',
  parameters: { additionalProperties: { type: 'string' } },
});
const verify = tool('verify', async (_, { ask }) => (await ask({ message: 'Your PIN?', schema }))?.pin.length);
const greet = vi.fn(({ person }) => `Serve plan ${person.data.plan}.`);

const server = useServer({
  agents: [
    { name: 'Ada', tools: ['whoami', 'vault', 'verify'], instructions: greet },
    { name: 'Bo', tools: [], description: 'Knows the law' },
  ],
  mode: 'team',
  tools: [whoami, vault, verify],
  instructions: ({ person }) => `The account is ${person.id}.`,
  shareInstructions: true,
  allowRewriting: true,
  authorize(request) {
    const name = request.headers.get('x-name');
    return { id: `account-${name}`, name, data: { plan: `PLAN-${name}` }, read: true, speak: true, manage: true };
  },
});

function pair() {
  const id = `desk-${randomUUID()}`;
  const as = (name) => connect(server, id, { headers: { 'x-name': name }, context: () => ({ page: `PAGE-${name}` }) });
  return Promise.all([as('Ann'), as('Bob')]);
}
const openCall = (store) => replies(store).at(-1) && store.liveParts(replies(store).at(-1).id).get()[0];

it('tools and instructions get the writer of the message that is answered, and no client learns of it', async () => {
  const [ann, bob] = await pair();
  const { promise: isReleased, resolve: release } = deferred();
  const adapter = server.answerWith(async (turn) => isReleased.then(() => callingOnce('whoami')(turn)));
  whoami.run.mockClear();
  const first = ann.send('Mine?');
  await eventually(() => expect(adapter.turns).toHaveLength(1));
  const second = bob.send('And mine?');
  await eventually(() => expect(ann.$waiting.get()).toHaveLength(1));
  release();
  await Promise.all([first, second]);
  await ann.regenerate(replies(bob).at(-1).id);

  const known = (name) => ({
    conversationId: ann.id,
    person: { id: `account-${name}`, name, data: { plan: `PLAN-${name}` } },
  });
  expect(whoami.run.mock.calls.map(([, context]) => context)).toMatchObject([
    { ...known('Ann'), context: { page: 'PAGE-Ann' } },
    { ...known('Bob'), context: { page: 'PAGE-Bob' } },
    { ...known('Bob'), context: undefined },
  ]);
  expect(adapter.turns[2].instructions).toMatch(/account-Bob.*PLAN-Bob/s);
  expect(JSON.stringify(adapter.turns[2])).not.toMatch(/PAGE-Ann|PLAN-Ann/);
  for (const store of [ann, bob])
    expect(store.wire() + (await store.export('json'))).not.toMatch(/PLAN-|PAGE-|account-/);
});

function deferred() {
  let resolve;
  return { promise: new Promise((it) => (resolve = it)), resolve };
}

it.each([{ key: 'ARGUMENT-7' }, { 'ARGUMENT-7': 7 }])('a private tool’s data reaches no client: %j', async (input) => {
  const [ann] = await pair();
  const pieces = [
    callTo('vault', { state: 'input', input: undefined, inputText: 'ARGUMENT-7' }),
    callTo('vault', { input }),
  ];
  const adapter = server.answerWith(({ steps }) => (steps.length === 0 ? pieces : 'Done.'));
  await ann.send('Go');
  expect(JSON.stringify(adapter.turns[1].steps)).toContain(input.key ? 'RESULT-7' : 'do not fit');
  expect(replies(ann)[0].parts[0]).toMatchObject({ label: 'Open the vault', private: true });
  expect(ann.wire() + (await ann.export('json'))).not.toMatch(/ARGUMENT-7|RESULT-7/);
});

it('a form goes only to the person who asked, and only they answer it', async () => {
  const [ann, bob] = await pair();
  server.answerWith(callingOnce('verify'));
  const sent = ann.send('Go');
  await eventually(() => expect(openCall(ann).form.schema).toEqual(schema));
  await eventually(() => expect(openCall(bob).form).toEqual({ personName: 'Ann' }));
  const [{ id, turnId }, formId] = [replies(ann)[0], openCall(ann).form.id];
  const asBob = rawClient(server, ann.id, { 'x-name': 'Bob' });
  const refused = await asBob.change({ type: 'answer-form', turnId, formId, answer: { pin: '1' } });
  expect(await refused.text()).toContain('not-your-form');
  bob.answerApproval(id, 'c1', true);
  ann.answerForm(id, 'c1', { pin: 'PIN-77' });
  await sent;
  await eventually(() => expect(replies(bob)[0].parts[0].output).toBe(6));
  expect(bob.wire()).not.toMatch(/Your PIN|PIN-77/);
});

it('a client gives no agent tools, by adding, editing or importing it', async () => {
  const [ann] = await pair();
  const adapter = server.answerWith();
  const raw = rawClient(server, ann.id, { 'x-name': 'Ann' });
  const tools = ['vault'];
  expect((await raw.change({ type: 'add-agent', agent: { id: 'eve', name: 'Eve', tools } })).ok).toBe(false);
  expect((await raw.change({ type: 'update-agent', agentId: 'bo', profile: { tools } })).ok).toBe(false);
  await raw.change({ type: 'update-agent', agentId: 'bo', profile: { tools: null } });
  ann.addAgent({ name: 'Eve' });
  await ann.send('@Bo @Eve');
  const file = JSON.parse(await ann.export('json'));
  await ann.import(JSON.stringify({ ...file, agents: file.agents.map((agent) => ({ ...agent, tools })) }));
  await ann.send('@Bo @Eve');
  expect(adapter.turns.map(offered)).toEqual(Array(4).fill(['transfer']));
});

it('a transfer is answered within the same send', async () => {
  const [ann] = await pair();
  server.answerWith(({ agent }) => (agent.id === 'ada' ? callTo('transfer', { input: { to: 'bo' } }) : 'Yes?'));
  await ann.send('Go');
  expect(speakers(ann)).toEqual(['ada', 'bo']);
  expect(ann.$agents.get()[1]).toMatchObject({ enabled: true, description: 'Knows the law' });
});

it('what instructions throw goes to the log alone', async () => {
  const [ann] = await pair();
  greet.mockRejectedValueOnce(new Error('postgres://secret'));
  await ann.send('Go');
  expect(replies(ann)[0].problem.code).toBe('server-instructions-failed');
  expect([ann.wire().includes('secret'), server.errors.at(-1).message]).toEqual([false, 'postgres://secret']);
});

it('a client is told when the model read only part of its prompt', async () => {
  const [ann] = await pair();
  server.answerWith(() => ['Yes.', { type: 'usage', inputTokens: 4096, outputTokens: 1 }]);
  for (let count = 0; count < 4 && !notice(ann, 'trimmed'); count++) await ann.send('many words here '.repeat(1500));
  expect(notice(ann, 'trimmed')).toMatch(/read only part/);
});
