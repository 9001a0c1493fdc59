import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import * as whole from 'eventsource-parser';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { trimLibraries } from '../../../scripts/trim-libraries.js';

const file = fileURLToPath(new URL('../../../node_modules/eventsource-parser/dist/index.js', import.meta.url));
const { code } = trimLibraries().transform(
  readFileSync(file, 'utf8'),
  '/node_modules/eventsource-parser/dist/index.js',
);
const trimmed = await import(`data:text/javascript;base64,${Buffer.from(code).toString('base64')}`);

const SCRAPS = ['data:', 'data: ', 'data', 'event: ', 'id: 1', 'retry: x', ':', 'a', ' ', '\n', '\n\n', '\r', '\r\n'];

function read({ createParser }, chunks, maxBufferSize) {
  const events = [];
  const { feed } = createParser({
    maxBufferSize,
    onEvent: ({ event, data }) => events.push({ event, data }),
    onError({ type }) {
      if (type === 'max-buffer-size-exceeded') throw new RangeError(type);
    },
  });
  chunks.forEach(feed);
  return events;
}

it('the trimmed event parser of the script-tag builds reads a stream just as the whole one does', () => {
  const chunk = fc.array(fc.constantFrom(...SCRAPS)).map((scraps) => scraps.join(''));
  const streams = fc.sample(fc.array(chunk), { seed: 1, numRuns: 2000 });
  expect(streams.flatMap((chunks) => read(whole, chunks, 1000)).length).toBeGreaterThan(500);
  for (const chunks of streams) expect(read(trimmed, chunks, 1000)).toEqual(read(whole, chunks, 1000));
});

it.each(['xxxx', 'data: x\n'])('the trimmed event parser stops at its limit when %j never ends', (chunk) => {
  expect(() => read(trimmed, Array(50).fill(chunk), 40)).toThrow(RangeError);
});

it('the build fails when a library no longer has what is cut from it', () => {
  expect(() => trimLibraries().transform('', '/node_modules/lit-html/lit-html.js')).toThrow(/no longer contains/);
});
