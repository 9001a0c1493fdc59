import fc from 'fast-check';
import { expect, it } from 'vitest';
import { respond } from './respond.js';
import { bytesOf, replay } from './wire.js';

/**
 * The tests that every recording of every protocol has to pass. `check` judges a whole reply, and `terminal` matches
 * the event that makes a reply complete.
 */
export function conforms({ create, turn, body, status, headers, check, terminal }) {
  const play = (pieces, { staysOpen, ...context } = {}) => {
    const fetch = replay(pieces, { status, headers, staysOpen });
    return respond(create({ endpoint: 'http://localhost/v1', model: 'm', fetch, retries: 0 }), turn, context);
  };

  it('reads whole', async () => check(await play(body)));

  it('reads byte by byte', async () => check(await play(bytesOf(body))));

  it('reads in random pieces', async () => {
    const cuts = fc.uniqueArray(fc.integer({ min: 1, max: body.length - 1 }), { maxLength: 40, size: 'max' });
    const property = fc.asyncProperty(cuts, async (places) => {
      const starts = [0, ...places.toSorted((a, b) => a - b)];
      check(await play(starts.map((start, index) => body.subarray(start, starts[index + 1]))));
    });
    await fc.assert(property, { seed: 5, numRuns: 10 });
  });

  const events = String(body).split(/(?<=\n\n)/);
  if (events.length < 2) return;

  it('fails when cut before its terminal event, and keeps what had arrived', async () => {
    const last = events.findIndex((event) => terminal.test(event));
    for (let count = 0; count <= (last < 0 ? events.length - 1 : last); count++) {
      const cut = await play(events.slice(0, count));
      const midEvent = await play([...events.slice(0, count), events[count].slice(0, -5)]);
      expect(cut.error?.message, `cut after ${count} events`).toMatch(/try again|shorten|clear/i);
      expect(midEvent.error).toBeInstanceOf(Error);
      expect(midEvent.text).toBe(cut.text);
      const failed = await play([...events.slice(0, count), 'data: {"error":"broken"}\n\n']);
      expect(failed.text).toBe(cut.text);
    }
  });

  it('says nothing more once aborted', async () => {
    const { events: all } = await play(events);
    const firstStreamed = all.slice(0, 3).filter((event, index) => index < all.length - 1);
    for (let count = 1; count <= firstStreamed.length; count++) {
      const stop = new AbortController();
      let seen = 0;
      const onEvent = () => ++seen === count && stop.abort();
      const { error } = await play(events, { signal: stop.signal, onEvent, staysOpen: true });
      expect([error?.name, seen]).toEqual(['AbortError', count]);
    }
    const { error } = await play(events, { signal: AbortSignal.abort() });
    expect(error.name).toBe('AbortError');
  });
}
