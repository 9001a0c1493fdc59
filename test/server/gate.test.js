import { describe, expect, it } from 'vitest';
import { readConfig } from '../../src/server/config/index.js';
import { Gate } from '../../src/server/access/gate.js';

const PROXY = '127.0.0.1';
const OFFICE = '192.0.2.1';
const TOKEN = 'a-token-for-the-whole-team';

/** Resolves to the status that a request with these headers would get. */
function gateWith(options) {
  const gate = new Gate(
    readConfig({
      backend: 'demo',
      agents: [{ name: 'Ada' }],
      limits: { failuresPerMinute: 5, serverFailuresPerMinute: 20 },
      authorize: ({ headers }) =>
        /session=good/.test(headers.get('cookie') ?? headers.get('x-session')) && { id: 'ann', read: true },
      ...options,
    }),
  );
  return (peer, headers) =>
    gate.admit(new Request('http://localhost/events', { headers }), peer, 'team').then(
      () => 200,
      ({ status }) => status,
    );
}

async function repeat(times, ask) {
  const statuses = [];
  for (let index = 0; index < times; index++) statuses.push(await ask(index));
  return statuses;
}

const refusedThenStopped = (refused, stopped) => [...Array(refused).fill(401), ...Array(stopped).fill(429)];

describe('the limit on refused requests', () => {
  it('lets a person sign in at an address where signed-out pages keep trying', async () => {
    const ask = gateWith();
    expect(await repeat(8, () => ask(OFFICE, {}))).toEqual(refusedThenStopped(5, 3));
    expect(await repeat(8, () => ask(OFFICE, { cookie: 'session=expired' }))).toEqual(refusedThenStopped(5, 3));
    expect(await ask(OFFICE, { cookie: 'session=good' })).toBe(200);
  });

  it('lets a person sign in while the whole site has more visitors without credentials than the limit', async () => {
    const ask = gateWith();
    expect(await repeat(22, (index) => ask(`198.51.100.${index}`, {}))).toEqual(refusedThenStopped(20, 2));
    expect(await ask(OFFICE, { cookie: 'session=good' })).toBe(200);
  });

  it.each([PROXY, undefined])('does not take everyone behind a silent proxy for one address (%s)', async (peer) => {
    const ask = gateWith();
    const visit = (index) => ask(peer, { cookie: `analytics=${index}` });
    await repeat(10, visit);
    expect(await ask(peer, { cookie: 'session=good' })).toBe(200);
    expect(await repeat(12, visit)).toEqual(refusedThenStopped(10, 2));
  });

  it("does not lock out all who share a token for one person's failures", async () => {
    const ask = gateWith({ token: TOKEN });
    const as = (session) => ({ authorization: `Bearer ${TOKEN}`, 'x-session': `session=${session}` });
    expect(await ask(OFFICE, as('good'))).toBe(200);
    expect(await repeat(7, (guess) => ask('198.51.100.1', as(guess)))).toEqual(refusedThenStopped(5, 2));
    expect(await ask(OFFICE, as('good'))).toBe(200);
    expect(await repeat(17, (guess) => ask(`203.0.113.${guess}`, as(guess)))).toEqual(refusedThenStopped(15, 2));
  });

  it('stops guessing from one address, and from many', async () => {
    const ask = gateWith();
    const guess = (peer, index) => ask(peer, { cookie: `session=${index}` });
    expect(await repeat(7, (index) => guess(OFFICE, index))).toEqual(refusedThenStopped(5, 2));
    expect(await repeat(17, (index) => guess(`198.51.100.${index}`, index))).toEqual(refusedThenStopped(15, 2));
  });
});
