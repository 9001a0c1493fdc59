import { setTimeout } from 'node:timers/promises';
import { beforeEach, describe, expect, it, vi } from 'vitest';
import { waitingCall } from '../adapters/support/approvals.js';
import { repliesOf, storeWith } from '../adapters/support/store.js';
import { callingModel, REVISIONS, serveMcp } from '../support/mcp.js';
import { eventually } from '../support/waiting.js';

const ALL = ['book', 'fail', 'files_list', 'hang', 'search'];
const SEARCH = ['search', { query: 'tides' }];
const lastReply = (store) => repliesOf(store).at(-1);
const callsOf = (store) => lastReply(store).parts.filter(({ type }) => type === 'tool');
const noticesOf = (store) => store.$notices.get().map(({ detail }) => detail);

beforeEach(() => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
  return () => warn.mockRestore();
});

describe.each(REVISIONS)('an MCP server of %s', (revision) => {
  async function start(steps, server = { needsApproval: false }, options) {
    const mcp = await serveMcp(revision);
    const model = callingModel(...steps);
    const store = storeWith(model, { names: ['Ada'], mcpServers: { docs: { url: mcp.url, ...server } }, ...options });
    return { mcp, model, store };
  }

  it.each([
    [true, { state: 'done', output: 'Found tides', label: 'Search the docs' }],
    [false, { state: 'denied' }],
  ])('has its tools ask first, even one that says it only reads (%s)', async (approved, outcome) => {
    const { mcp, model, store } = await start([[SEARCH]], { headers: async () => ({ 'x-key': 'secret-key' }) });
    const sent = store.send('Go');
    const { id } = await waitingCall(store);
    expect(mcp.calls()).toEqual([]);
    store.answerApproval(lastReply(store).id, id, approved);
    await sent;
    expect(model.offered()).toEqual(ALL);
    expect(callsOf(store)).toMatchObject([outcome]);
    expect(mcp.calls().map(({ headers }) => headers['mcp-protocol-version'])).toEqual(approved ? [revision] : []);
    expect(mcp.requests.every(({ headers }) => headers['x-key'] === 'secret-key')).toBe(true);
    expect(JSON.stringify(await store.export('json'))).not.toMatch(/secret-key|127\.0/);
  });

  it('is spared the question only for the tools that the author names', async () => {
    const { store } = await start([[SEARCH], [['fail']]], { needsApproval: { search: false } });
    void store.send('Go');
    expect(await waitingCall(store)).toMatchObject({ name: 'fail' });
  });

  it('tells the model of an error, lists a link as a source, and sends no picture as text', async () => {
    const { store } = await start([[['fail'], ['files_list'], ['search', { query: 7 }]]]);
    await store.send('Go');
    expect(callsOf(store)).toMatchObject([
      { state: 'failed', error: expect.stringContaining('Sold out') },
      { state: 'done', output: expect.stringMatching(/^\[1] Guide.*\(Content that cannot be shown: image\/png\)$/s) },
      { problem: { code: 'tool-arguments-wrong' } },
    ]);
    expect(lastReply(store).parts).toContainEqual(expect.objectContaining({ type: 'source', title: 'Guide' }));
  });

  it("puts each call's question in that call's form, and waits longer than its timeout for the answer", async () => {
    const rooms = ['A', 'B'].map((room) => ['book', { room }]);
    const { store } = await start([rooms], { needsApproval: false, timeout: 1500 });
    const sent = store.send('Go');
    for (const [room, answer, wait] of [
      ['A', { guest: 'Kim' }, 1600],
      ['B', null, 0],
    ]) {
      const { id, input } = await waitingCall(store, ({ form }) => form?.message === `Who takes ${room}?`);
      expect(input).toEqual({ room });
      await setTimeout(wait);
      store.answerForm(lastReply(store).id, id, answer);
    }
    await sent;
    expect(callsOf(store).map(({ output }) => output)).toEqual(['A: Kim', 'B: decline']);
  });

  it('works again after a Stop during a question', async () => {
    const { store } = await start([[['book', { room: 'A' }]]]);
    void store.send('Go');
    await waitingCall(store);
    store.stop();
    store.configure({ adapter: callingModel([SEARCH]) });
    await store.send('Search instead');
    expect(callsOf(store)).toMatchObject([{ output: 'Found tides' }]);
  });

  it.each([
    ['the connection breaks', (response) => response.destroy()],
    ['the stream ends', (response) => response.writeHead(200, { 'content-type': 'text/event-stream' }).end(':\n\n')],
    ['a gateway gives up', (response) => response.writeHead(504).end()],
  ])('gets a call once where %s, even if the model tries again', async (_, lose) => {
    const { mcp, store } = await start([[SEARCH], [SEARCH]]);
    mcp.intercept = (body, response) => body?.method === 'tools/call' && lose(response);
    await store.send('Go');
    expect(mcp.calls()).toHaveLength(1);
    expect(callsOf(store).map(({ problem }) => problem.code)).toEqual(['mcp-answer-lost', 'mcp-not-repeated']);
    expect(lastReply(store).status).toBe('complete');
  });

  it('does not get a lost call again when the reply is retried', async () => {
    const { mcp, store } = await start([[SEARCH]]);
    mcp.intercept = (body) => body?.method === 'tools/call';
    const sent = store.send('Go');
    await eventually(() => expect(mcp.calls()).toHaveLength(1));
    store.stop();
    await sent;
    mcp.intercept = () => false;
    store.configure({ adapter: callingModel([SEARCH], [SEARCH]) });
    await store.retry();
    expect(callsOf(store).map(({ problem }) => problem?.code)).toEqual(['tool-outcome-unknown', 'mcp-not-repeated']);
    expect(mcp.calls()).toHaveLength(1);
  });

  it('that fails inside is not quoted', async () => {
    const { mcp, store } = await start([[SEARCH]]);
    const error = { code: -32603, message: 'No route to db.internal' };
    mcp.intercept = (body, response) =>
      body?.method === 'tools/call' &&
      response
        .writeHead(200, { 'content-type': 'application/json' })
        .end(JSON.stringify({ jsonrpc: '2.0', id: body.id, error }));
    await store.send('Go');
    expect(callsOf(store)).toMatchObject([{ error: 'The tool reported an error: -32603' }]);
  });

  it('that never answers a call does not hold the turn', async () => {
    const { store } = await start([[['hang']]], { needsApproval: false, timeout: 50 });
    await store.send('Go');
    expect(callsOf(store)).toMatchObject([{ problem: { code: 'mcp-answer-lost' } }]);
  });

  it('that is down costs its tools and a notice, until it is back', async () => {
    const { mcp, model, store } = await start([]);
    await store.send('One');
    mcp.intercept = (_, response) => response.destroy();
    await store.send('Two');
    expect([model.offered(), lastReply(store).status]).toEqual([[], 'complete']);
    expect(noticesOf(store)).toEqual([expect.stringMatching(/without them: docs\.$/)]);
    mcp.intercept = () => false;
    await store.send('Three');
    expect(model.offered()).toEqual(ALL);
  });

  it('gives an agent only what it lists, and is not asked for one that lists none of it', async () => {
    const own = { name: 'search', description: '', parameters: {}, run: () => 1 };
    const lists = [[], ['search'], ['book'], ['docs']];
    const agents = lists.map((tools, index) => ({ name: `Agent ${index}`, tools }));
    const { mcp, model, store } = await start([], {}, { agents, tools: [own] });
    const offers = [];
    while (offers.length < lists.length) {
      await store.send('Go');
      offers.push([model.offered(), mcp.requests.length > 0]);
    }
    expect(offers).toEqual([
      [[], false],
      [['search'], false],
      [['book'], true],
      [[...ALL.slice(0, -1), 'docs_search'], true],
    ]);
  });
});

