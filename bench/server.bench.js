// Options: --soak=300 for the five-minute soak; --database=sqlite or postgres; --only=start, streams, watchers, lengths, soak, tokens or lists;
// --profile=FOLDER for CPU profiles.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join as joinPath } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { hasPostgres, startPostgres } from '../test/support/postgres.js';
import { join, now, percentile } from './server/client.js';
import { fillLists } from './server/lists.js';

const option = (name) => process.argv.find((it) => it.startsWith(`--${name}=`))?.split('=')[1];
const SOAK_SECONDS = Number(option('soak') ?? 30);
/** 20 tokens a second, for ten seconds. */
const REPLY = [200, 50];
/** A conversation that nobody reads is closed within this time. */
const IDLE_MS = 11_000;

const many = (count, create) => Promise.all(Array.from({ length: count }, (_, index) => create(index)));
const sum = (clients, read) => clients.reduce((total, client) => total + read(client), 0);

async function startProcess(name, options = {}) {
  const child = fork(new URL(`server/${name}.js`, import.meta.url), [JSON.stringify(options)], {
    execArgv: ['--expose-gc', ...(option('profile') ? ['--cpu-prof', `--cpu-prof-dir=${option('profile')}`] : [])],
  });
  const [endpoint] = await once(child, 'message');
  return {
    endpoint,
    usage: async (wanted = 'cpu') => (await (child.send(wanted), once(child, 'message')))[0],
    stop: () => (child.disconnect(), once(child, 'exit')),
  };
}

async function streamAtOnce({ endpoint, usage }) {
  const delays = [];
  const clients = await many(1000, () => join(endpoint, undefined, delays));
  await Promise.all(clients.map((client) => client.turn(5, 1)));
  delays.length = 0;
  const [revisions, before, start] = [sum(clients, ({ head }) => head.revision), await usage(), now()];
  // They begin within two seconds, so all stream together for eight.
  const waits = await many(clients.length, async (index) => {
    const sentAt = await sleep(index * 2).then(now);
    await clients[index].turn(...REPLY);
    return clients[index].firstTokenAt - sentAt;
  });
  const [elapsed, after] = [now() - start, await usage()];
  const cpu = after.cpuMs - before.cpuMs;
  const writes = sum(clients, ({ head }) => head.revision) - revisions;
  clients.forEach((client) => client.close());
  return [
    { name: '1,000 conversations: tokens lost', value: sum(clients, ({ lost }) => lost), unit: '', limit: 0 },
    { name: '1,000 conversations: added to a token, median', value: percentile(delays, 0.5), unit: 'ms' },
    { name: '1,000 conversations: added to a token, p95', value: percentile(delays, 0.95), unit: 'ms', limit: 20 },
    { name: '1,000 conversations: from Send to the first token, p95', value: percentile(waits, 0.95), unit: 'ms' },
    { name: "1,000 conversations: the instance's load", value: cpu / elapsed, unit: 'cores' },
    { name: '1,000 conversations: writes for a 10 s reply', value: writes / clients.length, unit: '' },
  ];
}

async function watchTogether({ endpoint }) {
  const delays = [];
  const speaker = await join(endpoint);
  const watchers = await many(200, () => join(endpoint, speaker.conversation, delays));
  await Promise.all([...watchers.map((watcher) => watcher.hear(100)), speaker.turn(100, 50)]);
  watchers.forEach((watcher) => watcher.close());
  const { revision } = speaker.head;
  await speaker.turn(5000, 0.2);
  speaker.close();
  return [
    { name: '200 watchers: tokens lost', value: sum(watchers, ({ lost }) => lost), unit: '', limit: 0 },
    { name: '200 watchers: added to a token, p95', value: percentile(delays, 0.95), unit: 'ms', limit: 20 },
    { name: 'Writes for 5,000 tokens in 1 s', value: speaker.head.revision - revision, unit: '', limit: 10 },
  ];
}

async function conversationOf(endpoint, length) {
  const client = await join(endpoint);
  const messages = Array.from({ length }, (_, depth) => ({
    ...{ id: `m${depth}`, parentId: depth > 0 ? `m${depth - 1}` : null, depth, round: 1, status: 'complete' },
    ...{ role: 'user', name: 'User', text: `Message ${depth}. ${'Some more words. '.repeat(10)}` },
  }));
  await client.change({ type: 'replace', head: { ...client.head, leafId: `m${length - 1}`, length }, messages });
  client.close();
  return client.conversation;
}

