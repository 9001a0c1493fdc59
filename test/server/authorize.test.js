import { randomUUID } from 'node:crypto';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { replies, texts } from '../support/conversation.js';
import { eventually } from '../support/waiting.js';
import { connect, notice, rawClient, useServer } from './support.js';

const TOKEN = 'a-token-of-some-length';
const grants = {
  owner: { id: 'owner@example.com', name: 'Olive', read: true, speak: true, manage: true, rewrite: true },
  guest: { id: 'guest@example.com', name: 'Gus', read: true, speak: true },
  viewer: { id: 'viewer@example.com', name: 'Vi', read: true },
  banned: { id: 'banned@example.com' },
  visitor: true,
};

const asked = [];
const closed = new Set(['closed']);
const server = useServer({
  token: TOKEN,
  shareInstructions: true,
  limits: { failuresPerMinute: 30 },
  authorize(request, conversationId) {
    const who = request.headers.get('x-who');
    asked.push(conversationId);
    if (who === 'crash') throw new Error('The session store at 10.1.2.3 is down.');
    return closed.has(conversationId) ? false : grants[who];
  },
});

const as = (who) => ({ authorization: `Bearer ${TOKEN}`, 'x-who': who });
const join = (who, id, options) => connect(server, id, { headers: as(who), ...options });

afterEach(() => vi.useRealTimers());

