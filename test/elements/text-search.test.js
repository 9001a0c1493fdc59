import { expect, it } from 'vitest';
import { Query, shownTextOf } from '../../src/elements/text-search/index.js';

const count = (typed, text, role = 'agent') => new Query(typed).countIn(shownTextOf({ role, text }));

it.each([
  ['cafe', 'Un Café, deux cafe\u0301s', 2],
  ['CAFÉ', 'cafe', 1],
  ['R&D', 'R\\&D, R&amp;D, R&#38;D and R&#x26;D', 4],
  ["it's strasse", 'It’s\n Straße', 1],
  ['very good news', '**very** _good_ [news](https://example.org "Title")', 1],
  ['unbelievable', 'un**believ**able', 1],
  ['example', '[news](https://example.org)', 0],
  ["it's", 'it&apos;s', 1],
  ['&amp;', '`&amp;` &amp;\n```html\n&amp;\n```\n&amp;', 2],
  ['a[0](x)', '```js\na[0](x)', 1],
  ['snake_case', 'snake\\_case, snakecase', 1],
  ['2 * (3', '2 * (3 + 1)', 1],
  ['か', 'が', 0],
  ['ｶﾞｽ', 'ガス', 1],
  ['مرحبا', 'مَرْحَبًا', 1],
  ['*_~`', 'a *_~` b', 1],
  ['  ', 'a  b', 0],
])('"%s" in %j is found %i times', (typed, text, times) => {
  expect(count(typed, text)).toBe(times);
});

it('a person’s message is searched as it was typed, and a deleted one not at all', () => {
  expect(count('&amp; [a](b)', '&amp; [a](b)', 'user')).toBe(1);
  expect(shownTextOf({ role: 'user', text: 'Secret', deleted: true })).toBe('');
});

it('each match is placed in the text as it is written', () => {
  const text = '😀 Straße, ﬁne cafe\u0301 and CAFÉ';
  const found = (typed) => new Query(typed).placesIn(text).map((place) => text.slice(...place));
  expect(['cafe', 'strasse, fine'].map(found)).toEqual([['cafe\u0301', 'CAFÉ'], ['Straße, ﬁne']]);
});
