import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { get } from 'node:http';
import { text } from 'node:stream/consumers';
import { setImmediate as nextPass } from 'node:timers/promises';
import { describe, expect, it } from 'vitest';
import { StreamOutlet } from '../../src/server/http/outlet.js';
import { Reader } from '../../src/server/rooms/reader.js';
import { readMessages, ServerApi } from '../../src/sync/server/index.js';
import { replies, texts } from '../support/conversation.js';
import { eventually } from '../support/waiting.js';
import { connect, notice, rawClient, useServer } from './support.js';

const server = useServer({
  agents: [
    { name: 'Ada', maxTokens: 100 },
    { name: 'Bo', maxTokens: 200, historyTokens: 5000 },
  ],
  allowRewriting: true,
  limits: {
    ...{ requestsPerMinute: 30, bodyBytes: 20_000, agents: 3, streams: 2, runningTurns: 1 },
    ...{ turnsPerDay: 3, tokensPerDay: 2000, serverTurnsPerDay: 12, approvalSeconds: 1 },
  },
});

const hello = { type: 'send', post: { text: 'Hello' } };

async function expectWait(answering, reason) {
  const response = await answering;
  expect(response.status).toBe(429);
  expect(Number(response.headers.get('retry-after'))).toBeGreaterThan(0);
  expect((await response.json()).error).toMatch(reason);
}

