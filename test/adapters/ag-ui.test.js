import { RunAgentInputSchema } from '@ag-ui/core/schemas';
import { describe, expect, it } from 'vitest';
import { waitingCall } from './support/approvals.js';
import { CHAT_PROTOCOLS, wholeReply } from './support/protocols.js';
import { repliesOf, storeWith } from './support/store.js';
import { serve, sse } from './support/wire.js';

const protocol = CHAT_PROTOCOLS['ag-ui'];
const FINISHED = { type: 'RUN_FINISHED' };
const interrupted = (fields) =>
  sse({ ...FINISHED, outcome: { type: 'interrupt', interrupts: [{ id: 'i', reason: 'confirm', ...fields }] } });
const onInterrupt = (value) => sse({ type: 'CUSTOM', name: 'on_interrupt', value, rawEvent: { id: 'i' } }, FINISHED);
const objectWith = (name, type) => ({ type: 'object', properties: { [name]: { type } }, required: [name] });

/** After these answers the backend says "Hi.". */
async function scripted(answers, options) {
  const { origin, requests } = await serve((_, response, count) =>
    response.end(answers[count - 1] ?? wholeReply(protocol, 'Hi.')),
  );
  const store = storeWith(protocol.create({ endpoint: origin }), { names: ['Ada'], ...options });
  return { store, inputs: () => requests.map(({ body }) => RunAgentInputSchema.parse(body)) };
}

async function answer(answers, approved) {
  const { store, inputs } = await scripted(answers);
  const sent = store.send('Go');
  const call = await waitingCall(store, ({ form }) => !form || form.id);
  store.answerApproval(repliesOf(store)[0].id, call.id, approved);
  await sent;
  return { call, reply: repliesOf(store)[0], input: inputs()[1] };
}

describe('an interrupt', () => {
  it.each([
    ['a boolean', { responseSchema: { type: 'boolean' } }, true, false],
    ['no schema and no call', {}, { approved: true }, false],
    ['no schema, for a call', { toolCallId: 'c' }, { approved: true }, { approved: false }],
    [
      'a field for consent',
      { responseSchema: objectWith('confirmed', 'boolean') },
      { confirmed: true },
      { confirmed: false },
    ],
  ])('with %s gets answers that fit', async (_, fields, yes, no) => {
    for (const [approved, payload] of [
      [true, yes],
      [false, no],
    ]) {
      const { input } = await answer([interrupted(fields)], approved);
      expect(input.resume).toEqual([{ interruptId: 'i', status: 'resolved', payload }]);
    }
  });

  it.each([{ type: 'string' }, objectWith('cancel', 'boolean'), objectWith('year', 'integer')])(
    'whose schema %j has no word for no is cancelled by Deny',
    async (responseSchema) => {
      const { input } = await answer([interrupted({ responseSchema })], false);
      expect(input.resume).toEqual([{ interruptId: 'i', status: 'cancelled' }]);
    },
  );

  it.each([
    [objectWith('year', 'integer'), { year: 2026 }, { year: 2026 }],
    [{ type: 'string', enum: ['red', 'blue'] }, { answer: 'blue' }, 'blue'],
  ])('with the schema %j is a form, which takes only what fits', async (responseSchema, filledIn, payload) => {
    const { store, inputs } = await scripted([interrupted({ message: 'Which?', responseSchema })]);
    const sent = store.send('Go');
    const { id, form } = await waitingCall(store, ({ form }) => form?.id);
    expect(form.message).toBe('Which?');
    store.answerForm(repliesOf(store)[0].id, id, { year: 'soon', answer: 'green' });
    await waitingCall(store, ({ form }) => form.fault);
    store.answerForm(repliesOf(store)[0].id, id, filledIn);
    await sent;
    expect(inputs()[1].resume).toEqual([{ interruptId: 'i', status: 'resolved', payload }]);
  });

  it.each(['Publish?', '{"message":"Publish?"}'])(
    "that comes as LangGraph's event %s asks the person",
    async (value) => {
      const { call, input, reply } = await answer([onInterrupt(value)], false);
      expect(call.question).toBe('Publish?');
      expect(input).toMatchObject({
        resume: [{ interruptId: 'i', payload: false }],
        forwardedProps: { command: { resume: false } },
      });
      expect(reply).toMatchObject({ status: 'complete', text: 'Hi.' });
    },
  );

  it('of Mastra shows the tool and its arguments', async () => {
    const metadata = { mastra: { toolName: 'pay', args: { amount: 5 } } };
    const { call } = await answer([interrupted({ toolCallId: 'c', metadata })], true);
    expect(call).toMatchObject({ id: 'c', name: 'pay', input: { amount: 5 } });
  });

  const cancelled = [{ interruptId: 'i', status: 'cancelled' }];
  it.each([
    ['answers in the same run', [interrupted()], [cancelled]],
    ['only ends the run', [interrupted(), sse(FINISHED)], [cancelled, undefined]],
    ['no longer knows it', [interrupted(), protocol.error('Expired')], [cancelled, undefined]],
    [
      'is LangGraph',
      [onInterrupt('Publish?'), wholeReply(protocol, 'Not published.')],
      [[{ interruptId: 'i', status: 'resolved', payload: false }], undefined],
    ],
  ])('that Stop leaves open is withdrawn once, where the backend %s', async (_, answers, resumes) => {
    const { store, inputs } = await scripted([
      sse({ type: 'STATE_SNAPSHOT', snapshot: { n: 1 } }) + answers[0],
      answers[1],
    ]);
    const sent = store.send('Go');
    await waitingCall(store);
    store.stop();
    await sent;
    await store.send('Something else');
    await store.send('And more');
    expect(inputs().map(({ resume }) => resume)).toEqual([undefined, ...resumes, undefined]);
    for (const { state } of inputs().slice(1)) expect(state).toEqual({ n: 1 });
    expect(repliesOf(store).slice(-2)).toMatchObject([{ text: 'Hi.' }, { text: 'Hi.' }]);
  });
});

