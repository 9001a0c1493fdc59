import { afterEach, expect, it, vi } from 'vitest';
import { fill, languageFileFor, registerStrings, translatorFor } from '../../src/language/index.js';
import { createTranslator } from '../../src/language/translator.js';

await Promise.all(['ar', 'de', 'ja'].map((lang) => languageFileFor(lang).require()));

const BUSY = [
  'The server answered 429. Try again in 20 s.',
  { code: 'too-busy', values: { status: 429, seconds: 20 } },
];
const inGerman = (own) =>
  createTranslator(new Intl.Locale('de'), { 'too-busy': 'Antwort {status}. Warte {seconds} s.' }, own);

afterEach(() => vi.restoreAllMocks());

it.each(['de', 'DE', ' de-AT ', 'de_CH', 'de-DE-1996'])('lang="%s" is German', (lang) => {
  expect(translatorFor(lang)('Skip {name}', 'Ada')).toBe('Ada überspringen');
});

it.each(['fr', 'constructor', 'not a language', '{{lang}}', ''])('lang="%s" falls back to English', (lang) => {
  expect(translatorFor(lang)('Skip {name}', 'Ada')).toBe('Skip Ada');
});

it('numbers follow the locale, also where the words stay English', () => {
  expect(translatorFor('de')('{count} tokens', 1234567)).toBe('1.234.567 Tokens');
  expect(translatorFor('hi-IN')('{count} tokens', 1234567)).toBe('12,34,567 tokens');
  expect(translatorFor('ar-EG')('Round {round}', 12)).toBe('الجولة ١٢');
});

it('a translation may reorder its placeholders, and has its own comma', () => {
  const t = translatorFor('ja');
  expect(t('{name} is now {place} of {count}', 'Ada', 2, 5)).toBe('Adaは5人中2番目になりました');
  expect(t('Next: {names}', ['Ada', 'Bo'])).toBe('次：Ada、Bo');
});

it('Arabic has a form for each of its plural categories', () => {
  const t = translatorFor('ar-u-nu-latn');
  const forms = [2, 3, 11, 100].map((count) => t('{count} turns', count));
  expect(forms).toEqual(['دوران', '3 أدوار', '11 دورًا', '100 دور']);
});

it('a name of the other direction is isolated from the words around it', () => {
  expect(fill('Next: {names}', ['سارة', 'Bo', 'דן'])).toBe('Next: \u2068سارة\u2069, Bo, \u2068דן\u2069');
  expect(translatorFor('ar')('Skip {name}', 'C++')).toBe('تخطّي \u2068C++\u2069');
});

it('values and unknown texts stay as they are, whatever they hold', () => {
  for (const t of [fill, translatorFor('de')]) {
    expect(t('{agent} wants to use {tool}.', '{tool} $&', 'Send')).toMatch(/^\{tool\} \$& .* Send\b/);
    for (const text of ['toString', '__proto__', 'Expected {id}. Got $1.', '', undefined]) expect(t(text)).toBe(text);
  }
});

it('the page’s strings come before the shipped ones, and can bring another language', () => {
  const german = translatorFor('de', { Send: 'Los' });
  expect([german('Send'), german('Stop')]).toEqual(['Los', 'Stopp']);
  const polish = translatorFor('pl', { '{count} turns': { few: '{count} tury', other: '{count} tur' } });
  expect([22, 25].map((count) => polish('{count} turns', count))).toEqual(['22 tury', '25 tur']);
});

it('equal strings give the same translator', () => {
  expect(translatorFor('en', { Send: 'Go' })).toBe(translatorFor('en', { Send: 'Go' }));
});

