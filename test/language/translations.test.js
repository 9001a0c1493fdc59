import { describe, expect, it } from 'vitest';
import { $chatModes } from '../../src/entries/store.js';

const eager = (modules) => Object.values(modules).flatMap(Object.values);
const textsIn = (value) => (typeof value === 'string' ? value || [] : Object.values(value).flatMap(textsIn));
const placeholdersOf = (text) => text.match(/{\w+}/g) ?? [];

const catalogues = import.meta.glob('../../src/{elements,features,markdown}/**/*strings.ts', { eager: true });
const translations = import.meta.glob('../../src/language/translations/*/index.ts', { eager: true, import: 'strings' });
const sources = import.meta.glob(['../../src/**/*.ts', '!**/translations/**'], { eager: true, query: '?raw' });

const interfaceTexts = [
  ...eager(catalogues).flatMap(textsIn),
  ...$chatModes.get().flatMap(({ label, description }) => [label, description]),
];
const source = eager(sources).join('\n').replaceAll("\\'", "'");
/** Where the source puts a sentence together from parts. */
const SEAMS = /{\w+}|((?<=too many )[a-z ]+(?=:)|replies in progress|turns or tokens)/;

it('German, Japanese and Arabic are shipped, and all three have the same texts', () => {
  const [arabic, ...others] = Object.values(translations).map(Object.keys);
  expect(Object.keys(translations).map((file) => file.split('/').at(-2))).toEqual(['ar', 'de', 'ja']);
  expect(others).toEqual([arabic, arabic]);
});

describe.each(Object.entries(translations))('%s', (_file, strings) => {
  it('has every text of the interface', () => {
    expect(interfaceTexts.length).toBeGreaterThan(200);
    expect(interfaceTexts.filter((text) => !(text in strings))).toEqual([]);
  });

  it('has no text that the source has dropped or reworded', () => {
    const isInSource = (text) =>
      text.split(SEAMS).every((words = '') => source.includes(words.replace(/^[ .:]+|[ .:]+$/g, '')));
    expect(Object.keys(strings).filter((text) => !isInSource(text))).toEqual([]);
  });

  it('keeps each placeholder, but for a count that the wording itself gives', () => {
    const named = (text) => placeholdersOf(text).filter((name) => name !== '{count}');
    for (const [text, wording] of Object.entries(strings)) {
      for (const form of [textsIn(wording)].flat()) {
        expect(named(form).sort(), form).toEqual(named(text).sort());
        expect(text.includes('{count}') || !form.includes('{count}'), form).toBe(true);
      }
    }
  });
});
