import { randomUUID } from 'node:crypto';
import { get } from 'node:http';
import { context, trace } from '@opentelemetry/api';
import { AsyncLocalStorageContextManager } from '@opentelemetry/context-async-hooks';
import { BasicTracerProvider, InMemorySpanExporter, SimpleSpanProcessor } from '@opentelemetry/sdk-trace-base';
import { afterAll, beforeAll, beforeEach, expect, it, onTestFinished, vi } from 'vitest';
import { createRoundtableServer, serve } from '../../src/server/index.js';
import { replies, scripted } from '../support/conversation.js';
import { callTo, tool } from '../support/tools.js';
import { eventually } from '../support/waiting.js';
import { AGENTS, connect, rawClient, useServer } from './support.js';

const events = [];
const spans = new InMemorySpanExporter();
const lookUp = tool(
  'look_up',
  ({ word }) => {
    trace.getTracer('host').startSpan('query').end();
    if (word === 'SECRET-fail') throw new Error('SECRET-cause');
    return 'SECRET-result';
  },
  { parameters: { type: 'object', properties: { word: { type: 'string' } } } },
);

const server = useServer({
  tools: [lookUp],
  log: true,
  prices: { small: { input: 1, output: 1 } },
  onEvent: (event) => events.push(event),
  authorize({ headers }) {
    const name = headers.get('x-name');
    return name !== 'Nobody' && { id: name && `account-${name}`, name, read: true, speak: name !== 'Reader' };
  },
});
const as = (name, id = `desk-${randomUUID()}`) => connect(server, id, { headers: { 'x-name': name } });
const ofType = (type) => events.filter((event) => event.type === type);
const calling =
  (...calls) =>
  ({ steps }) =>
    steps.length > 0 ? ['SECRET-reply', { type: 'usage', inputTokens: 7, outputTokens: 3 }] : calls;

let printed;
beforeAll(() => {
  trace.setGlobalTracerProvider(new BasicTracerProvider({ spanProcessors: [new SimpleSpanProcessor(spans)] }));
  context.setGlobalContextManager(new AsyncLocalStorageContextManager().enable());
});
afterAll(() => [trace, context].forEach((api) => api.disable()));
beforeEach(() => {
  events.length = 0;
  spans.reset();
  printed = vi.spyOn(console, 'log').mockImplementation(() => {});
  return () => printed.mockRestore();
});

function expectNoSecrets() {
  const traced = spans
    .getFinishedSpans()
    .map(({ name, attributes, status, events }) => ({ name, attributes, status, events }));
  expect(JSON.stringify([events, printed.mock.calls, traced])).not.toMatch(/SECRET|Secret brief/);
}

it('a turn with a tool gives one event for each, one log line, and a tree of spans', async () => {
  server.answerWith(calling(callTo('look_up', { input: { word: 'SECRET-argument' } })));
  const ann = await as('Ann');
  await as('Bob', ann.id);
  await ann.send('SECRET-question');

  const about = { conversationId: ann.id, personId: 'account-Ann', agentId: 'ada' };
  expect(events).toMatchObject([
    { type: 'tool', ...about, name: 'look_up', state: 'done' },
    { type: 'turn', ...about, status: 'complete', model: 'small', inputTokens: 7, outputTokens: 3 },
  ]);
  expect(printed.mock.calls.map(([line]) => JSON.parse(line))).toEqual(ofType('turn'));
  await eventually(() => expect(spans.getFinishedSpans().at(-1).name).toBe('run'));
  const finished = spans.getFinishedSpans();
  const parentOf = (span) => finished.find((it) => it.spanContext().spanId === span.parentSpanContext?.spanId)?.name;
  expect(finished.map((span) => [span.name, parentOf(span)])).toEqual([
    ['chat small', 'invoke_agent Ada'],
    ['query', 'execute_tool look_up'],
    ['execute_tool look_up', 'invoke_agent Ada'],
    ['chat small', 'invoke_agent Ada'],
    ['invoke_agent Ada', 'run'],
    ['run', undefined],
  ]);
  expect(finished[3].attributes).toMatchObject({ 'gen_ai.usage.input_tokens': 7 });
  expectNoSecrets();
});

it('a run is one trace, with an event for each of its turns', async () => {
  const ann = await as('Ann');
  await ann.run({ turns: 3 });
  await eventually(() => expect(spans.getFinishedSpans().at(-1).name).toBe('run'));
  expect(ofType('turn').map(({ agentId, personId }) => [agentId, personId])).toEqual(
    ['ada', 'bo', 'ada'].map((id) => [id, 'account-Ann']),
  );
  expect(new Set(spans.getFinishedSpans().map((span) => span.spanContext().traceId)).size).toBe(1);
});