describe('a token and an authorize hook', () => {
  it('guard streams, history and changes alike', async () => {
    const cases = [
      [{ 'x-who': 'owner' }, 401],
      [{ 'x-who': 'owner', authorization: 'Bearer wrong' }, 401],
      [as('stranger'), 401],
      [as('banned'), 403],
      [as('crash'), 500],
    ];
    for (const [headers, status] of cases) {
      const raw = rawClient(server, 'team', headers);
      const answers = [
        raw.get('events'),
        raw.get('messages', { from: 0, to: 9 }),
        raw.change({ type: 'clear' }),
        raw.post('remove', {}),
      ];
      for (const response of await Promise.all(answers)) {
        expect(response.status).toBe(status);
        expect(await response.text()).not.toContain('10.1.2.3');
      }
    }
    expect(notice(await join('owner', 'closed'), 'fault')).toMatch(/Sign in/);
  });

  it("share a plain id among known people, under the hook's names, and keep visitors out of it", async () => {
    const owner = await join('owner', 'team');
    const guest = await join('guest', 'team', { userName: 'Olive' });
    await owner.send('Welcome');
    await guest.send('Thanks');
    expect(guest.$messages.get().map(({ name }) => name)).toEqual(['Olive', 'Ada', 'Gus', 'Bo']);
    expect(guest.wire()).not.toContain('@example.com');
    expect(texts(await join('visitor', 'team'))).toEqual([]);
    expect(guest.$agents.get()[0].instructions).toBe('Secret brief for Ada.');
    expect((await guest.briefingOf(replies(guest)[0].id)).instructions).toContain('Secret brief for Ada.');
  });

  it('hold each person to what they may do', async () => {
    const id = randomUUID();
    const [owner, guest, viewer] = await Promise.all(['owner', 'guest', 'viewer'].map((who) => join(who, id)));
    await guest.send('Mine');
    await owner.send("The owner's");
    const [mine, answer, theirs] = owner.$messages.get();
    const statusOf = async (who, change) => (await rawClient(server, id, as(who)).change(change)).status;

    await expect(viewer.send('Hello')).rejects.toThrow('You may only read this conversation.');
    expect(() => guest.removeAgent('bo')).toThrow(/Only someone who manages/);
    for (const change of [{ type: 'send', post: { text: 'Hi' } }, { type: 'stop' }, { type: 'next-turn' }]) {
      expect(await statusOf('viewer', change)).toBe(403);
    }
    const managing = [
      { type: 'clear' },
      { type: 'remove-agent', agentId: 'bo' },
      { type: 'set-mode', mode: 'manual' },
      { type: 'delete', messageId: theirs.id },
      { type: 'edit', messageId: mine.id, text: 'This would cut the owner off' },
      { type: 'regenerate', messageId: answer.id },
    ];
    for (const change of managing) expect(await statusOf('guest', change)).toBe(403);
    expect((await rawClient(server, id, as('guest')).post('remove', {})).status).toBe(403);

    await guest.deleteMessage(mine.id);
    await owner.editMessage(answer.id, 'Put right');
    await eventually(() => expect(texts(viewer)).toEqual(['Put right']));
  });

  it('end the stream of a person whose access is taken away', async () => {
    grants.leaver = grants.viewer;
    vi.useFakeTimers({ toFake: ['setInterval'] });
    const stream = await rawClient(server, 'team', as('leaver')).get('events');
    delete grants.leaver;
    vi.advanceTimersByTime(15_000);
    expect(await stream.text()).toContain('"welcome"');
  });

  it('stop asking the hook for an address that keeps being refused, but not for those who got in before', async () => {
    vi.useFakeTimers({ toFake: ['Date'] });
    const from = (address, who, cookie) =>
      rawClient(server, 'team', { ...as(who), cookie, 'x-forwarded-for': address }).get('conversations');
    expect((await from('192.0.2.1', 'guest', 'session=known')).status).toBe(200);
    for (let guess = 0; guess < 30; guess++) {
      expect((await from(`10.0.0.${guess}, 192.0.2.1`, 'stranger', `session=${guess}`)).status).toBe(401);
    }
    asked.length = 0;
    const refused = await from('192.0.2.1', 'owner', 'session=lucky');
    expect([refused.status, asked]).toEqual([429, []]);
    expect(Number(refused.headers.get('retry-after'))).toBeGreaterThan(0);
    expect((await from('192.0.2.1', 'guest', 'session=known')).status).toBe(200);
    expect((await from('192.0.2.2', 'owner', 'session=new')).status).toBe(200);
  });

  it('list what a person may still read: with one call where the hook can, and else not twice a minute', async () => {
    vi.useFakeTimers({ toFake: ['Date'] });
    grants.lister = { ...grants.owner, id: 'lister' };
    for (const id of ['first', 'second'])
      await rawClient(server, id, as('lister')).change({ type: 'rename', title: id });
    const listed = async () =>
      (await (await rawClient(server, 'any', as('lister')).get('conversations')).json()).map(({ id }) => id);
    closed.add('second');
    asked.length = 0;
    expect([await listed(), await listed()]).toEqual([['first'], ['first']]);
    expect(asked.splice(0).sort()).toEqual(['first', 'second', undefined, undefined]);

    closed.add('first');
    vi.advanceTimersByTime(60_000);
    expect(await listed()).toEqual([]);

    grants.lister.readable = async (ids) => [...ids.filter((id) => id !== 'first'), 'team'];
    asked.length = 0;
    expect([await listed(), asked]).toEqual([['second'], [undefined]]);
  });

  it('say in a list which conversations a person may manage', async () => {
    const managed = async (name) =>
      (await (await rawClient(server, 'any', as(name)).get('conversations')).json()).map(({ mayManage }) => mayManage);
    for (const name of ['owner', 'guest']) {
      grants[`new-${name}`] = { ...grants[name], id: `new-${name}` };
      await rawClient(server, randomUUID(), as(`new-${name}`)).change({ type: 'send', post: { text: 'Hi' } });
    }
    expect([await managed('new-owner'), await managed('new-guest')]).toEqual([[true], [false]]);
  });

  it('never send what one person wrote offline under the next who signs in', async () => {
    let who = 'guest';
    const store = await connect(server, randomUUID(), { headers: () => as(who) });
    store.goOffline();
    const sending = store.send('From Gus');
    who = 'owner';
    store.goOnline();
    await expect(sending).rejects.toThrow(/Someone else has signed in/);
    await store.send('From Olive');
    expect(store.$messages.get()).toMatchObject([{ name: 'Olive', text: 'From Olive' }, { name: 'Ada' }]);
  });

  it('let a page in once it has new headers', async () => {
    const store = await join('stranger', randomUUID());
    expect(store.$agents.get()).toEqual([]);
    store.configure({ headers: as('guest') });
    await eventually(() => expect(store.$agents.get()).toHaveLength(2));
    expect(store.$notices.get()).toEqual([]);
  });
});
