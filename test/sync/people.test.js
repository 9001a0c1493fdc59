// One page, and the people who use it one after another.
import { randomUUID } from 'node:crypto';
import { afterEach, describe, expect, it } from 'vitest';
import { texts } from '../support/conversation.js';
import { connect, notice, useServer } from '../server/support.js';
import { eventually } from '../support/waiting.js';

const expired = new Set();
const server = useServer({
  authorize({ headers }) {
    const [name] =
      headers
        .get('authorization')
        ?.replace(/^Bearer .*\./, '')
        .split('/') ?? [];
    if (!name || expired.has(name)) return false;
    return { id: name, name, read: name !== 'Cal', speak: true, manage: true };
  },
});
afterEach(() => expired.clear());

const as = (authorization) => ({ headers: { authorization } });
const join = (name, id = randomUUID()) => connect(server, id, as(name));
const said = (store) =>
  store.$messages.get().flatMap(({ role, name, text }) => (role === 'user' ? `${name}: ${text}` : []));

async function signIn(store, name) {
  const before = store.$settings.get().personId;
  store.configure(as(name));
  await eventually(() =>
    expect([store.$link.get(), store.$settings.get().personId === before]).toEqual(['connected', false]),
  );
}

describe('the next person', () => {
  it('sees none of the whispers or the draft of the last, who finds them again', async () => {
    const store = await join('Ann');
    store.configure({ draftTo: ['bo'] });
    await store.send('A secret');
    store.setDraft('Half a secret');
    await signIn(store, 'Bob');
    expect([texts(store), store.$draft.get(), store.$settings.get().draftTo]).toEqual([[], '', undefined]);
    store.setDraft('Half of Bob');
    await signIn(store, 'Ann');
    await eventually(() => expect([said(store), store.$draft.get()]).toEqual([['Ann: A secret'], 'Half a secret']));
    expect(store.$settings.get().draftTo).toEqual(['bo']);
  });

  it('sees nothing under a refusal to read', async () => {
    const store = await join('Ann');
    await store.send('Hello');
    store.setDraft('Half');
    store.configure(as('Cal'));
    await eventually(() => expect(notice(store, 'fault')).toMatch(/may not read/));
    expect([store.$link.get(), texts(store), store.$agents.get(), store.$draft.get()]).toEqual(['refused', [], [], '']);
  });

  it('does not send what the last one wrote while the server was out of reach', async () => {
    const store = await join('Ann');
    store.goOffline();
    const sending = store.send('From Ann').catch(({ problem }) => problem.code);
    await eventually(() => expect(store.$save.get()).toBe('unsaved'));
    store.goOnline();
    await signIn(store, 'Bob');
    await store.send('From Bob');
    expect([await sending, said(store)]).toEqual(['waits-for-sign-in', ['Bob: From Bob']]);
    await signIn(store, 'Ann');
    await eventually(() => expect(said(store)).toEqual(['Bob: From Bob', 'Ann: From Ann']));
  });

  it('does not send what was written before the server was first reached', async () => {
    let isDown = true;
    const line = (...request) => (isDown ? Promise.reject(new TypeError('fetch failed')) : fetch(...request));
    const store = await connect(server, randomUUID(), { ...as('Ann'), fetch: line });
    expect(store.$link.get()).toBe('connecting');
    store.setDraft('From Ann');
    const sending = store.sendDraft().catch(() => undefined);
    await eventually(() => expect(said(store)).toHaveLength(1));
    store.configure(as('Bob'));
    isDown = false;
    await sending;
    await store.send('From Bob');
    expect([said(store), store.$draft.get()]).toEqual([['Bob: From Bob'], '']);
    await signIn(store, 'Ann');
    await eventually(() => expect(store.$draft.get()).toBe('From Ann'));
  });

  it('is noticed when a function gives their headers, whatever else it puts in them', async () => {
    let name = 'Ann';
    const store = await connect(server, randomUUID(), {
      headers: () => ({ authorization: name, 'x-id': randomUUID() }),
    });
    await store.send('A secret', { to: ['bo'] });
    name = 'Bob';
    await store.send('From Bob');
    expect(said(store)).toEqual(['Bob: From Bob']);
  });

  it('is noticed without a request of theirs, while a renewed token opens no new stream', async () => {
    let name = 'Ann';
    const asked = [];
    const noting = (url, init) => fetch(url, init).finally(() => asked.push(new URL(url).pathname.split('/').at(-1)));
    const store = await connect(server, randomUUID(), { headers: () => ({ authorization: name }), fetch: noting });
    await store.send('A secret', { to: ['bo'] });
    asked.length = 0;
    name = 'Ann/2';
    await expect.poll(() => asked).toEqual(['person']);
    expect(said(store)).toEqual(['Ann: A secret']);
    name = 'Bob';
    await expect.poll(() => texts(store)).toEqual([]);
    await expect.poll(() => asked).toEqual(['person', 'person', 'events']);
  });
});

