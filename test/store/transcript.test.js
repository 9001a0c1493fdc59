import fc from 'fast-check';
import { marked } from 'marked';
import { expect, it } from 'vitest';
import { harmless } from '../../src/store/import-export/harmless-markdown.js';

const exported = (text) => harmless(text).join('\n');

it.each([
  '\\( \\{x_k\\} \\) and $a<b$ and $[0, 1]$',
  'So\n$$\n\\begin{bmatrix} a \\\\ b \\end{bmatrix} < \\sqrt[3]{x}\n$$',
  '\\[\n\\left[ x_{i<j} \\right]\n\\]',
  '- [x] done\n- [ ] open',
  'See [1] and a[0], \\*not bold\\*, C:\\temp\\[a]',
  '使用`List<T>`和(`a | b`), ``a ` <b>``',
  '| a |\n|---|\n| `b \\| <c>` |',
  '```make\nall:\n\tcc <a> [b](c) \\[\n```',
])('a transcript keeps %j as it was written', (text) => expect(exported(text)).toBe(text));

it.each([
  ['$<img src=x> E[X](t)$', '$< img src=x> E[X] (t)$'],
  ['![a](b) <i>\n\n[c]: d', '![a] (b) &lt;i>\n\n[c]\\: d'],
  ['| `a|<b>` |\n|---|', '| `a\\|<b>` |\n|---|'],
  ['Run\n\n    a <b>\n\n    c', 'Run\n\n```\na <b>\n\nc\n```'],
  ['- ```sh\n  a <b>\n  ```\nEnd', '-\n```sh\na <b>\n```\nEnd'],
  ['> ```\n> a <b>\n>\n> ```\nEnd', '```\na <b>\n\n```\nEnd'],
])('a transcript changes %j no more than it must', (text, expected) => expect(exported(text)).toBe(expected));

it('no formula, code or bracket lets HTML, an image or a script link into a transcript', () => {
  const unit = fc.constantFrom(
    ...'<img src=x>,<img,<div,>,<javascript:a>,!,[,],[a],(javascript:b),: javascript:b,$,$$,\\(,\\),\\[,\\],\\,`,``,```,~~~'.split(
      ',',
    ),
    ...'|,|-|,|-|-|,- ,> ,\n,\n,\n\n, ,    ,\t,*,a,http://a.b/,www.a.b'.split(','),
  );
  const property = fc.property(fc.string({ unit, maxLength: 24, size: 'max' }), (text) => {
    const html = marked.parse(exported(`${text}\n\n[a] ![a]`).replace(/^/gm, '> '));
    expect(html).not.toMatch(/<img|<div|href="javascript/);
  });
  fc.assert(property, { seed: 1, numRuns: 3000 });
});