it('instructions reach a backend that drops system messages, on a thread named by a UUID', async () => {
  const { store, inputs } = await scripted([], { instructions: 'Speak Dutch.' });
  await store.send('Go');
  const [{ messages, threadId }] = inputs();
  expect(messages.find(({ role }) => role === 'user').content).toContain('Speak Dutch.');
  expect(threadId).toMatch(/^[\da-f]{8}-([\da-f]{4}-){3}[\da-f]{12}$/);
});

it("no id of a person's message comes with two texts, however the history is trimmed", async () => {
  const { store, inputs } = await scripted([], { names: ['Ada', 'Brook'], historyMessages: 6 });
  for (let turn = 0; turn < 14; turn++) await store.send(`Question ${turn}`);
  const sent = inputs().flatMap(({ messages }) => messages.filter(({ role }) => role === 'user'));
  const texts = new Map(sent.map(({ id, content }) => [id, content]));
  for (const { id, content } of sent) expect(content).toBe(texts.get(id));
  expect(texts.size).toBeLessThan(sent.length);
});

it('encrypted reasoning goes back in its place, after a tool call and in the next turn', async () => {
  const sealed = (subtype, entityId) => ({
    type: 'REASONING_ENCRYPTED_VALUE',
    subtype,
    entityId,
    encryptedValue: `sealed-${entityId}`,
  });
  const answers = [
    sse(
      { type: 'REASONING_MESSAGE_CHUNK', messageId: 'r1', delta: 'Hm.' },
      sealed('message', 'r1'),
      { type: 'TOOL_CALL_CHUNK', toolCallId: 'c', toolCallName: 'add', delta: '{}' },
      sealed('tool-call', 'c'),
      FINISHED,
    ),
    sse(sealed('message', 'r2')) + wholeReply(protocol, 'Two.'),
  ];
  const tools = [{ name: 'add', description: '', parameters: {}, needsApproval: false, run: () => 2 }];
  const { store, inputs } = await scripted(answers, { tools });
  await store.send('Go');
  await store.send('Again');
  expect(inputs()[1].messages.slice(2)).toMatchObject([
    { id: 'r1', role: 'reasoning', content: 'Hm.', encryptedValue: 'sealed-r1' },
    { toolCalls: [{ encryptedValue: 'sealed-c' }] },
    { role: 'tool' },
  ]);
  expect(inputs()[2].messages.slice(2, 4)).toMatchObject([{ encryptedValue: 'sealed-r2' }, { content: 'Two.' }]);
});
