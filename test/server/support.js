import { randomUUID } from 'node:crypto';
import { rm } from 'node:fs/promises';
import { afterAll, afterEach, beforeAll } from 'vitest';
import { connectConversation } from '../../src/entries/store.js';
import { serve } from '../../src/server/index.js';
import { puppet, scripted } from '../support/conversation.js';
import { emptyDataDir } from '../support/data-dir.js';
import { dumpDatabase } from '../support/database-dump.js';
import { hasPostgres, startPostgres } from '../support/postgres.js';
import { until } from '../support/waiting.js';

export const DATABASES = ['SQLite', ...(hasPostgres ? ['PostgreSQL'] : [])];

export const AGENTS = [
  { name: 'Ada', instructions: 'Secret brief for Ada.' },
  { name: 'Bo', instructions: 'Secret brief for Bo.' },
];

const stores = [];

/** A connected store that ends with its test. `wire` holds every byte that the server has sent it. */
export async function connect({ endpoint }, id, options = {}) {
  const line = { wire: '', isDown: false, streams: new Set(), unanswered: 0 };
  async function tapped(url, init) {
    if (line.isDown) throw new TypeError('fetch failed');
    const cut = new AbortController();
    if (url.includes('/events')) line.streams.add(cut);
    init.signal?.addEventListener('abort', () => cut.abort());
    line.unanswered += 1;
    const response = await Promise.resolve((options.fetch ?? fetch)(url, { ...init, signal: cut.signal })).finally(
      () => line.unanswered--,
    );
    const decoder = new TextDecoder();
    const transform = (chunk, controller) => {
      line.wire += decoder.decode(chunk, { stream: true });
      controller.enqueue(chunk);
    };
    return new Response(response.body.pipeThrough(new TransformStream({ transform })), response);
  }
  const store = connectConversation({ endpoint, id, ...options, fetch: tapped });
  stores.push(store);
  await store.ready;
  return Object.assign(store, {
    wire: () => line.wire,
    awaitsAnswer: () => line.unanswered > 0,
    goOffline() {
      line.isDown = true;
      for (const cut of line.streams) cut.abort();
    },
    goOnline: () => void (line.isDown = false),
  });
}

export const closeStores = () => Promise.all(stores.splice(0).map((store) => store.destroy()));

/** One server for a file's tests. Each test chooses how it answers. */
export function useServer({ database, ...options } = {}) {
  const server = { errors: [] };
  const adapter = {
    model: 'small',
    respond: (turn, context) => server.adapter.respond(turn, context),
    restrictions: (state) => server.adapter.restrictions?.(state) ?? {},
    refusesFile: (file) => server.adapter.refusesFile?.(file),
    command: async (command, state) => server.adapter.command?.(command, state),
  };
  server.answerWith = (script, extra) => (server.adapter = scripted(script, extra));
  /** A reply that the test writes by hand. Each step waits for a request to be open. */
  server.answerByHand = () => {
    const hand = (server.adapter = puppet());
    const whenOpen = (step) => (text) => until(() => hand.open().length).then(() => step(text));
    return { ...hand, say: whenOpen(hand.say), finish: whenOpen(hand.finish), fail: whenOpen(hand.fail) };
  };
  server.answerWith();

  let dataDir, postgres;
  beforeAll(async () => {
    dataDir = await emptyDataDir();
    postgres = database === 'PostgreSQL' ? await startPostgres() : undefined;
    const onError = (error) => server.errors.push(error);
    const limits = { drainSeconds: 1, ...options.limits };
    const config = { agents: AGENTS, adapter, dataDir, databaseUrl: postgres?.url, onError, ...options, limits };
    Object.assign(server, await serve(config, { port: 0 }), { dump: () => dumpDatabase(config) });
  });
  afterEach(async () => {
    await closeStores();
    server.answerWith();
  });
  afterAll(async () => {
    await server.close();
    await Promise.all([postgres?.stop(), rm(dataDir, { recursive: true })]);
  });
  return server;
}

/** Speaks the protocol by hand, as one visitor. */
export function rawClient({ endpoint }, conversation = randomUUID(), headers = {}) {
  const identity = { 'x-roundtable-visitor': randomUUID(), ...headers };
  const url = (action, query) => `${endpoint}/${action}?${new URLSearchParams({ conversation, ...query })}`;
  const post = (action, body) =>
    fetch(url(action), {
      method: 'POST',
      headers: { 'content-type': 'application/json', ...identity },
      body: typeof body === 'string' ? body : JSON.stringify(body),
    });
  const get = (action, query) => fetch(url(action, query), { headers: identity });
  return {
    conversation,
    identity,
    post,
    get,
    upload: (body) =>
      fetch(url('file'), {
        method: 'POST',
        headers: { 'content-type': 'application/octet-stream', ...identity },
        body,
      }),
    change: (change) => post('changes', { changes: [{ id: randomUUID(), ...change }] }),
    messages: async () => (await (await get('messages', { from: 0, to: 1000 })).json()).messages,
  };
}

export function liveText(store) {
  const message = store.$messages.get().findLast(({ status }) => status === 'streaming');
  return (
    message &&
    store
      .liveParts(message.id)
      .get()
      .map(({ text }) => text)
      .join('')
  );
}

export const notice = (store, kind) => store.$notices.get().find((it) => it.kind === kind)?.detail;
