import { describe, expect, it } from 'vitest';
import { quorumAdapter } from '../../src/entries/adapters.js';
import { conforms } from './support/conformance.js';
import { wholeReply } from './support/protocols.js';
import { QUORUM, serveQuorum } from './support/quorum.js';
import { respond } from './support/respond.js';
import { repliesOf, storeWith } from './support/store.js';
import { replay } from './support/wire.js';

const state = { id: 'd1', seats: ['atlas', 'birch'], turns: 4, taken: 0, cost: 0 };

async function debateOf(options, stream) {
  const server = await serveQuorum(stream);
  return { ...server, store: storeWith(quorumAdapter({ endpoint: server.origin, model: 'm', rounds: 2 }), options) };
}

describe('a Quorum turn', () => {
  const body = Buffer.from(wholeReply(QUORUM, 'Größe ', '雪 🦉'));
  const check = (result) =>
    expect([result.error, result.text, result.usage.cost]).toEqual([undefined, 'Größe 雪 🦉', 0.01]);
  conforms({ create: quorumAdapter, turn: { state }, body, terminal: /participant_complete/, check });
});

describe('a Quorum debate', () => {
  it('takes the first message as its topic and counts rounds, cost and health truly', async () => {
    const { store, debate } = await debateOf();
    await store.send('Tea or coffee?');
    for (let turn = 1; turn < 6; turn++) await store.nextTurn();
    expect(debate.config).toMatchObject({ topic: 'Tea or coffee?', max_rounds: 2 });
    expect(repliesOf(store).map(({ name, round, status }) => `${name[0]}${round} ${status}`)).toEqual(
      ['A1', 'B1', 'C1', 'A2', 'B2', 'C2'].map((turn) => `${turn} complete`),
    );
    expect(store.$usage.get()).toMatchObject({ cost: 1.5, inputTokens: 600 });
    expect(store.$health.get()).toEqual({ score: 64 });
    expect(store.$restrictions.get().messages).toMatch(/is over/);
  });

  it('says which controls it cannot honour, and frees them when the conversation is cleared', async () => {
    const { store, debate } = await debateOf();
    await store.send('Tea?');
    expect(Object.keys(store.$restrictions.get()).sort()).toEqual([
      'messages',
      'past',
      'roster',
      'summary',
      'turn-order',
    ]);
    store.clear();
    expect(store.$restrictions.get().messages).toBeUndefined();
    await store.send('Coffee?');
    expect(debate.config.topic).toBe('Coffee?');
  });

  it('gives every participant the shared instructions before its own', async () => {
    const agents = [{ name: 'Atlas', instructions: 'Argue for tea.' }, { name: 'Birch' }];
    const { store, debate } = await debateOf({ agents, instructions: 'Be brief.' });
    await store.send('Tea?');
    expect(debate.config.participants.map((each) => each.system_prompt)).toEqual([
      'Be brief.\n\nArgue for tea.',
      'Be brief.',
    ]);
  });

  it('tells agents of one name apart', async () => {
    const agents = ['first', 'second'].map((id) => ({ id, name: 'Twin' }));
    const { store } = await debateOf({ agents });
    await store.send('Tea?');
    await store.nextTurn();
    expect(repliesOf(store).map(({ agentId }) => agentId)).toEqual(['first', 'second']);
  });

  it('revives a failed debate before it retries, and replaces the broken reply', async () => {
    const { store, debate, actions } = await debateOf();
    debate.fault = 'error';
    await store.send('Tea?');
    expect(repliesOf(store)).toMatchObject([{ text: 'Point', status: 'error' }]);
    debate.fault = undefined;
    await store.retry();
    expect(repliesOf(store)).toMatchObject([{ name: 'Atlas', text: 'Point 1.', status: 'complete' }]);
    expect(actions()).toEqual(['v2', 'next-turn', 'd1', 'pause', 'resume', 'next-turn']);
  });

  it('does not pay twice for a turn that the server finished after the connection was lost', async () => {
    const { store, debate, actions } = await debateOf();
    debate.fault = 'drop';
    await store.send('Tea?');
    debate.fault = undefined;
    await store.retry();
    await store.nextTurn();
    expect(repliesOf(store).map(({ name, text }) => `${name}: ${text}`)).toEqual([
      'Atlas: Point 1.',
      'Birch: Point 2.',
    ]);
    expect(actions()).toEqual(['v2', 'next-turn', 'd1', 'next-turn']);
    expect(store.$usage.get().cost).toBe(0.5);
  });

  it.each([
    [503, 'busy'],
    [200, QUORUM.error('maximum context length exceeded')],
  ])('never asks for a turn again by itself (%i)', async (status, body) => {
    const { store, actions } = await debateOf({}, (_, response) => response.writeHead(status).end(body));
    await store.send('Tea?');
    expect(actions()).toEqual(['v2', 'next-turn']);
  });

  it('takes no turn while paused, goes on when resumed, and is over for good when ended', async () => {
    const { store, actions } = await debateOf();
    await store.send('Tea?');
    await store.command('resume');
    await store.command('pause');
    await store.nextTurn();
    expect(repliesOf(store).at(-1).error).toMatch(/paused/);
    await store.command('resume');
    await store.retry();
    await store.command('end');
    await store.nextTurn();
    expect(actions()).toEqual(['v2', 'next-turn', 'resume', 'pause', 'resume', 'next-turn', 'stop']);
    expect(store.$restrictions.get().retry).toMatch(/is over/);
    expect(store.$notices.get()).toEqual([]);
  });

  it('says so when the server has lost the debate', async () => {
    const { store, debate } = await debateOf();
    await store.send('Tea?');
    debate.id = 'another';
    for (const act of [store.nextTurn, store.retry]) {
      await act();
      expect(repliesOf(store).at(-1).error).toMatch(/no longer has this debate/);
    }
  });

  it.each([
    [['Solo'], 'Tea?', /2 to 4 agents, and 1/],
    [['A', 'B', 'C', 'D', 'E'], 'Tea?', /2 to 4 agents, and 5/],
    [['A', 'B'], '', /needs a topic/],
  ])('refuses %j on the topic %j before any request', async (names, topic, reason) => {
    const { store, requests } = await debateOf({ names });
    await store.send(topic);
    expect(repliesOf(store)[0].error).toMatch(reason);
    expect(requests).toEqual([]);
  });

  it('has one request in flight', async () => {
    const fetch = replay(wholeReply(QUORUM, 'Hi'));
    const adapter = quorumAdapter({ endpoint: 'http://localhost:8000', fetch });
    const [first, second] = await Promise.all([respond(adapter, { state }), respond(adapter, { state })]);
    expect([first.text, fetch.calls.length]).toEqual(['Hi', 1]);
    expect(second.error.message).toMatch(/one turn at a time/);
  });

  it.each(['', '/', '/api/v1', '/api/v1/debates/v2/ '])('finds its routes from the endpoint path %j', async (path) => {
    const fetch = replay(wholeReply(QUORUM, 'Hi'));
    await respond(quorumAdapter({ endpoint: `http://localhost:8000${path}`, fetch }), { state });
    expect(fetch.calls[0].url).toBe('http://localhost:8000/api/v1/debates/v2/d1/next-turn');
  });
});
