import fc from 'fast-check';
import { randomUUID } from 'node:crypto';
import { rmSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, afterEach, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { serve } from '../../src/server/index.js';
import { closeStores, connect, liveText, notice, rawClient } from '../server/support.js';
import { launchBrowser } from '../support/browser.js';
import { projectWith, startCli } from '../support/cli.js';
import { outline, puppet, recordUpdates, replies, speakers } from '../support/conversation.js';
import { hasPostgres, startPostgres } from '../support/postgres.js';
import { say, serveWidget } from '../support/widget-site.js';
import { eventually } from '../support/waiting.js';

const SEED = Number(process.env.SEED ?? 7);
const KILLS = Number(process.env.KILLS ?? 4);
const IDS = ['ada', 'bo', 'cy'];
const WORDS = ['One ', 'two ', 'three ', 'four ', 'five.'];

async function* steadily() {
  for (const word of WORDS) yield await sleep(15, word);
}

let model, project;
let script = steadily;

/** Has the model say `first` and then wait for the function that this returns. */
function holdAfter(first) {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  script = async function* () {
    script = steadily;
    yield first;
    yield await released;
  };
  return release;
}

beforeAll(async () => {
  model = await serveWidget('', { reply: () => script() });
  const limits = { turnsPerDay: 100_000, requestsPerMinute: 100_000 };
  const agents = [{ name: 'Ada' }, { name: 'Bo' }, { name: 'Cy' }];
  project = projectWith({ backend: 'openai', endpoint: `${model.url}v1`, agents, limits });
});
afterEach(closeStores);
afterAll(() => {
  model.close();
  rmSync(project, { recursive: true });
});

async function instance(options) {
  const started = await startCli(project, options);
  onTestFinished(() => started.kill());
  return started;
}

/** Kills the instance that runs the turns at seeded moments. `restart` gives the one that goes on. */
async function killAtSeededMoments(first, restart) {
  const raw = rawClient(first);
  const announced = new Set();
  let current = first;
  for (const moment of fc.sample(fc.integer({ min: 0, max: 700 }), { seed: SEED, numRuns: KILLS, unbiased: true })) {
    const store = await connect(current, raw.conversation);
    store.subscribeToAgentUpdates(({ turnId, status }) => status === 'complete' && announced.add(turnId));
    await eventually(() => expect(store.$floor.get().busy).toBe(false));
    await (store.$floor.get().unfinished.length > 0 ? store.retry() : store.nextTurn());
    store.run({ turns: 1000, stopPhrase: 'never said' }).catch(() => undefined);
    await sleep(moment);
    await current.kill('SIGKILL');
    await store.destroy();
    current = await restart();
  }

  const store = await connect(current, raw.conversation);
  await eventually(() => expect(store.$floor.get().busy).toBe(false));
  for (const { status } of store.$floor.get().unfinished) expect(status).toBe('interrupted');
  await (store.$floor.get().unfinished.length > 0 ? store.retry() : store.nextTurn());
  const stored = await rawClient(current, raw.conversation).messages();
  expect(announced.size).toBeGreaterThanOrEqual(KILLS);
  expect(stored.map(({ turnId }) => turnId)).toEqual(expect.arrayContaining([...announced]));
  expect(stored.map(({ agentId, status, text }) => [agentId, status, text])).toEqual(
    stored.map((_, index) => [IDS[index % IDS.length], 'complete', WORDS.join('')]),
  );
}

describe('the embedded database', () => {
  it(
    'has every announced turn after kill -9, and the restarted server goes on',
    { timeout: 60_000 * KILLS },
    async () => {
      await killAtSeededMoments(await instance(), instance);
    },
  );
});

describe.skipIf(!hasPostgres && !process.env.CI)('two instances on PostgreSQL', () => {
  let postgres, first, second;
  const env = () => ({ DATABASE_URL: postgres.url });

  beforeAll(async () => {
    postgres = await startPostgres();
    // Together, so that both try to migrate.
    [first, second] = await Promise.all([startCli(project, { env: env() }), startCli(project, { env: env() })]);
  });
  afterAll(async () => {
    await Promise.all([first?.kill(), second?.kill()]);
    await postgres?.stop();
  });

  it('give a turn the person and context of a message that waited on the other one', async () => {
    const adapter = puppet();
    const authorize = (request) => ({
      id: request.headers.get('x-id'),
      data: { plan: 'team' },
      read: true,
      speak: true,
    });
    const instructions = ({ person }) => `${person.id} is on ${person.data.plan}`;
    const config = { agents: [{ name: 'Ada' }], adapter, authorize, instructions, databaseUrl: postgres.url };
    const id = randomUUID();
    const [ann, bob] = await Promise.all(
      ['ann', 'bob'].map(async (name) => {
        const server = await serve(config, { port: 0 });
        onTestFinished(() => server.close());
        return connect(server, id, { headers: { 'x-id': name }, context: `/${name}` });
      }),
    );
    void ann.send('One');
    await eventually(() => expect(adapter.open()).toHaveLength(1));
    const sent = bob.send('Two');
    await eventually(() => expect(ann.$waiting.get()).toHaveLength(1));
    await adapter.finish();
    await eventually(() => expect(adapter.open()).toHaveLength(1));
    await adapter.finish();
    await sent;
    const { turn } = adapter.requests[1];
    expect(turn.instructions + turn.quoted).toMatch(/^bob is on team[^]*"\/bob"/);
  });

  it('show two browsers one live conversation, each person under their own name', async () => {
    const browsers = await Promise.all([launchBrowser(), launchBrowser()]);
    onTestFinished(() => Promise.all(browsers.map((browser) => browser.close())));
    const [ann, ben] = await Promise.all(browsers.map((browser) => browser.newPage()));
    const shown = (page, part) => expect.poll(() => page.locator(`[part~=${part}]`).allInnerTexts());
    await ann.goto(first.url);
    await ann.getByRole('link', { name: 'Start a shared conversation' }).click();
    await ann.getByRole('link', { name: 'Back to your own conversation' }).waitFor();
    await ben.goto(second.url + new URL(ann.url()).hash);
    await ann.getByLabel('Your name').fill('Ann');
    await ben.getByLabel('Your name').fill('Ben');

    const release = holdAfter('So far.');
    await say(ann, 'From Ann');
    await shown(ben, 'body').toEqual(['From Ann', 'So far.']);
    await say(ben, 'From Ben');
    await ann.getByText('From Ben').waitFor();
    release(' The end.');
    for (const page of [ann, ben]) {
      await shown(page, 'body').toEqual(['From Ann', 'So far. The end.', 'From Ben', WORDS.join('')]);
      await shown(page, 'author').toEqual(['Ann', 'Ada', 'Ben', 'Bo']);
    }
  });

  it('need no sticky sessions: each request may reach either, and each turn runs once', async () => {
    let requests = 0;
    const balanced = (url, init) => fetch(url.replace(first.url, [first, second][requests++ % 2].url), init);
    const id = randomUUID();
    const stores = await Promise.all([1, 2, 3].map(() => connect(first, id, { fetch: balanced })));
    const before = model.requests.length;
    await Promise.all(stores.map(async (store) => (await store.send('Hello'), store.send('Again'))));
    await eventually(() => expect(new Set(stores.map((store) => JSON.stringify(store.$messages.get()))).size).toBe(1));
    expect(speakers(stores[0])).toEqual([...IDS, ...IDS]);
    expect(model.requests.length - before).toBe(6);
  });

  it('apply a change once when both get it at the same time', async () => {
    const one = rawClient(first);
    const other = rawClient(second, one.conversation, one.identity);
    const store = await connect(first, one.conversation);
    for (let count = 0; count < 5; count++) {
      const change = { id: `twice${count}`, type: 'send', post: { text: `${count}` } };
      expect((await Promise.all([one.change(change), other.change(change)])).map(({ status }) => status)).toEqual([
        200, 200,
      ]);
    }
    await eventually(() => expect(outline(store)).toEqual(['0', 'ada', '1', 'bo', '2', 'cy', '3', 'ada', '4', 'bo']));
    await eventually(() => expect(store.$floor.get().busy).toBe(false));
  });

  it('miss nothing for a person who joins while the first message is being stored', async () => {
    for (let count = 0; count < 10; count++) {
      const speaker = await connect(first, randomUUID());
      const [watcher] = await Promise.all([
        sleep(count).then(() => connect(second, speaker.id)),
        speaker.send('Hello'),
      ]);
      await eventually(() => expect(watcher.$messages.get()).toEqual(speaker.$messages.get()));
    }
  });

  it("pass on a reply far larger than NOTIFY takes, and stop it from the other's side", async () => {
    const long = `\u0000 \ud800 ${'雪😀 and '.repeat(5000)}.`;
    holdAfter(long);
    const speaker = await connect(first, randomUUID());
    const sending = speaker.send('Go on');
    const watcher = await connect(second, speaker.id);
    await eventually(() => expect(liveText(watcher) === long).toBe(true));
    watcher.stop();
    await sending;
    expect(replies(speaker).map(({ status, text }) => [status, text === long])).toEqual([['stopped', true]]);
  });

  it("mark a killed instance's reply as interrupted, and go on", async () => {
    const doomed = await instance({ env: env() });
    holdAfter('Cut off here.');
    const watcher = await connect(second, randomUUID());
    const raw = rawClient(doomed, watcher.id);
    await raw.change({ type: 'send', post: { text: 'Hello' } });
    await eventually(async () => expect((await raw.messages())[1].text).toBe('Cut off here.'));
    await doomed.kill('SIGKILL');
    await eventually(() => expect(replies(watcher)).toMatchObject([{ status: 'interrupted', text: 'Cut off here.' }]));
    await watcher.retry();
    expect(replies(watcher)).toMatchObject([{ status: 'complete', agentId: 'ada' }]);
  });

  it('have every announced turn after kill -9 at seeded moments', { timeout: 60_000 * KILLS }, async () => {
    const another = () => instance({ env: env() });
    await killAtSeededMoments(await another(), another);
  });

  it('let a turn finish on SIGTERM', async () => {
    const leaving = await instance({ env: env() });
    const release = holdAfter('Begun.');
    const watcher = await connect(second, randomUUID());
    await rawClient(leaving, watcher.id).change({ type: 'send', post: { text: 'Hello' } });
    await eventually(() => expect(liveText(watcher)).toBe('Begun.'));
    const exiting = leaving.kill('SIGTERM');
    await eventually(() => expect(leaving.output()).toContain('Letting the running turns finish'));
    release(' Ended.');
    expect(await exiting).toBe(0);
    await eventually(() => expect(replies(watcher)).toMatchObject([{ status: 'complete', text: 'Begun. Ended.' }]));
  });

  it('report a database outage, announce nothing during it, and heal', async () => {
    const release = holdAfter('Before.');
    const id = randomUUID();
    const [store, idle] = await Promise.all([connect(first, id), connect(second, randomUUID())]);
    const updates = recordUpdates(store);
    const sending = store.send('Hello');
    await eventually(() => expect(liveText(store)).toBe('Before.'));
    await postgres.crash();
    release(' During.');
    const waiting = idle.send('In the dark');
    await eventually(() => expect(notice(idle, 'unsaved')).toMatch(/cannot reach its database/));
    await eventually(() => expect(liveText(store)).toBe('Before. During.'));
    expect((await rawClient(first).get('events')).status).toBe(503);
    expect(updates).not.toContain('ada complete');

    await postgres.start();
    await Promise.all([sending, waiting]);
    expect(replies(await connect(second, id))).toMatchObject([{ status: 'complete', text: 'Before. During.' }]);
    expect(outline(idle)).toEqual(['In the dark', 'ada']);
    await eventually(() => expect(idle.$notices.get()).toEqual([]));
  });

  it('refuse a database that a newer version has migrated', async () => {
    await postgres.query('insert into roundtable_migrations values (999)');
    await expect(startCli(project, { env: env() })).rejects.toThrow('A newer version');
  });
});