it('a replacement that cannot be used is named, and the others apply', () => {
  const logged = vi.spyOn(console, 'error').mockImplementation(() => {});
  const t = translatorFor('de', { Send: 7, 'Skip {name}': 'Ohne {agent}', Stop: 'Halt' });
  expect([t('Send'), t('Skip {name}', 'Ada'), t('Stop')]).toEqual(['Senden', 'Ada überspringen', 'Halt']);
  translatorFor('de', '{"Send":"Los"}');
  expect(logged.mock.calls.flat()).toEqual([
    expect.stringMatching(/"Send".*must be a string/),
    expect.stringMatching(/"Skip {name}".*has no {agent}/),
    expect.stringMatching(/"strings" must be an object/),
  ]);
});

it('words that stay English keep their order and punctuation in a right-to-left language', () => {
  expect(
    translatorFor('ar', { 'Try again.': 'حاول مجددًا.' }).failure('Too fast (see docs). Slow down! Try again.'),
  ).toBe('\u2068Too fast (see docs). Slow down!\u2069 حاول مجددًا.');
  const hebrew = translatorFor('he', { Send: 'שליחה' });
  expect([hebrew('Send'), hebrew('+ Add'), hebrew('Skip {name}', 'Bo')]).toEqual([
    'שליחה',
    '\u2068+ Add\u2069',
    '\u2068Skip \u2068Bo\u2069\u2069',
  ]);
});

it('a problem is translated by its code, whatever its English says', () => {
  expect(inGerman().failure('Reworded since.', BUSY[1])).toBe('Antwort 429. Warte 20 s.');
});

it('an error without a code, or with an unknown one, is shown as it is', () => {
  for (const problem of [undefined, { code: 'from-the-future' }, { code: 'constructor' }]) {
    expect(translatorFor('de').failure('Send', problem)).toBe('Send');
    expect(inGerman().failure(BUSY[0], problem)).toBe(BUSY[0]);
  }
  expect(inGerman().failure(undefined)).toBe(undefined);
});

it('the page’s strings may name a code, with values and plural forms', () => {
  const t = translatorFor('pl', { 'too-many': { few: '{count} pliki ({name})', other: '{count} plików' } });
  const shown = [22, 25].map((count) => t.failure('Too many.', { code: 'too-many', values: { count, name: '$&' } }));
  expect(shown).toEqual(['22 pliki ($&)', '25 plików']);
  expect(inGerman({ 'too-busy': 'Später.', 'Try again in {seconds} s.': 'Gleich.' }).failure(...BUSY)).toBe('Später.');
});

it('the page’s strings replace one sentence of an error, and the others stay in the reader’s language', () => {
  const own = { 'Try again in {seconds} s.': 'Noch {seconds} s!' };
  expect(inGerman(own).failure(...BUSY)).toBe('Antwort 429. Noch 20 s!');
  expect(translatorFor('', own).failure(...BUSY)).toBe('The server answered 429. Noch 20 s!');
});

it('the page’s strings replace sentences of its own adapter’s errors, also around a name with a full stop', () => {
  const t = translatorFor('ja', { '{name} is away.': '{name}は不在です。', 'Call back.': '後ほど。', Offline: '圏外' });
  expect(t.failure('Dr. Lee is away. Call back.')).toBe('Dr. Leeは不在です。後ほど。');
  expect(t.failure('Offline')).toBe('圏外');
  const long = 'Something odd. '.repeat(100_000);
  expect(t.failure(long) === long).toBe(true);
});

it('an extension’s strings come between the shipped ones and the page’s, until it is taken away', () => {
  const unregister = registerStrings({
    de: { Chart: 'Diagramm', Send: 'Ab', Stop: 'Aus' },
    'de-AT': { Chart: 'Grafik' },
  });
  expect(['Chart', 'Send', 'Stop'].map((text) => translatorFor('de', { Stop: 'Halt' })(text))).toEqual([
    'Diagramm',
    'Ab',
    'Halt',
  ]);
  expect(['de-AT', 'ja'].map((lang) => translatorFor(lang)('Chart'))).toEqual(['Grafik', 'Chart']);
  unregister();
  expect(translatorFor('de')('Send')).toBe('Senden');
});
