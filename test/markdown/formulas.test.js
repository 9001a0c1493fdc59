import { describe, expect, it } from 'vitest';
import { outlineOf, streamOutlines } from './support.js';

const formulasIn = (outline) =>
  [...outline.matchAll(/<code(?: display)?>(.*?)<\/code>/gs)].map(([, tex]) => tex.replace(/\s+/g, ' '));

// Temml is not loaded here, so a formula is drawn as its TeX.
describe('a displayed formula stays whole', () => {
  const tex = 'a^2\n=\nb\n- c\n+ d\n1. e';
  const indented = (text, margin) => text.replaceAll('\n', `\n${margin}`);
  it.each([
    ['under its sentence', `It follows that\n$$\n${tex}\n$$\nas claimed.`],
    ['in brackets', `It follows that\n\\[\n${tex}\n\\]\nas claimed.`],
    ['when it starts and ends on the lines of its marks', `So\n$$${tex}$$\nas claimed.`],
    ['when it starts in its sentence', `So $$ ${tex} $$ as claimed.`],
    ['with blank lines', `$$\n\n${tex.replace('=', '\n=\n')}\n\n$$\n\nas claimed.`],
    ['in a list', `1. ${indented(`So\n$$\n${tex}\n$$\nas claimed.`, '   ')}`],
    ['under a list item, not indented', `1. So\n$$\n${tex}\n$$\nas claimed.`],
    ['in a quote', `> ${indented(`So\n$$\n${tex}\n$$\nas claimed.`, '> ')}`],
  ])('%s', (_, text) => {
    const finished = outlineOf(text);
    expect(formulasIn(finished)).toEqual([tex.replaceAll('\n', ' ')]);
    expect(finished).toMatch(/<\/code>(?:<\/p><p>| )?as claimed/);
    const outlines = streamOutlines(text);
    for (const outline of outlines) expect(outline).not.toMatch(/<h\d|<ul|<li>.*<li>/s);
    expect(outlines.at(-1)).toBe(finished);
  });

  it('as an environment without marks, with dollars inside, and with hundreds of subscripts', () => {
    const environment = '\\begin{align*}\na &= b\n- c \\\\[2pt]\n\\end{align*}';
    expect(outlineOf(environment)).toBe(`<p><code display>${environment}</code></p>`);
    for (const tex of ['a = \\text{if $b$ is \\$5}', 'x_1 * '.repeat(900).trim()]) {
      expect(formulasIn(outlineOf(`$$\n${tex}\n$$`))).toEqual([tex]);
    }
  });

  it('with the full stop after it', () => {
    expect(outlineOf('So $$a$$.\nNext')).toBe('<p>So <code display>a\\,.</code>Next</p>');
  });

  it('and one that is never closed leaves the blocks after it alone', () => {
    expect(outlineOf('$$\nx = 1\n\nThat was all there is.\n\n- one')).toContain('<ul><li>one</li></ul>');
    expect(outlineOf('$$\nx = 1\n- one')).toContain('<ul><li>one</li></ul>');
  });
});

it.each([
  ['the $n$th and $(k+1)$st', ['n', '(k+1)']],
  ['$a^*$ and $b^*$', ['a^*', 'b^*']],
  ['so $ x + y $ and $ n $ and $ \\frac{a}{b} $', ['x + y', 'n', '\\frac{a}{b}']],
  ['5 $\\mu$m of H$_2$O at 20$^\\circ$C, $\\sim$5', ['\\mu', '_2', '^\\circ', '\\sim']],
  ['*see $a*b$ too* and **$x_1$**', ['a*b', 'x_1']],
  ['costs $5, so $2x + 1$ and $c = \\$5$', ['2x + 1', 'c = \\$5']],
  ['设$x$为正，$y_1$为负', ['x', 'y_1']],
  ['\\( \\{x_k\\} \\) and $[0, 1)$ and $3.14$ and $-1$', ['\\{x_k\\}', '[0, 1)', '3.14', '-1']],
  ['in step 2 $|x|$ grows', ['|x|']],
])('finds the formulas in %s', (text, formulas) => {
  expect(formulasIn(outlineOf(text))).toEqual(formulas);
  expect(streamOutlines(`${text} end`).at(-1)).toBe(outlineOf(`${text} end`));
});

it.each([
  '$5 and $10',
  '$5-$10, $5/$6, $5k–$9k and $1,000+$50',
  '$ 5 + $ 6 = $ 11',
  '5 $ + 6 $ = 11 $',
  '5$/6$',
  'R$ 5 ou R$ 6',
  '原价$5，现价$4，或5$，4$',
  '$5 for 2^3 or $6',
  '$MY_HOME/$MY_USER and $a$b and ${A}${B}',
  '$ npm install $ npm test',
  'from $ to $$ to $$$',
  'Luigi ($$) and Mario ($$)',
  '- Luigi: $$\n- Mario: $$\n- Peach: $$$',
  '- $$ Luigi\n- $$ Mario',
  '| a | $$ | $$ | $5 | 6$ |\n|-|-|-|-|-|\n| b | $$ | $ | $ | $5 |',
])('%j stays text', (text) => {
  const outline = outlineOf(text);
  expect(outline).not.toContain('<code');
  expect(outline.split('$').length).toBe(text.split('$').length);
});

it('code keeps its dollars and its lines', () => {
  const code = 'do $$\n  a = 1\n$$;\n';
  expect(outlineOf(`- x\n  \`\`\`\n${code.replace(/^(?=.)/gm, '  ')}  \`\`\``)).toContain(`<code>${code}</code>`);
  expect(outlineOf(code.replace(/^(?=.)/gm, '    '))).toContain(`<code>${code}</code>`);
  expect(outlineOf('`$a$` and `$$` or `$$`')).toBe('<p><code>$a$</code> and <code>$$</code> or <code>$$</code></p>');
});