async function compareLengths({ endpoint }) {
  const cases = [];
  for (let copy = 0; copy < 7; copy++) {
    for (const length of [100, 10_000]) cases.push({ length, id: await conversationOf(endpoint, length) });
  }
  await sleep(IDLE_MS);
  const times = { join: { 100: [], 10_000: [] }, turn: { 100: [], 10_000: [] } };
  const timed = async (into, work) => {
    const start = now();
    return work().finally(() => into.push(now() - start));
  };
  for (const { length, id } of cases) {
    const client = await timed(times.join[length], () => join(endpoint, id));
    for (let turn = 0; turn < 10; turn++) await timed(times.turn[length], () => client.turn(20, 0));
    client.close();
  }
  return Object.entries(times).flatMap(([what, byLength]) => {
    const [short, long] = [100, 10_000].map((length) => percentile(byLength[length], 0.5));
    return [
      { name: `A ${what} at 100 messages`, value: short, unit: 'ms' },
      { name: `A ${what} at 10,000 messages, against 100`, value: long / short, unit: '×', limit: 1.5 },
    ];
  });
}

/** Fifty people at a time come, take five turns in a new conversation and leave, while one conversation never ends. */
async function soak({ endpoint, usage }) {
  let isOver = false;
  let turns = 0;
  const visit = async (count) => {
    const client = await join(endpoint);
    for (let turn = 0; turn < count && !isOver; turn++, turns++) await client.turn(20, 25);
    client.close();
  };
  const visits = many(51, async (index) => {
    while (!isOver) await visit(index === 0 ? Infinity : 5);
  });
  // By then as many conversations close as open.
  await sleep(IDLE_MS + 4000);
  const samples = [];
  for (let count = 0; count < 15; count++) samples.push(await sleep((SOAK_SECONDS * 1000) / 15, 'heap').then(usage));
  isOver = true;
  await visits;
  const growth = (field) => {
    const [early, late] = [samples.slice(0, 5), samples.slice(-5)].map((third) => sum(third, (it) => it[field]) / 5);
    return (late - early) / 1e6;
  };
  return [
    { name: `Soak of ${SOAK_SECONDS} s: turns`, value: turns, unit: '' },
    { name: 'Soak: heap at the end', value: samples.at(-1).heapUsed / 1e6, unit: 'MB' },
    { name: 'Soak: heap growth, first third to last', value: growth('heapUsed'), unit: 'MB', limit: 5 },
    { name: 'Soak: resident memory at the end', value: samples.at(-1).rss / 1e6, unit: 'MB' },
    { name: 'Soak: resident growth, first third to last', value: growth('rss'), unit: 'MB' },
  ];
}

/** Runs `work` on a process that ends with it. */
async function using(name, options, work) {
  const child = await startProcess(name, options);
  return work(child).finally(child.stop);
}

/** The CPU time for each token, after two rounds that warm up. */
async function costOfToken({ endpoint, usage }, openChat) {
  const [atOnce, rounds] = [100, 2];
  const chats = await many(atOnce, () => openChat(endpoint));
  const round = () => many(atOnce, (index) => sleep(index * 10).then(chats[index]));
  for (let count = 0; count < rounds; count++) await round();
  const before = await usage();
  for (let count = 0; count < rounds; count++) await round();
  return (((await usage()).cpuMs - before.cpuMs) * 1000) / (rounds * atOnce * REPLY[0]);
}

async function askRoute(endpoint) {
  const messages = [{ id: 'a', role: 'user', parts: [{ type: 'text', text: REPLY.join(' ') }] }];
  const answer = await (await fetch(endpoint, { method: 'POST', body: JSON.stringify({ messages }) })).text();
  if (!answer.includes(`"${REPLY[0] - 1}@`)) throw new Error('The route did not stream the whole reply.');
}

async function chatWithInstance(endpoint) {
  const client = await join(endpoint);
  return async () => {
    await client.turn(...REPLY);
    if (client.lost > 0) throw new Error('The instance did not stream the whole reply.');
  };
}

