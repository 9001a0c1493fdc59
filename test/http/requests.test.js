import { inspect } from 'node:util';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { CHAT_PROTOCOLS, wholeReply } from '../adapters/support/protocols.js';
import { respond } from '../adapters/support/respond.js';
import { bytesOf, replay, serve } from '../adapters/support/wire.js';

const { openai } = CHAT_PROTOCOLS;
const HELLO = wholeReply(openai, 'Hello');
const KEY = 'sk-very-secret';
const adapterWith = (options) => openai.create({ endpoint: 'http://localhost/v1', ...options });
const ask = (options, turn, context) => respond(adapterWith(options), turn, context);

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

describe('an endpoint', () => {
  it.each([
    ['http://localhost:1/v1', 'http://localhost:1/v1/chat/completions'],
    [' HTTP://LocalHost:1/v1// \n', 'http://localhost:1/v1/chat/completions'],
    ['http://localhost:1', 'http://localhost:1/v1/chat/completions'],
    ['http://localhost:1/v1/chat/completions/', 'http://localhost:1/v1/chat/completions'],
    ['http://localhost:1/x?api-version=2', 'http://localhost:1/x/chat/completions?api-version=2'],
    ['/llm', 'https://page.test/llm/chat/completions'],
    ['llm/v1', 'https://page.test/app/llm/v1/chat/completions'],
  ])('typed as %j works', async (endpoint, url) => {
    vi.stubGlobal('document', { baseURI: 'https://page.test/app/' });
    const fetch = replay(HELLO);
    await ask({ endpoint, fetch });
    expect(fetch.calls[0].url).toBe(url);
  });

  it.each([
    'localhost:11434/v1',
    'api.example.test/v1',
    '127.0.0.1:8080',
    'box:80',
    'ftp://a.test',
    `http://me:${KEY}@a.test`,
    ' ',
  ])('typed as %j is refused with what to write, before any request', async (endpoint) => {
    vi.stubGlobal('document', { baseURI: 'https://page.test/' });
    const fetch = replay(HELLO);
    const { error } = await ask({ endpoint, fetch });
    expect(error.message).toMatch(endpoint.trim() ? /must start with http:\/\// : /Set "endpoint"/);
    expect(inspect(error)).not.toContain(KEY);
    expect(fetch.calls).toEqual([]);
  });

  it.each(['http//', 'http:/', 'https:', 'https;//', 'htp://', '://', 'http://http://'])(
    'that starts with %j is told so, and the key goes nowhere',
    async (start) => {
      vi.stubGlobal('document', { baseURI: 'https://page.test/' });
      const fetch = replay(HELLO);
      const { error } = await ask({ endpoint: `${start}host.test/v1`, apiKey: KEY, fetch });
      expect(error.message).toContain(`starts with "${start}"`);
      expect(fetch.calls).toEqual([]);
    },
  );
});

describe.each(Object.entries(CHAT_PROTOCOLS))('the key and headers of %s', (_, protocol) => {
  const secrets = { apiKey: ` ${KEY}\n`, headers: async () => ({ 'x-token': 'token-of-mine' }) };

  it("go to an agent's own endpoint only on the same origin", async () => {
    const [own, other] = await Promise.all(
      [0, 1].map(() => serve((_, response) => response.end(wholeReply(protocol, 'Hi')))),
    );
    const adapter = protocol.create({ endpoint: own.origin, ...secrets });
    for (const { origin } of [own, other]) await respond(adapter, { agent: { endpoint: `${origin}/mine` } });
    expect(inspect(own.requests[0].headers)).toContain(KEY);
    expect(own.requests[0].headers['x-token']).toBe('token-of-mine');
    expect(inspect(other.requests[0].headers)).not.toMatch(/secret|token/);
  });

  it('do not follow a redirect, however short the key', async () => {
    const other = await serve((_, response) => response.end());
    const own = await serve((_, response) => response.writeHead(307, { location: other.origin }).end());
    const { error } = await respond(protocol.create({ endpoint: own.origin, retries: 0, apiKey: 'k' }));
    expect(error.message).toContain('redirect');
    expect(other.requests).toEqual([]);
  });

  it('are never quoted in an error', async () => {
    const complaint = `${'x'.repeat(560)} Wrong key ${KEY} or token-of-mine ${'y'.repeat(500)}`;
    for (const options of [
      { fetch: replay(JSON.stringify({ error: { message: complaint } }), { status: 401 }) },
      { fetch: replay(protocol.error(complaint)) },
      { fetch: replay(''), apiKey: `${KEY}\n…` },
    ]) {
      const { error } = await respond(protocol.create({ endpoint: 'http://localhost', ...secrets, ...options }));
      expect(error.message).toMatch(/key/);
      expect(inspect(error)).not.toMatch(/sk-v|token-of/);
    }
  });
});

describe('a refused request', () => {
  it.each([
    [401, '{"error":{"message":"Bad key"}}', 'The server answered 401: Bad key. Check the API key.'],
    [
      400,
      '[{"error":{"message":"Bad field."}}]',
      'The server answered 400: Bad field. Check the endpoint and the model.',
    ],
    [404, '<html>Not here</html>', 'The server answered 404. Check the endpoint and the model.'],
    [
      429,
      '{"error":{"message":"Spent","type":"insufficient_quota"}}',
      'The server answered 429: Spent. Check the billing of the account.',
    ],
    [
      500,
      '{"message":"Over the context length"}',
      'The server answered 500: Over the context length. Shorten the conversation or give the model more context.',
    ],
  ])('with %i says what happened and what to do, and is not repeated', async (status, body, message) => {
    const fetch = replay(body, { status });
    expect((await ask({ fetch })).error.message).toBe(message);
    expect(fetch.calls).toHaveLength(1);
  });

  it.each([408, 429, 500, 529])('with %i is tried three times in all', async (status) => {
    vi.useFakeTimers();
    const fetch = replay('Busy', { status });
    const [{ error }] = await Promise.all([ask({ fetch }), vi.runAllTimersAsync()]);
    expect([error.message, fetch.calls.length]).toEqual([`The server answered ${status}: Busy. Try again.`, 3]);
  });

  it.each([{ 'retry-after': '7' }, { 'retry-after-ms': '7000' }, { 'retry-after': new Date(7000).toUTCString() }])(
    'waits as long as %j asks',
    async (headers) => {
      vi.useFakeTimers({ now: 0 });
      const answers = [replay('', { status: 429, headers }), replay(HELLO)];
      const askedAt = [];
      const fetch = (...request) => answers[askedAt.push(Date.now()) - 1](...request);
      const [{ text }] = await Promise.all([ask({ fetch }), vi.runAllTimersAsync()]);
      expect([text, askedAt]).toEqual(['Hello', [0, 7000]]);
    },
  );

  it('leaves a long wait to the person', async () => {
    const fetch = replay('', { status: 429, headers: { 'retry-after': '600' } });
    expect((await ask({ fetch })).error.message).toBe('The server answered 429. Try again in 600 s.');
  });

  it('can be stopped while it waits', async () => {
    vi.useFakeTimers();
    const stop = new AbortController();
    const fetch = replay('', { status: 503, headers: { 'retry-after': '20' } });
    const result = ask({ fetch }, {}, { signal: stop.signal });
    await vi.advanceTimersByTimeAsync(1000);
    stop.abort();
    expect([(await result).error.name, fetch.calls.length, vi.getTimerCount()]).toEqual(['AbortError', 1, 0]);
  });
});

describe('a connection', () => {
  it('that fails before the first byte is tried again, and then mentions CORS', async () => {
    const { origin, requests } = await serve((_, response) => response.destroy());
    const { error } = await ask({ endpoint: `${origin}/v1?key=${KEY}`, retries: 1 });
    expect(error.message).toContain(`Could not reach ${origin}. `);
    expect(error.message).toContain('CORS');
    expect(requests).toHaveLength(2);
  });

  it.each([
    ['before its headers', () => {}, ''],
    ['in mid-reply', (_, response) => response.write(openai.text('So')), 'So'],
  ])('that goes silent %s times out and is closed', async (_, handle, kept) => {
    const { origin, requests } = await serve(handle);
    const { error, text } = await ask({ endpoint: origin, timeout: 1000 });
    expect([error.message, text]).toEqual([expect.stringContaining('sent nothing for 1 s'), kept]);
    await requests[0].closed;
  });

  it('stays alive on comments', async () => {
    vi.useFakeTimers();
    const pieces = [':\n\n', ':\n\n', ':\n\n', HELLO];
    const start = (controller) =>
      pieces.forEach((piece, index) => setTimeout(() => controller.enqueue(Buffer.from(piece)), index * 100_000));
    const fetch = vi.fn(async () => new Response(new ReadableStream({ start })));
    const result = ask({ fetch });
    await vi.advanceTimersByTimeAsync(299_000);
    expect(fetch.mock.calls[0][1].signal.aborted).toBe(false);
    await vi.advanceTimersByTimeAsync(1000);
    expect([(await result).text, vi.getTimerCount()]).toEqual(['Hello', 0]);
  });

  it('that stays open after the end marker does not hold the turn', async () => {
    expect(await ask({ fetch: replay(HELLO, { staysOpen: true }) })).toMatchObject({ text: 'Hello' });
  });
});

describe('a stream', () => {
  it.each([
    ['CRLF', HELLO.replaceAll('\n', '\r\n')],
    ['CR', HELLO.replace('data: [DONE]\n\n', '').replaceAll('\n', '\r')],
    ['a BOM', `\uFEFF${HELLO}`],
    ['no space after the colon', HELLO.replaceAll('data: ', 'data:')],
    ['data on several lines', HELLO.replace('{"choices":', '{"choices":\ndata: ')],
    ['unknown events', `event: ping\ndata: alive\n\ndata: {"new":1}\n\ndata:\n\n${HELLO}`],
  ])('with %s reads like a plain one', async (_, body) => {
    const { text, error } = await ask({ fetch: replay(bytesOf(body)) });
    expect([text, error]).toEqual(['Hello', undefined]);
  });

  it.each(['<!doctype html><p>Welcome', 'data: {"choi\n\n', '{"status":"ok"}'])(
    'of %j is an error that points to the endpoint',
    async (body) => {
      expect((await ask({ fetch: replay(body) })).error.message).toMatch(/Check the endpoint/);
    },
  );

  it.each([
    ['line', `${openai.text('So')}data: `, 'x'.repeat(2 ** 16), /16 MB in one event/],
    ['event', openai.text('So'), `data: ${'x'.repeat(2 ** 16)}\n`, /16 MB in one event/],
    ['response', openai.text('So'), `: ${'x'.repeat(2 ** 16)}\n\n`, /128 MB in one response/],
  ])('with an endless %s is refused at a stated size', async (_, opening, repeated, reason) => {
    const { error, text } = await ask({ fetch: replay([opening, ...Array(4000).fill(repeated)], { staysOpen: true }) });
    expect([error.message, text]).toEqual([expect.stringMatching(reason), 'So']);
  });
});

describe('the rate limit', () => {
  it.each([
    [undefined, 100, 102],
    [{ burst: 3, perSecond: 10 }, 3, 13],
    [false, 150, 150],
  ])('%j lets %i requests through at once and %i within a second', async (rateLimit, atOnce, inASecond) => {
    vi.useFakeTimers();
    const fetch = replay(HELLO);
    const adapter = adapterWith({ fetch, rateLimit });
    const results = Promise.all(Array.from({ length: 150 }, () => respond(adapter)));
    await vi.advanceTimersByTimeAsync(1);
    expect(fetch.calls).toHaveLength(atOnce);
    await vi.advanceTimersByTimeAsync(1040);
    expect(fetch.calls).toHaveLength(inASecond);
    await vi.runAllTimersAsync();
    expect((await results).filter(({ text }) => text !== 'Hello')).toEqual([]);
  });
});
