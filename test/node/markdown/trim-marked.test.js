import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { tests } from 'commonmark-spec';
import fc from 'fast-check';
import { expect, it, vi } from 'vitest';
import { trimMarked } from '../../../scripts/trim-marked.js';
import * as whole from './support.js';

const SCRAPS = [
  ...['\n', '\n\n', '\n  ', '\n    ', '\t', ' ', 'a', 'b c', '\n- ', '\n1. ', '\n> ', '\n# ', '\n---', '\n```'],
  ...['\n- [x] ', '\n- [ ] ', '\n|a|b|\n|:-|-:|\n', '|', '*', '**', '_', '~~', '`', '\\', '$', '\\(x\\)', '&#35;'],
  ...['[', ']', '](/u "t")', '![', '[r]', '\n\n[r]: /r\n', '<', '>', '<div>', 'www.c.test', 'd@e.test', '<a:b/c>'],
];

vi.stubGlobal('document', { baseURI: 'https://example.test/' });

it('the trimmed marked of the script-tag builds reads Markdown just as the whole one does', async () => {
  const file = fileURLToPath(new URL('../../../node_modules/marked/lib/marked.esm.js', import.meta.url));
  const { code } = trimMarked().transform(readFileSync(file, 'utf8'), '/marked/lib/marked.esm.js');
  const marked = await import(`data:text/javascript;base64,${Buffer.from(code).toString('base64')}`);
  const load = vi.fn(() => marked);
  vi.resetModules();
  vi.doMock('marked', load);
  const trimmed = await import('./support.js');
  expect(load).toHaveBeenCalled();

  const mixtures = fc.sample(fc.array(fc.constantFrom(...SCRAPS), { minLength: 8, maxLength: 30 }), {
    seed: 1,
    numRuns: 500,
  });
  const read = ({ shapesOf, streamShapes }, text) =>
    JSON.stringify([shapesOf(text), streamShapes(text.match(/.{1,16}/gs))]);
  for (const text of [...tests.map(({ markdown }) => markdown), ...mixtures.map((scraps) => scraps.join(''))]) {
    expect(read(trimmed, text), text).toBe(read(whole, text));
  }
}, 60_000);
