import { randomBytes } from 'node:crypto';
import { describe, expect, it } from 'vitest';
import { placeOf } from '../../src/server/access/hosts.js';
import { eventually } from '../support/waiting.js';
import { DATABASES, rawClient, useServer } from './support.js';

const codeOf = async (answer) => (await (await answer).json()).problem?.code;
const hello = { type: 'send', post: { text: 'Hello' } };

/** Resolves to the code of the refusal, or to nothing once the reply has ended. */
async function say(client, change = hello) {
  const code = await codeOf(client.change(change));
  await eventually(async () => {
    const statuses = (await client.messages()).map(({ role, status }) => `${role} ${status}`);
    if (!code) expect(statuses.at(-1)).toMatch(/agent (complete|error)/);
  });
  return code;
}

const authorize = ({ headers }) => ({ id: headers.get('x-who'), read: true, speak: true, manage: true });

describe('the daily budgets', () => {
  const limits = { turnsPerDay: 2, serverTurnsPerDay: 16, tokensPerDay: 5000, serverTokensPerDay: 50_000 };
  const server = useServer({ authorize, limits });
  const visitorAt = (address, headers) => rawClient(server, undefined, { 'x-forwarded-for': address, ...headers });

  it('count nothing for requests that the model refuses', async () => {
    server.answerWith(() => {
      throw Object.assign(new Error('Too long.'), { status: 400, code: 'context-overflow' });
    });
    const client = visitorAt('192.0.2.1');
    const huge = { type: 'send', post: { text: 'word '.repeat(5000) } };
    for (let count = 0; count < 20; count++) expect(await say(client, huge)).toBeUndefined();
    server.answerWith();
    await client.change({ type: 'clear' });
    expect(await say(client)).toBeUndefined();
    expect((await client.messages()).at(-1).status).toBe('complete');
  });

  it('give the new identities of one address a quarter, and leave the rest to others', async () => {
    const codes = [];
    for (let count = 1; count <= 6; count++) codes.push(await say(visitorAt(`2001:db8:0:${count}::${count}`)));
    expect(codes).toEqual([...Array(4), 'server-address-budget', 'server-address-budget']);
    expect(await say(visitorAt('192.0.2.2'))).toBeUndefined();
    expect(await say(visitorAt('2001:db8::1', { 'x-who': 'ann' }))).toBeUndefined();
  });
});

describe('the streams', () => {
  const server = useServer({ authorize, limits: { streams: 1, serverStreams: 8 } });

  it('cannot all be taken from one address', async () => {
    const open = (address) => rawClient(server, 'a', { 'x-forwarded-for': address }).get('events');
    const streams = [await open('192.0.2.1'), await open('192.0.2.1'), await open('192.0.2.2')];
    expect(streams.map(({ status }) => status)).toEqual([200, 200, 200]);
    expect(await codeOf(open('192.0.2.1'))).toBe('server-address-streams');
    await Promise.all(streams.map(({ body }) => body.cancel()));
  });
});

describe.each(DATABASES)('stored data in %s', (database) => {
  const server = useServer({ database, authorize, limits: { storedBytes: 1_000_000, serverStoredBytes: 6_000_000 } });
  const at = (address, conversation, headers) =>
    rawClient(server, conversation, { 'x-forwarded-for': address, ...headers });
  const long = { type: 'send', post: { text: 'x'.repeat(400_000) } };

  it('has a limit for a person, over all their conversations, and deleting makes room at once', async () => {
    const first = at('192.0.2.1', 'first');
    const second = at('192.0.2.1', 'second', first.identity);
    expect([await say(first, long), await say(second, long)]).toEqual([undefined, undefined]);
    expect(await say(second, long)).toBe('server-own-space');
    expect(await codeOf(second.upload(randomBytes(300_000)))).toBe('server-own-space');
    expect(await second.messages()).toHaveLength(2);

    const [{ id: messageId }] = await first.messages();
    expect(await codeOf(first.change({ type: 'delete', messageId }))).toBeUndefined();
    expect(await say(second, long)).toBeUndefined();
    await second.post('remove', {});
    expect(await codeOf(first.upload(randomBytes(900_000)))).toBeUndefined();
    await first.post('remove', {});
  });

  it('has a limit for the identities of one address, and one for the server', async () => {
    const add = (address) => codeOf(at(address).upload(randomBytes(700_000)));
    const codes = [];
    for (const last of [2, 2, 2, 3, 4, 5, 6, 7, 8, 9]) codes.push(await add(`192.0.2.${last}`));
    expect(codes).toEqual([undefined, undefined, 'server-address-space', ...Array(6), 'server-all-space']);
  });
});

describe('a server whose storage is full', () => {
  const server = useServer({
    authorize: () => ({ id: 'staff', staff: true, speak: true }),
    limits: { serverStoredBytes: 100_000 },
  });

  it('lets staff hand back what they have taken over', async () => {
    const staff = rawClient(server, 'full');
    server.answerWith(() => ['x'.repeat(100_000)]);
    await say(staff, { type: 'send', post: { text: 'x'.repeat(5000) } });
    expect(await say(staff)).toBe('server-all-space');
    for (const type of ['take-over', 'hand-back']) expect(await codeOf(staff.change({ type }))).toBeUndefined();
  });
});

it('takes an address in any spelling, and an IPv6 network, for one place', () => {
  const place = (peer) => placeOf(new Request('http://localhost/'), peer);
  expect(place('::ffff:192.0.2.1')).toBe(place('192.0.2.1'));
  expect(place('2001:DB8:0:00ff:1:2:3:4')).toBe(place('2001:db8::'));
  expect(place('2001:db8:0:100::')).not.toBe(place('2001:db8::'));
  expect(place('127.0.0.1')).toBeUndefined();
});