describe('limits', () => {
  it('answer too many requests with 429 and Retry-After, for that person alone', async () => {
    const raw = rawClient(server);
    const changes = Array.from({ length: 61 }, (_, index) => ({ id: `s${index}`, type: 'stop' }));
    await expectWait(raw.post('changes', { changes }), /30 requests in a minute/);
    expect((await rawClient(server).change({ type: 'stop' })).status).toBe(200);
  });

  it('answer a large body with 413, whether or not it states its length', async () => {
    const store = await connect(server, randomUUID());
    await expect(store.send('x'.repeat(30_000))).rejects.toThrow(/20000 bytes/);
    expect(texts(store)).toEqual([]);
    const file = { type: 'file', name: 'big.txt', mediaType: 'text/plain', content: '雪'.repeat(7000) };
    expect(store.refusesFile(file)).toMatch(/^big.txt is too large/);
    const body = new Blob([' '.repeat(30_000)]).stream();
    const init = { method: 'POST', headers: { 'content-type': 'application/json' }, body, duplex: 'half' };
    expect((await fetch(`${server.endpoint}/changes?conversation=a`, init)).status).toBe(413);
  });

  it('cap the agents of a conversation', async () => {
    const store = await connect(server, randomUUID());
    for (const name of ['Cy', 'Di']) store.addAgent({ name });
    await eventually(() => expect(notice(store, 'refused')).toMatch(/too many agents: 4. The limit is 3/));
    expect(store.$agents.get()).toHaveLength(3);
  });

  it("hold an agent's budgets to the config, whether they are raised, taken away, added or imported", async () => {
    const store = await connect(server, randomUUID());
    const budgets = () => store.$agents.get().map(({ maxTokens, historyTokens }) => [maxTokens, historyTokens]);
    const settled = () => eventually(() => expect(store.$save.get()).toBe('saved'));
    store.updateAgent('ada', { maxTokens: 101 });
    await eventually(() => expect(notice(store, 'refused')).toMatch(/"maxTokens" of at most 100/));
    store.updateAgent('ada', { maxTokens: 50 });
    store.updateAgent('ada', { name: 'Ada L.' });
    store.updateAgent('bo', { maxTokens: undefined, historyTokens: undefined });
    store.addAgent({ name: 'Cy' });
    await settled();
    expect(budgets()).toEqual([
      [50, undefined],
      [200, 5000],
      [200, undefined],
    ]);

    const file = JSON.parse(await store.export('json'));
    for (const agent of file.agents) agent.maxTokens = 9999;
    await store.import(JSON.stringify(file));
    await settled();
    expect(budgets().map(([maxTokens]) => maxTokens)).toEqual([100, 200, 200]);
  });

  it('give the history in pages of the body size, which a client puts together', async () => {
    const raw = rawClient(server);
    const ids = ['c', 'a', 'e', 'b', 'd'];
    await raw.change({ type: 'rename', title: 'Long' });
    for (const agentId of ['ada', 'bo']) await raw.change({ type: 'mute', agentId, muted: true });
    for (const id of ids) await raw.change({ id, type: 'send', post: { text: id.repeat(9000) } });
    const pages = [];
    for (const skip of [0, 2, 4]) pages.push(await (await raw.get('messages', { from: 0, to: 9, skip })).json());
    expect(pages.map(({ messages, hasMore }) => [messages.map(({ id }) => id).join(''), hasMore])).toEqual([
      ['ca', true],
      ['eb', true],
      ['d', false],
    ]);
    const api = new ServerApi({ endpoint: server.endpoint }, () => ({}));
    expect((await readMessages(api, raw.conversation, 0, 2000)).map(({ id }) => id)).toEqual(ids);
  });

  it('stop a turn whose approval nobody gives', async () => {
    server.answerWith(() => ({ type: 'tool', id: 'c1', name: 'add', state: 'approval' }));
    const store = await connect(server, randomUUID());
    await store.send('Add');
    expect(replies(store)).toMatchObject([{ status: 'stopped' }]);
    expect([store.$floor.get().busy, server.adapter.turns.length]).toEqual([false, 1]);
  });

  it("cap a person's streams, and give one back when it closes", async () => {
    const raw = rawClient(server);
    const streams = [await raw.get('events'), await raw.get('events')];
    await expectWait(raw.get('events'), /2 open conversations/);
    await Promise.all(streams.map(({ body }) => body.cancel()));
    await (await connect(server, 'a', { headers: raw.identity })).send('Back');
  });

  it("cap a person's running turns", async () => {
    const hand = server.answerByHand();
    const first = rawClient(server);
    await first.change(hello);
    await hand.say('Busy');
    await expectWait(rawClient(server, 'other', first.identity).change(hello), /1 replies in progress/);
    await hand.finish();
  });

  it('cut off a client that stops reading, while the others get the whole reply', async () => {
    const hand = server.answerByHand();
    const raw = rawClient(server);
    const options = { headers: raw.identity };
    const [stalled] = await once(
      get(`${server.endpoint}/events?conversation=${raw.conversation}`, options),
      'response',
    );
    const store = await connect(server, raw.conversation);
    const sending = store.send('Hello');
    // Far more than the sockets between them hold.
    for (let count = 0; count < 200; count++)
      await hand.say({ type: 'tool', id: 'a', name: 'a', progress: `${count}`.padEnd(1e5) });
    await hand.finish({ type: 'tool', id: 'a', state: 'done' });
    await sending;
    expect(replies(store)[0].status).toBe('complete');
    expect((await text(stalled)).includes('"state":"done"')).toBe(false);
  });

  it("end a run at the day's turns, and clearing the thread does not bring them back", async () => {
    const raw = rawClient(server);
    const store = await connect(server, raw.conversation, { headers: raw.identity });
    expect(await store.run({ turns: 50 })).toEqual({ reason: 'error' });
    expect(server.adapter.turns).toHaveLength(3);
    expect(replies(store).at(-1).error).toMatch(/used up your turns/);
    await raw.change({ type: 'clear' });
    await expectWait(raw.change(hello), /midnight UTC/);
  });

  it('count tokens where the backend reports none and there are no prices', async () => {
    server.answerWith(() => 'word '.repeat(2000));
    const raw = rawClient(server);
    await (await connect(server, raw.conversation, { headers: raw.identity })).send('Hello');
    await expectWait(raw.change(hello), /used up your turns or tokens/);
  });

  it('hold for the whole server, however many identities ask', async () => {
    const stores = await Promise.all(Array.from({ length: 13 }, () => connect(server, 'a')));
    await Promise.allSettled(stores.map((store) => store.send('Hello')));
    expect(server.adapter.turns.length).toBeLessThanOrEqual(12);
    await expectWait(rawClient(server).change(hello), /This server has used up/);
  });
});

describe("a reader's buffer", () => {
  it('cuts off a reader that falls behind, but not for one large event', async () => {
    let ends = 0;
    const outlet = new StreamOutlet();
    const reader = new Reader(outlet, 1000, () => ends++);
    async function send(count, size) {
      for (let sent = 0; sent < count; sent++) await nextPass(reader.send('x'.repeat(size)));
    }
    await send(1, 5000);
    await send(10, 100);
    expect(ends).toBe(0);
    await send(10, 100);
    expect(ends).toBe(1);
    await expect(outlet.body.getReader().read()).rejects.toThrow(/too slowly/);
  });
});