/** Both read the same model server over HTTP at the same time, and pass each token to a client. */
function compareTokens(options) {
  return using('model', {}, async ({ endpoint }) => {
    const backend = { ...options, backend: 'openai', endpoint, model: 'mock' };
    const [ours, theirs] = await Promise.all([
      using('instance', backend, (it) => costOfToken(it, chatWithInstance)),
      using('ai-sdk-route', { endpoint }, (it) => costOfToken(it, (route) => () => askRoute(route))),
    ]);
    return [
      { name: 'CPU for a token', value: ours, unit: 'µs' },
      { name: 'CPU for a token, AI SDK route', value: theirs, unit: 'µs' },
      { name: 'CPU for a token, against that route', value: ours / theirs, unit: '×', limit: 0.5 },
    ];
  });
}

/** Median times of the first page for each of these people, and of a page far down the last one's list. */
function timeLists(options, people, farPage) {
  return using('instance', { ...options, hasStaff: true }, async ({ endpoint }) => {
    const ask = (headers, cursor = '') => fetch(`${endpoint}/conversations?cursor=${cursor}`, { headers });
    let cursor = '';
    for (let page = 1; page < farPage; page++) {
      const response = await ask(people.at(-1), cursor);
      cursor = response.headers.get('x-roundtable-next');
      await response.text();
    }
    const requests = [...people.map((headers) => [headers]), [people.at(-1), cursor]];
    const times = requests.map(() => []);
    for (let round = 0; round < 200; round++) {
      for (const [index, request] of requests.entries()) {
        const start = now();
        const list = await (await ask(...request)).text();
        times[index].push(now() - start);
        if (!list.includes('Conversation ')) throw new Error(`That is no list: ${list}`);
      }
    }
    return times.map((each) => percentile(each, 0.5));
  });
}

/** The list of staff is timed twice, each time against the same short list, so that the machine's load cancels out. */
async function compareLists(options) {
  const staff = { 'x-staff': '', 'x-roundtable-visitor': crypto.randomUUID() };
  const [few] = await fillLists(options, [100]);
  const [shortBefore, staffBefore] = await timeLists(options, [few, staff], 1);
  const [many] = await fillLists(options, [100_000]);
  const [short, long, ofStaff, far] = await timeLists(options, [few, many, staff], 500);
  const against = (name, value) => ({ name, value, unit: '×', limit: 1.5 });
  return [
    { name: 'A list of 100', value: short, unit: 'ms' },
    against('A list of 100,000, against 100', long / short),
    against('The same for staff', ofStaff / short / (staffBefore / shortBefore)),
    against('Its 500th page, against its first', far / ofStaff),
  ];
}

async function startUp(options) {
  const runs = [];
  for (let run = 0; run < 5; run++) {
    const start = now();
    runs.push(await using('instance', options, async ({ usage }) => ({ ms: now() - start, ...(await usage()) })));
  }
  const worst = (field) => Math.max(...runs.map((run) => run[field]));
  return [
    { name: 'Until it is ready, worst of five', value: worst('ms'), unit: 'ms', limit: 1000 },
    { name: 'Peak memory at the start', value: worst('peakBytes') / 1e6, unit: 'MB', limit: 150 },
  ];
}

// The same history for an agent at both lengths, since more of it is more work at any length.
const onInstance = (part) => (options) => using('instance', { ...options, historyMessages: 100 }, part);

const PARTS = {
  start: startUp,
  streams: onInstance(streamAtOnce),
  watchers: onInstance(watchTogether),
  lengths: onInstance(compareLengths),
  soak: onInstance(soak),
  tokens: compareTokens,
  lists: compareLists,
};

const DATABASES = {
  async SQLite(work) {
    const dataDir = await mkdtemp(joinPath(tmpdir(), 'roundtable-bench-'));
    return work({ dataDir }).finally(() => rm(dataDir, { recursive: true }));
  },
  async PostgreSQL(work) {
    const postgres = await startPostgres();
    return work({ databaseUrl: postgres.url }).finally(postgres.stop);
  },
};

/** Each part has a database of its own, since what one stores would be in the next one's lists. */
export default async function () {
  const named = { sqlite: ['SQLite'], postgres: ['PostgreSQL'] }[option('database')];
  const rows = [];
  for (const label of named ?? (hasPostgres ? ['SQLite', 'PostgreSQL'] : ['SQLite'])) {
    for (const part of option('only')?.split(',') ?? Object.keys(PARTS)) {
      rows.push(...(await DATABASES[label](PARTS[part])).map((row) => ({ ...row, name: `${label}: ${row.name}` })));
    }
  }
  return rows;
}
