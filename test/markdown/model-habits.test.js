import { describe, expect, it } from 'vitest';
import { outlineOf, streamOutlines } from './support.js';

/** The finished outline, which a stream of the same text must also come to. */
function drawn(text, step = 1) {
  const whole = `${text}\n\nEnd`;
  expect(streamOutlines(whole, step).at(-1)).toBe(outlineOf(whole));
  return outlineOf(text);
}

describe('a bar in a table', () => {
  const cellsOf = (text) => [...drawn(text).matchAll(/<t[dh]>(.*?)<\/t[dh]>/g)].map(([, cell]) => cell);
  it.each([
    ['| One | $P(ill|test)$ | triage |', ['One', '<code>P(ill|test)</code>', 'triage']],
    ['| `a || b` | \\(|x|\\) | $|y|$ |', ['<code>a || b</code>', '<code>|x|</code>', '<code>|y|</code>']],
    ['`a|b` | `c \\| d` | $P(a\\|b)$', ['<code>a|b</code>', '<code>c | d</code>', '<code>P(a|b)</code>']],
    ['| a | $\\|x\\|$ | c |', ['a', '<code>‖x‖</code>', 'c']],
    ['| ` | tick | ` |', ['`', 'tick', '`']],
    ['|$5|6$|c|', ['$5', '6$', 'c']],
    ['| a | b | yes | no |', ['a', 'b', 'yes | no']],
  ])('loses nothing of %s', (row, cells) => {
    expect(cellsOf(`|x|y|z|\n|-|-|-|\n${row}`).slice(3)).toEqual(cells);
  });

  it('may stand in code in the head', () => {
    expect(cellsOf('See:\n| `a|b` | c |\n|-|-|\n| d | e |')).toEqual(['<code>a|b</code>', 'c', 'd', 'e']);
  });
});

describe('footnotes', () => {
  const note = (label, content) => `<div footnote><span>${label}.</span><div>${content}</div></div>`;

  it('are drawn, with markers that are no links', () => {
    expect(drawn('Up[^1][^Src].\n[^1]: Eurostat\n[^src]: *Two*\nlines\n\n    More')).toBe(
      '<p>Up<sup><button>1</button></sup><sup><button>Src</button></sup>.</p>' +
        note('1', '<p>Eurostat</p>') +
        note('src', '<p><em>Two</em>\nlines</p><p>More</p>'),
    );
  });

  it('show an address, also when no marker leads to them', () => {
    expect(drawn('[^1]: https://a.test/b')).toBe(note('1', '<p><a https://a.test/b>https://a.test/b</a></p>'));
  });

  it('never show their brackets on the way', () => {
    for (const outline of streamOutlines('Up[^1].\n\n[^1]: One\n[^2]: Two')) expect(outline).not.toMatch(/[[^\]]/);
  });

  it('leave a pattern alone', () => expect(drawn('Use [^a-z] here')).toBe('<p>Use [^a-z] here</p>'));
});

it('a line like a definition is hidden only if it holds an address or a path', () => {
  for (const text of ['[Answer]: Yes', '[1]: Smith (2020)', '[Status]: N/A', '[Pi]: 3.14', '[Ann]: Hello "there"']) {
    expect(drawn(text)).toBe(`<p>${text}</p>`);
  }
  for (const target of ['https://a.test', '/a', './a', '#a', 'docs/a.md', 'www.a.test', 'mailto:a@b', '<a b>']) {
    expect(drawn(`[a]: ${target}`)).toBe('');
  }
});

it.each([
  ['', 'https://example.org/prices', '，请先阅读'],
  ['（', 'https://example.org/a', '）。'],
  ['见', 'https://example.org/a', '了解详情'],
  ['「', 'https://example.org/?q=東京', '」を'],
  ['', 'https://example.org', '에서'],
  ['', 'https://zh.wikipedia.org/wiki/2008年', '。'],
  ['“', 'https://example.org/a', '.”'],
  ['', 'https://example.org/a', '—and'],
  ['', 'https://example.org/a', '، ثم'],
  ['[', 'https://example.org/a', ']'],
  ['', 'https://example.org/a_(b)?c[0]=$d$', ', or'],
])('a bare address ends in time in %s%s%s', (before, address, after) => {
  expect(drawn(before + address + after)).toBe(`<p>${before}<a ${new URL(address).href}>${address}</a>${after}</p>`);
});

describe('a long paragraph', () => {
  const flat = (text) => drawn(text, 499).replace(/<\/?span>/g, '');
  const words = (count) => 'Some words here. '.repeat(count);

  it.each([
    ['**', '**', '<strong>', '</strong>'],
    ['_', '_', '<em>', '</em>'],
    ['~~', '~~', '<del>', '</del>'],
    ['`', '`', '<code>', '</code>'],
  ])('lets %s span any place in it', (opener, closer, start, end) => {
    for (const [before, inside] of [
      [170, 20],
      [0, 600],
    ]) {
      const around = (left, right) => `${words(before)}${left}${words(inside)}end${right} ${words(9)}end`;
      expect(flat(around(opener, closer))).toBe(`<p>${around(start, end)}</p>`);
    }
  });

  it.each(['', 'A stray ( and *star. '])('keeps all of its markup, however dense, after %j', (start) => {
    const outline = flat(`${start}${'**a b** `c d` [e f](https://g.test/) $h + i$, '.repeat(300)}end`);
    const unit = '<strong>a b</strong> <code>c d</code> <a https://g.test/>e f</a> <code>h + i</code>, ';
    expect(outline).toBe(`<p>${start}${unit.repeat(300)}end</p>`);
  });
});

describe('fenced code keeps its tabs', () => {
  const code = 'all:\n\tcc a.c\n\t\tb\t# c\n  \td\n';
  it.each([
    ['in a list', '- Run\n', '  '],
    ['in a numbered list', '1. Run\n\n', '   '],
    ['in a nested list', '1. Do\n   - Run\n', '     '],
    ['in a list that is indented with tabs', '- Do\n\t- Run\n', '\t\t'],
    ['in a list in a quote', '> - Run\n', '>   '],
    ['in a quote', '', '> '],
  ])('%s', (_, opening, margin) => {
    const text = opening + `\`\`\`\n${code.repeat(20)}\`\`\``.replace(/^/gm, margin);
    expect(drawn(text, 7)).toContain(`<code>${code.repeat(20)}</code>`);
  });

  it('when the tab is all that indents a line of a list', () => {
    expect(drawn('1. ```\n   all:\n\tcc\n   ```')).toContain('<code>all:\n\tcc\n</code>');
  });
});