describe('the same person', () => {
  it.each([
    ['Ann', 'From Ann'],
    ['Bob', ''],
  ])('is known by their JWT before the server was reached: %s then finds %j', async (next, draft) => {
    const encode = (json) => Buffer.from(JSON.stringify(json)).toString('base64url');
    const jwt = (sub, exp) => as(`Bearer ${encode({ alg: 'none' })}.${encode({ sub, exp })}.${sub}`);
    let isDown = true;
    const line = (...request) => (isDown ? Promise.reject(new TypeError('fetch failed')) : fetch(...request));
    const store = await connect(server, randomUUID(), { ...jwt('Ann', 1), fetch: line });
    store.setDraft('From Ann');
    store.configure(jwt(next, 2));
    isDown = false;
    await eventually(() => expect(store.$link.get()).toBe('connected'));
    expect(store.$draft.get()).toBe(draft);
  });

  it('keeps their thread and their draft when their token is renewed', async () => {
    const store = await join('Ann');
    await store.send('One');
    store.setDraft('Half');
    const lengths = [];
    store.$messages.listen(({ length }) => lengths.push(length));
    store.configure(as('Ann/2'));
    await store.send('Two');
    expect([said(store), store.$draft.get(), lengths.includes(0)]).toEqual([['Ann: One', 'Ann: Two'], 'Half', false]);
  });

  it('has a message that met their expired session sent with the next, as soon as they have signed in again', async () => {
    let streams = 0;
    const counting = (url, init) => ((streams += url.includes('/events')), fetch(url, init));
    const store = await connect(server, randomUUID(), { ...as('Ann'), fetch: counting });
    expired.add('Ann');
    await expect(store.send('One')).rejects.toThrow(/signed in again/);
    expired.clear();
    const before = streams;
    const sending = store.send('Two');
    await new Promise((resolve) => setImmediate(resolve));
    expect(streams).toBe(before + 1);
    await sending;
    expect([said(store), notice(store, 'fault')]).toEqual([['Ann: One', 'Ann: Two'], undefined]);
  });
});

it('a waiting message that someone else cancels goes back to its writer’s composer', async () => {
  const hand = server.answerByHand();
  const ann = await join('Ann');
  const bob = await join('Bob', ann.id);
  void ann.send('First');
  await hand.say('Well');
  bob.send('Wait for me').catch(() => undefined);
  await eventually(() => expect(ann.$waiting.get()).toMatchObject([{ name: 'Bob' }]));
  ann.cancelWaiting(ann.$waiting.get()[0].id);
  await eventually(() => expect([bob.$draft.get(), bob.$waiting.get()]).toEqual(['Wait for me', []]));
  expect([ann.$draft.get(), notice(bob, 'refused')]).toEqual(['', expect.stringMatching(/cancelled/)]);
  await hand.finish();
});