it('failures, whispers and tools that a model made up are told by code alone', async () => {
  server.answerWith((turn) => {
    if (turn.steps.length > 0) throw new Error('SECRET-key');
    return [callTo('look_up', { input: { word: 'SECRET-fail' } }), callTo('SECRET_tool', { id: 'c2' })];
  });
  const ann = await as('Ann');
  await ann.send('SECRET-whisper', { to: ['bo'] });
  expect(
    ofType('tool')
      .map(({ name, code }) => [name, code])
      .sort(),
  ).toEqual([
    [undefined, 'tool-not-offered'],
    ['look_up', 'server-tool-failed'],
  ]);
  expect(ofType('turn')).toMatchObject([{ status: 'error', code: 'server-model-failed' }]);
  const failed = spans.getFinishedSpans().flatMap(({ attributes }) => attributes['error.type'] ?? []);
  expect(failed).toEqual(['server-tool-failed', 'server-model-failed', 'server-model-failed']);

  server.answerWith();
  await ann.retry();
  expect([ofType('tool').length, ofType('turn').at(-1).status]).toEqual([2, 'complete']);
  expectNoSecrets();
});

it('a stopped turn ends its spans', async () => {
  const hand = server.answerByHand();
  const ann = await as('Ann');
  const sending = ann.send('Hello');
  await hand.say('So far');
  ann.stop();
  await sending;
  expect(ofType('turn')).toMatchObject([{ status: 'stopped' }]);
  await eventually(() => expect(spans.getFinishedSpans()).toHaveLength(3));
});

it('a rating is told without its comment, and a visitor by their personId', async () => {
  const visitor = await connect(server, 'support');
  await visitor.send('Hello');
  const [{ personId }, { id }] = visitor.$messages.get();
  visitor.annotate(id, { rating: 'down', ratingComment: 'SECRET-comment' });
  visitor.annotate(id, { pinned: true });
  await eventually(() => expect(ofType('rating')).toHaveLength(1));
  visitor.annotate(replies(visitor)[0].id, { rating: null });
  await eventually(() =>
    expect(ofType('rating')).toMatchObject([
      { conversationId: 'support', personId, messageId: id, rating: 'down', hasComment: true },
      { rating: null },
    ]),
  );
  expectNoSecrets();
});

it('a refusal says whom and why', async () => {
  const send = { type: 'send', post: { text: 'SECRET-text' } };
  for (const name of ['Reader', 'Nobody']) await rawClient(server, 'desk', { 'x-name': name }).change(send);
  expect(events).toMatchObject([
    { type: 'refusal', conversationId: 'desk', personId: 'account-Reader', status: 403, code: 'needs-right-speak' },
    { type: 'refusal', conversationId: 'desk', personId: undefined, status: 401, code: 'sign-in-needed' },
  ]);
  expectNoSecrets();
});

const lone = (options) => ({ agents: AGENTS, adapter: scripted(), dataDir: 'memory://', ...options });

it('a listener that throws is reported, and holds nothing up', async () => {
  const onError = vi.fn();
  const own = await serve(lone({ onError, onEvent: () => Promise.reject(new Error('Down')) }), { port: 0 });
  onTestFinished(own.close);
  const store = await connect(own, 'a');
  await store.send('Hello');
  expect(replies(store)[0].status).toBe('complete');
  expect(onError).toHaveBeenCalledWith(new Error('Down'));
  expect(printed).not.toHaveBeenCalled();
});

it('health needs no credentials and answers under any host name, on the port that PORT names', async () => {
  vi.stubEnv('PORT', 'eighty');
  onTestFinished(() => vi.unstubAllEnvs());
  await expect(serve(lone())).rejects.toThrow('PORT must be a number from 0 to 65535, not "eighty".');
  vi.stubEnv('PORT', ' 0 ');
  const own = await serve(lone({ token: 'sixteen-letters-or-more', hosts: ['chat.example'] }));
  onTestFinished(own.close);
  expect(new URL(own.url).port).not.toBe('8787');
  const statusOf = (url) =>
    new Promise((resolve) => get(url, { headers: { host: 'pod-7' } }, (it) => resolve(it.resume().statusCode)));
  const urls = [`${own.url}health`, `${own.endpoint}/health/`, `${own.endpoint}/conversations`];
  expect(await Promise.all(urls.map(statusOf))).toEqual([200, 200, 403]);
});

it('health is 503, and says no more, without a database and once the server closes', async () => {
  const health = async (it) =>
    it.fetch(new Request('http://localhost/health')).then(async (answer) => [answer.status, await answer.text()]);
  const broken = createRoundtableServer(lone({ dataDir: import.meta.filename, onError: () => {} }));
  expect(await health(broken)).toEqual([503, 'unavailable']);
  const sound = createRoundtableServer(lone());
  expect(await health(sound)).toEqual([200, 'ok']);
  await sound.close();
  expect(await health(sound)).toEqual([503, 'unavailable']);
});
