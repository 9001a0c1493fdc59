import { inspect } from 'node:util';
import { describe, expect, it, vi } from 'vitest';
import { CHAT_PROTOCOLS, wholeReply } from '../adapters/support/protocols.js';
import { respond } from '../adapters/support/respond.js';
import { replay } from '../adapters/support/wire.js';

vi.mock('../../src/http/explain.js', () => Promise.reject(new Error('Offline')));
vi.mock('../../src/adapters/shared/think-tags.js', () => Promise.reject(new Error('Offline')));

const { openai } = CHAT_PROTOCOLS;
const KEY = 'sk-very-secret';
const ask = (fetch) => respond(openai.create({ endpoint: 'http://localhost/v1', apiKey: KEY, retries: 0, fetch }));

describe('when no more code can be loaded', () => {
  it.each([
    [/^Could not reach http:\/\/localhost\./, () => Promise.reject(new TypeError('Failed to fetch'))],
    [/^The connection closed before/, replay(openai.text('So'))],
    [/^The server answered 401\./, replay(`Wrong key ${KEY}`, { status: 401 })],
    [/^The server reported an error\./, replay(openai.error(`Wrong key ${KEY}`))],
  ])('a failure still says %s and quotes no key', async (message, fetch) => {
    const { error } = await ask(fetch);
    expect(error.message).toMatch(message);
    expect(inspect(error)).not.toContain(KEY);
  });

  it('a reply with reasoning tags arrives whole, as text', async () => {
    const text = '<think>Hm</think>Yes.';
    expect(await ask(replay(wholeReply(openai, text)))).toMatchObject({ text });
  });
});
