import express from 'express';
import { randomUUID } from 'node:crypto';
import { EventEmitter, once } from 'node:events';
import { rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { afterAll, afterEach, describe, expect, it, onTestFinished } from 'vitest';
import { EMPTY_STATE } from '../../src/core/index.js';
import { takesWhispers } from '../../src/features/whispers/addressees.js';
import { createRoundtableServer } from '../../src/server/index.js';
import { outline, puppet, replies, scripted } from '../support/conversation.js';
import { emptyDataDir } from '../support/data-dir.js';
import { serveWidget } from '../support/widget-site.js';
import { serveQuorum } from '../adapters/support/quorum.js';
import { eventually } from '../support/waiting.js';
import { AGENTS, closeStores, connect, rawClient } from './support.js';

const dataDir = await emptyDataDir();

function start(options) {
  const server = createRoundtableServer({ agents: AGENTS, dataDir, onError() {}, ...options });
  onTestFinished(() => server.close());
  return server;
}

async function listen(listener, path) {
  const server = createServer(listener).listen(0, '127.0.0.1');
  onTestFinished(() => server.close().closeAllConnections());
  await once(server, 'listening');
  return { endpoint: `http://127.0.0.1:${server.address().port}${path}` };
}

/** Calls a handler as a Next.js route does: with a Request, and a second argument of its own. */
const throughRoute = (getHandler, id) =>
  connect({ endpoint: 'http://localhost:3000/api/roundtable' }, id, {
    fetch: (url, init) => getHandler()(new Request(url, init), { params: Promise.resolve({}) }),
  });

afterEach(closeStores);
afterAll(() => rmSync(dataDir, { recursive: true }));

describe('the handler', () => {
  it('mounts in Node, in Express behind its JSON parser, and in a Next.js route', async () => {
    const server = start({ adapter: scripted() });
    await server.ready;
    const id = randomUUID();
    const app = express().use(express.json()).use('/chat/api', server.listener);
    const { fetch: GET } = server;
    await (await connect(await listen(server.listener, ''), id)).send('Node');
    await (await connect(await listen(app, '/chat/api/'), id)).send('Express');
    const store = await throughRoute(() => GET, id);
    await store.send('Next');
    expect(outline(store)).toEqual(['Node', 'ada', 'Express', 'bo', 'Next', 'ada']);
  });

  it("gives a stream's place back if its client left while the app's own middleware was at work", async () => {
    const server = start({ adapter: scripted(), limits: { streams: 1 } });
    const leaving = new AbortController();
    const host = new EventEmitter();
    const handled = once(host, 'handled');
    const { endpoint } = await listen(async (request, response) => {
      if (leaving.signal.aborted) return server.listener(request, response);
      leaving.abort();
      await once(response, 'close');
      host.emit('handled', await server.listener(request, response));
    }, '');
    const raw = rawClient({ endpoint }, 'support');
    const asked = fetch(`${endpoint}/events?conversation=support`, { headers: raw.identity, signal: leaving.signal });
    await expect(asked).rejects.toThrow(/abort/);
    await handled;
    const stream = await raw.get('events');
    expect(stream.status).toBe(200);
    await stream.body.cancel();
  });

  it('sends each key to its own backend, and to no client', async () => {
    const [shared, own] = await Promise.all([serveWidget(''), serveWidget('')]);
    onTestFinished(() => [shared, own].forEach((site) => site.close()));
    process.env.OWN_TEST_KEY = 'sk-own-key';
    const agents = [
      { name: 'Ada' },
      { name: 'Bo', endpoint: `${own.url}v1`, apiKeyEnv: 'OWN_TEST_KEY', model: 'other' },
    ];
    const server = start({
      backend: 'openai',
      endpoint: `${shared.url}v1`,
      model: 'small',
      apiKey: 'sk-shared-key',
      replies: 'round',
      agents,
    });
    const store = await throughRoute(() => server, randomUUID());
    await store.send('Hello');
    expect(shared.requests).toMatchObject([
      { headers: { authorization: 'Bearer sk-shared-key' }, body: { model: 'small' } },
    ]);
    expect(own.requests).toMatchObject([{ headers: { authorization: 'Bearer sk-own-key' }, body: { model: 'other' } }]);
    expect(store.wire()).not.toMatch(/sk-own|sk-shared|127\.0\.0\.1|OWN_TEST_KEY/);
  });

  it("asks the Responses API with the config's body and layout, which no client can read or change", async () => {
    const asked = [];
    const model = await listen(async (request, response) => {
      asked.push({ path: request.url, ...(await json(request)) });
      const events = [
        { type: 'response.output_text.delta', delta: 'Yes.' },
        { type: 'response.completed', response: { status: 'completed', output: [] } },
      ];
      response.end(events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join(''));
    }, '/v1');
    const server = start({
      ...{ backend: 'openai-responses', ...model, model: 'small', replies: 'round', allowRewriting: true },
      ...{ promptLayout: 'shared', body: { service_tier: 'flex', top_p: 0.5 } },
      agents: [AGENTS[0], { ...AGENTS[1], body: { top_p: 0.25 } }],
    });
    const host = await listen(server.listener, '/roundtable');
    const raw = rawClient(host);
    const store = await connect(host, raw.conversation);
    const body = { top_p: 1, store: true };
    expect((await raw.change({ type: 'update-agent', agentId: 'ada', profile: { body } })).status).toBe(400);
    expect((await raw.change({ type: 'add-agent', agent: { id: 'cy', name: 'Cy', body } })).status).toBe(400);
    const agents = store.$agents.get().map((agent) => ({ ...agent, body }));
    expect((await raw.change({ type: 'replace', head: { ...EMPTY_STATE.head, agents }, messages: [] })).status).toBe(
      200,
    );

    await store.send('Hello');
    expect(replies(store).map(({ text }) => text)).toEqual(['Yes.', 'Yes.']);
    const common = { path: '/v1/responses', service_tier: 'flex', store: false, instructions: asked[0].instructions };
    expect(asked).toMatchObject([
      { ...common, top_p: 0.5 },
      { ...common, top_p: 0.25 },
    ]);
    expect(store.wire()).not.toMatch(/top_p|flex|Secret brief/);
  });

  it("keeps a Quorum debate paused across a restart, passes on the adapter's own words, and offers no whisper", async () => {
    const quorum = await serveQuorum();
    const config = {
      backend: 'quorum',
      endpoint: quorum.origin,
      model: 'm',
      agents: [...AGENTS, { name: 'Cy', backend: 'demo', muted: true }],
    };
    let server = start(config);
    const store = await throughRoute(() => server, randomUUID());
    expect(store.$agents.get().map((agent) => takesWhispers(agent, store))).toEqual([false, false, true]);
    await store.send('Tea?');
    await store.command('pause');
    await server.close();

    server = start(config);
    await store.nextTurn();
    expect(replies(store).at(-1).error).toBe('This debate is paused. Resume it to go on.');
    await store.command('resume');
    await store.retry();
    expect(quorum.actions()).toEqual(['v2', 'next-turn', 'pause', 'resume', 'next-turn']);
    quorum.debate.fault = 'error';
    await store.nextTurn();
    expect(store.wire()).not.toContain('The model is down');
    quorum.debate.id = 'another';
    await store.retry();
    expect(replies(store).at(-1).error).toMatch(/no longer has this debate/);
  });

  it('refuses a folder that another server is using', async () => {
    await start({ backend: 'demo' }).ready;
    await expect(start({ backend: 'demo' }).ready).rejects.toThrow(/Another server.*DATABASE_URL/);
  });

  it('goes on after a restart from the tools that ran, and says which outcome is unknown', async () => {
    const ran = [];
    const tool = (name, result) => ({
      name,
      description: name,
      parameters: {},
      needsApproval: false,
      run: () => ran.push(name) && result,
    });
    const tools = [{ ...tool('book', 'Seat 4'), shared: true }, tool('pay', new Promise(() => {}))];
    const calls = tools.map(({ name }) => ({ type: 'tool', id: name, name, state: 'running', input: {} }));
    const adapter = scripted(({ steps }, count) => (count > 3 ? 'Noted.' : (calls[steps.length] ?? 'Booked.')));
    let server = start({ adapter, tools, limits: { drainSeconds: 1 } });
    const store = await throughRoute(() => server, randomUUID());
    void store.send('Book it');
    await eventually(() => expect(ran).toEqual(['book', 'pay']));
    await server.close();

    server = start({ adapter, tools });
    await store.retry();
    await store.nextTurn();
    expect(ran).toEqual(['book', 'pay']);
    expect(adapter.turns[2].steps.flat()).toMatchObject([
      { output: 'Seat 4' },
      { problem: { code: 'tool-outcome-unknown' } },
    ]);
    expect(adapter.turns[3].messages.at(-1).calls).toEqual([
      { name: 'book', outcome: '"Seat 4"', shared: true },
      { name: 'pay' },
    ]);
  });

  it('drains on close: a turn finishes, one that overruns is marked, and both go on after a restart', async () => {
    const hand = puppet();
    let server = start({ adapter: hand, limits: { drainSeconds: 2 } });
    const [quick, slow] = await Promise.all([1, 2].map(() => throughRoute(() => server, randomUUID())));
    void quick.run({ turns: 2 });
    slow.toggleAgent('bo');
    void slow.send('Take your time');
    await eventually(() => expect(hand.open()).toHaveLength(2));
    await hand.say('So far', 'bo');
    const closing = server.close();
    await hand.finish('In time.', 'ada');
    await closing;
    expect(replies(quick)).toMatchObject([{ status: 'complete', text: 'In time.' }]);
    expect(quick.$run.get().status).toBe('paused');
    expect(replies(slow)).toMatchObject([{ status: 'interrupted', text: 'So far' }]);

    const agents = [AGENTS[0], { name: 'Bo', instructions: 'A new brief.' }];
    const adapter = scripted();
    server = start({ adapter, agents });
    await slow.retry();
    expect(replies(slow)).toMatchObject([{ status: 'complete', agentId: 'bo' }]);
    expect(adapter.turns[0].instructions).toContain('A new brief.');
    quick.resumeRun();
    await eventually(() => expect(quick.$run.get().reason).toBe('turns'));
    expect(outline(quick)).toEqual(['ada', 'bo']);
  });
});
