import { expect } from 'chai';
import fc from 'fast-check';
import { create, loadLibraries } from './browser-support.js';

const word = fc.constantFrom(
  ...'plain words here. **bold** *em* `code` ~~del~~ [ref] [a][late] [l](/u) $x$ [^n] &amp; 中文。 * _ [ \\ | 😀 www.a.test'.split(
    ' ',
  ),
);
const line = fc.array(word, { minLength: 1, maxLength: 8 }).map((words) => words.join(' '));
const lines = fc.array(line, { minLength: 1, maxLength: 30, size: 'max' });
const prefixed = (first, rest) => (text) => first + text.replaceAll('\n', `\n${rest}`);

const leaf = fc.oneof(
  line,
  line.map((text) => `## ${text}`),
  line.map((text) => `${text}\n===`),
  line.map((text) => `${text} `.repeat(150)),
  lines.map((all) => all.join('\n')),
  lines.map((all) => `\`\`\`js\n${all.join('\n')}\n\n\`\`\``),
  lines.map((all) => all.map((text) => `    ${text}`).join('\n')),
  lines.map((all) => all.map((text, index) => `${index + 3}. ${text}`).join('\n')),
  lines.map((all) => `| a | b |\n|---|:-:|\n${all.map((text) => `| ${text} | c |`).join('\n')}`),
  fc.constantFrom(
    '---',
    '[ref]: /one',
    '[ref]: /two',
    '[late]:\n/three\n"Title"',
    '$$\nx\n$$',
    'So\n$$a\n=\n- b$$',
    '[^n]: A\nnote',
    '```\n\ta\n```',
    '```',
    '-',
    '<div>',
  ),
);
const joined = (block) =>
  fc
    .array(fc.tuple(block, fc.constantFrom('\n', '\n\n', '\n\n')), { minLength: 1, maxLength: 4 })
    .map((all) => all.flat().slice(0, -1).join(''));
const nested = (block) =>
  fc.oneof(
    block,
    ...[prefixed('> ', '> '), prefixed('- ', '  '), prefixed('- [x] ', '  ')].map((wrap) => joined(block).map(wrap)),
  );
const documents = fc
  .tuple(joined(nested(nested(leaf))), fc.constantFrom('\n', '\n', '\r\n'))
  .map(([text, end]) => text.slice(0, 9000).replaceAll('\n', end));

const noise = fc
  .array(
    fc.constantFrom(...'\n,\n,\n\n, ,  ,\t,- ,1. ,> ,#,```,*,**,_,`,[,],(,),[a]: b,|,|-|,=,$$,\\,a,word'.split(',')),
    { maxLength: 900, size: 'max' },
  )
  .map((all) => all.join(''));
const cuts = fc.array(fc.integer({ min: 1, max: 90 }), { minLength: 3, maxLength: 20 });

function whole(text, done) {
  const { body, view } = create();
  view.update(text, done);
  return body;
}

function expectSame(actual, expected) {
  if (!actual.isEqualNode(expected)) expect.fail(difference(actual.innerHTML, expected.innerHTML));
}

function difference(actual, expected) {
  const at = Math.max(0, [...actual].findIndex((character, index) => character !== expected[index]) - 60);
  return `${actual.slice(at, at + 200)}\nis not\n${expected.slice(at, at + 200)}`;
}

function holdsFor(texts, numRuns, examples = []) {
  const property = fc.property(texts, cuts, (text, steps) => {
    const { body, view } = create();
    for (let end = 0, turn = 0; end < text.length; end += steps[turn++ % steps.length])
      view.update(text.slice(0, end), false);
    // The end of a reply is parsed afresh, which would hide a fault in the stream. So compare before it as well.
    view.update(text, false);
    expectSame(body, whole(text, false));
    view.update(text, true);
    expectSame(body, whole(text, true));
  });
  fc.assert(property, { seed: 1, numRuns, examples, endOnFailure: true, includeErrorInReport: true });
}

describe('any way of cutting a text gives the same DOM as the whole text', () => {
  before(loadLibraries);

  // Random markers make many a formula that cannot be drawn.
  const { warn } = console;
  before(() => (console.warn = (text, ...rest) => text.startsWith('The formula') || warn(text, ...rest)));
  after(() => (console.warn = warn));
  // In batches, because WebKit needs seconds for all of them.
  const BATCH = 3;
  const samples = fc.sample(fc.tuple(documents, cuts), { seed: 1, numRuns: 60 });
  for (let start = 0; start < samples.length; start += BATCH) {
    it(`for nested documents with link definitions (${start + 1} to ${start + BATCH})`, () =>
      holdsFor(documents, BATCH, samples.slice(start, start + BATCH)));
  }
  it('for a list whose only blank line is far behind', () =>
    holdsFor(fc.constant(`- a\n  # b\n\n${'  # heading\n'.repeat(99)}`), 3));
  it('at every step of prose that arrives a few letters at a time', () => {
    const pieces = 'word,a, , , , ,. ,.,\n,\n\n,1,www,é,*,**,_,`,[,],(,),!,",|,$,@,&,- ,```,[a]: '.split(',');
    const prose = fc.array(fc.oneof(fc.constantFrom(...pieces), fc.constantFrom(' so', 'me')), { minLength: 30 });
    const property = fc.property(prose, (tokens) => {
      const { body, view } = create();
      let text = '';
      for (const token of tokens) {
        view.update((text += token), false);
        expectSame(body, whole(text, false));
      }
    });
    fc.assert(property, { seed: 1, numRuns: 150, endOnFailure: true, includeErrorInReport: true });
  });
  it('at every step of a text that is shown as finished each time, as in a preview', () => {
    const text = 'a | b\n--- | ---:\n1 | 2\n\n- a\n- b\n\n- c\n\n```jsx\nlet a;\n```\nTitle\n===';
    const { body, view } = create();
    for (let end = 1; end <= text.length; end++) {
      view.update(text.slice(0, end), true);
      expectSame(body, whole(text.slice(0, end), true));
    }
  });
  it('for a redraw after words were added', () => {
    const { body, view } = create();
    view.update('See [1] and some', false);
    view.update('See [1] and some more', false);
    view.cite([{ title: 'A source' }]);
    expect(body.textContent).to.match(/and some more$/);
  });
  it('for random markers', () => holdsFor(noise, 150));
});
