import fc from 'fast-check';
import { Lexer } from 'marked';
import { afterEach, expect, it, vi } from 'vitest';
import { BlockStream } from '../../src/markdown/block-stream.js';
import { safeHref } from '../../src/markdown/safe-url.js';
import { shapesOf, streamShapes } from './support.js';

const textOf = (shape) => (typeof shape === 'string' ? shape : shape.children.map(textOf).join(''));
const depthOf = (shape) => (typeof shape === 'string' ? 0 : 1 + Math.max(0, ...shape.children.map(depthOf)));

afterEach(() => vi.restoreAllMocks());

it('formulas are looked for only in text where one can begin', () => {
  const { exec } = RegExp.prototype;
  const searched = new Set();
  vi.spyOn(RegExp.prototype, 'exec').mockImplementation(function (text) {
    if (this.source.includes('begin')) searched.add(text);
    return exec.call(this, text);
  });
  shapesOf('Some *plain* words and `code`\n\n| a | b |\n|-|-|');
  expect([...searched]).toEqual([]);
  shapesOf('So $x$');
  expect([...searched]).toEqual(['So $x$']);
});

it.each([
  ['paragraphs', '', 'Some words.\n\n'],
  ['a fence', '```js\n', 'let a;\n\n'],
  ['indented code', '', '    let a;\n'],
  ['a list', '', '- item\n'],
  ['a loose list', '', '1. item\n\n   more\n\n'],
  ['a list in a list', '- top\n', '  - item\n'],
  ['a fence in a list', '1. Run\n   ```\n', '   let a;\n'],
  ['a table', '|a|b|\n|-|-|\n', '| one | two |\n'],
  ['a quote', '', '> Some words.\n>\n'],
  ['a quoted paragraph', '', '> Some words.\n'],
  ['a list in a quote', '', '> - item\n'],
  ['a paragraph', '', 'Some **bold** words. '],
  ['a paragraph of lines', '', 'Some words\n'],
  ['a CJK paragraph', '', '明天一早出发'],
  ['definitions', '', '[a]: /b\n'],
])('the text parsed for an update stays short in %s', (_, opening, unit) => {
  const text = opening + unit.repeat(40_000 / unit.length);
  const stream = new BlockStream(() => {});
  for (let at = 0; at < text.length; at += 211)
    expect(stream.append(text.slice(at, at + 211)).raw.length).toBeLessThan(14_000);
});

it.each(['>', '- ', '> 1. ', '*', '**a ', '_a ', '[', '[a](', '![', '`` ` ', '<', '$', '> - a\nb\n', '> > a\nb\n'])(
  'thousands of %j keep the last word, a shallow tree and linear work',
  (unit) => {
    const spies = ['blockTokens', 'inlineTokens'].map((name) => vi.spyOn(Lexer.prototype, name));
    const text = `# Kept\n\n${unit.repeat(5000)}last`;
    const [heading, ...rest] = shapesOf(text);
    expect(heading.tag).toBe('h1');
    expect(textOf(rest.at(-1))).toMatch(/last$/);
    expect(Math.max(...rest.map(depthOf))).toBeLessThan(60);
    const read = spies.flatMap((spy) => spy.mock.calls).reduce((sum, [source]) => sum + source.length, 0);
    expect(read).toBeLessThan(text.length * 50);
  },
);

it('no text throws, finished or not', () => {
  const bit = fc.oneof(
    fc.constantFrom(
      ...'\n|\n\n| |\t|- |[ ] |1. |> |#|```|*|_|~~|`|[|]|(|)|!|<|>|:|&#|;|$|\\|=|constructor|__proto__'.split('|'),
      '|',
      '|-|',
    ),
    fc.string({ unit: 'binary', maxLength: 2 }),
  );
  fc.assert(
    fc.property(fc.array(bit, { maxLength: 300, size: 'max' }), (bits) => {
      expect(shapesOf(bits.join('')).map(textOf).join('')).not.toContain('undefined');
      streamShapes(bits);
    }),
    { seed: 1, numRuns: 100 },
  );
});

it('only web, mail and phone addresses are safe', () => {
  expect(safeHref(' HTTPS://Example.test/a b')).toBe('https://example.test/a%20b');
  expect(safeHref('mailto:a@example.test')).toBe('mailto:a@example.test');
  for (const url of [
    'javascript:1',
    ' Java\nScript:1',
    'data:text/html,a',
    'file:///a',
    'blob:https://a.test/1',
    'http://',
  ]) {
    expect(safeHref(url), url).toBeUndefined();
  }
});
