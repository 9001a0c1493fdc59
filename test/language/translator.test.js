import { afterEach, expect, it, vi } from 'vitest';
import { english } from '../../src/language/translate.js';
import { translatorFor } from '../../src/language/translator.js';
import { conversationWith } from '../support/conversation.js';

const visible = (text) => text.replace(/[\u2068\u2069]/g, '');

afterEach(() => vi.restoreAllMocks());

it.each(['de', 'DE', ' de-AT ', 'de_CH', 'de-DE-1996'])('lang="%s" is German', async (lang) => {
  expect((await translatorFor(lang))('Skip {name}', 'Ada')).toBe('Ada überspringen');
});

it.each(['fr', 'constructor', 'not a language', '{{lang}}', ''])('lang="%s" falls back to English', async (lang) => {
  expect((await translatorFor(lang))('Skip {name}', 'Ada')).toBe('Skip Ada');
});

it('numbers follow the locale, also where the words stay English', async () => {
  expect((await translatorFor('de'))('{count} tokens', 1234567)).toBe('1.234.567 Tokens');
  expect((await translatorFor('hi-IN'))('{count} tokens', 1234567)).toBe('12,34,567 tokens');
  expect((await translatorFor('ar-EG'))('Round {round}', 12)).toBe('الجولة ١٢');
});

it('a translation may reorder its placeholders, and has its own comma', async () => {
  const t = await translatorFor('ja');
  expect(t('{name} is now {place} of {count}', 'Ada', 2, 5)).toBe('Adaは5人中2番目になりました');
  expect(t('Next: {names}', ['Ada', 'Bo'])).toBe('次：Ada、Bo');
});

it('Arabic has a form for each of its plural categories', async () => {
  const t = await translatorFor('ar-u-nu-latn');
  const forms = [2, 3, 11, 100].map((count) => t('{count} turns', count));
  expect(forms).toEqual(['دوران', '3 أدوار', '11 دورًا', '100 دور']);
});

it('a name of the other direction is isolated from the words around it', async () => {
  expect(english()('Next: {names}', ['سارة', 'Bo', 'דן'])).toBe('Next: \u2068سارة\u2069, Bo, \u2068דן\u2069');
  expect((await translatorFor('ar'))('Skip {name}', 'C++')).toBe('تخطّي \u2068C++\u2069');
});

it('values and unknown texts stay as they are, whatever they hold', async () => {
  for (const t of [english(), await translatorFor('de')]) {
    expect(t('{agent} wants to use {tool}.', '{tool} $&', 'Send')).toMatch(/^\{tool\} \$& .* Send\b/);
    for (const text of ['toString', '__proto__', 'Expected {id}. Got $1.', '', undefined]) expect(t(text)).toBe(text);
  }
});

it('an error is translated sentence by sentence, and a backend’s own words stay', async () => {
  const t = await translatorFor('de');
  expect(t('The server answered 429: Slow down. Quota is 3.5 rps. Try again in 20 s.')).toBe(
    'Der Server antwortete mit 429: Slow down. Quota is 3.5 rps. Versuche es in 20 s erneut.',
  );
  expect(visible((await translatorFor('ar'))('The server answered 500. Try again.'))).toBe(
    'أجاب الخادم بالرمز 500. حاول مجددًا.',
  );
});

it('the store’s own refusals are translated', async () => {
  const error = await conversationWith()
    .send('x'.repeat(3_000_000))
    .catch((error) => error);
  expect((await translatorFor('de'))(error.message)).toMatch(
    /^Die Nachricht hat zu viele Zeichen: 3.000.000. Das Limit/,
  );
});

it('a very long error comes back whole', async () => {
  const text = 'Something odd. '.repeat(100_000);
  expect((await translatorFor('de'))(text) === text).toBe(true);
});

it('the page’s strings come before the shipped ones, and can bring another language', async () => {
  const german = await translatorFor('de', { Send: 'Los' });
  expect([german('Send'), german('Stop')]).toEqual(['Los', 'Stopp']);
  const polish = await translatorFor('pl', { '{count} turns': { few: '{count} tury', other: '{count} tur' } });
  expect([22, 25].map((count) => polish('{count} turns', count))).toEqual(['22 tury', '25 tur']);
});

it('equal strings give the same translator', async () => {
  expect(await translatorFor('en', { Send: 'Go' })).toBe(await translatorFor('en', { Send: 'Go' }));
});

it('a replacement that cannot be used is named, and the others apply', async () => {
  const logged = vi.spyOn(console, 'error').mockImplementation(() => {});
  const t = await translatorFor('de', { Send: 7, 'Skip {name}': 'Ohne {agent}', Stop: 'Halt' });
  expect([t('Send'), t('Skip {name}', 'Ada'), t('Stop')]).toEqual(['Senden', 'Ada überspringen', 'Halt']);
  await translatorFor('de', '{"Send":"Los"}');
  expect(logged.mock.calls.flat()).toEqual([
    expect.stringMatching(/"Send".*must be a string/),
    expect.stringMatching(/"Skip {name}".*has no {agent}/),
    expect.stringMatching(/"strings" must be an object/),
  ]);
});

it('a name with a full stop in it stays whole in an error', async () => {
  const t = await translatorFor('de');
  expect(t('There is already an agent called Dr. Lee. Choose another name.')).toBe(
    'Es gibt schon einen Agenten namens Dr. Lee. Wähle einen anderen Namen.',
  );
  expect((await translatorFor('ar'))('1. Draft.txt was not attached. It is empty.')).toBe(
    'لم يُرفق \u20681. Draft.txt\u2069. الملف فارغ.',
  );
  expect(t('Nothing was imported. a.pdf is not text or a PNG, JPEG, GIF or WebP image.')).toMatch(
    /^Es wurde nichts importiert. a.pdf ist weder/,
  );
});

it('Japanese has no space between its sentences', async () => {
  expect((await translatorFor('ja'))('The server answered 500. Try again.')).toBe(
    'サーバーが500を返しました。もう一度お試しください。',
  );
});

it('words that stay English keep their order and punctuation in a right-to-left language', async () => {
  expect((await translatorFor('ar'))('Too fast (see docs). Slow down! Try again.')).toBe(
    '\u2068Too fast (see docs). Slow down!\u2069 حاول مجددًا.',
  );
  const hebrew = await translatorFor('he', { Send: 'שליחה' });
  expect([hebrew('Send'), hebrew('+ Add'), hebrew('Skip {name}', 'Bo')]).toEqual([
    'שליחה',
    '\u2068+ Add\u2069',
    '\u2068Skip \u2068Bo\u2069\u2069',
  ]);
});