it('a session lasts from turn to turn, begins anew when the server has forgotten it, and ends with the store', async () => {
  const mcp = await serveMcp('2025-11-25');
  const store = storeWith(callingModel([SEARCH]), {
    mcpServers: { docs: { url: ` ${mcp.url} `, needsApproval: false } },
  });
  await store.send('One');
  await store.send('Two');
  expect(mcp.sessions.size).toBe(1);
  mcp.sessions.clear();
  await store.send('Three');
  expect([callsOf(store)[0].output, noticesOf(store)]).toEqual(['Found tides', []]);
  await store.destroy();
  await expect.poll(() => mcp.sessions.size).toBe(0);
});

it('a server that hangs is waited for once, and the other one is used', async () => {
  const [slow, quick] = await Promise.all(REVISIONS.map(serveMcp));
  slow.intercept = () => true;
  const model = callingModel();
  const store = storeWith(model, { mcpServers: { slow: { url: slow.url }, quick: { url: quick.url } } });
  await store.send('One');
  await store.send('Two');
  expect([model.offered(), slow.requests.length]).toEqual([ALL, 1]);
});

it.each([{ url: 'http//host/mcp' }, {}, 'http://host/mcp'])(
  'the server %j is named as wrongly written',
  async (docs) => {
    const store = storeWith(callingModel(), { mcpServers: { docs } });
    await store.send('Go');
    expect(noticesOf(store)).toEqual([expect.stringContaining('The "url" of the MCP server "docs"')]);
  },
);
