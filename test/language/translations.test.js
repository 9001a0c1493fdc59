import { describe, expect, it } from 'vitest';
import { $chatModes } from '../../src/entries/store.js';

const exportsOf = (modules) => Object.values(modules).flatMap(Object.values);
const textsIn = (value) => (typeof value === 'string' ? value || [] : Object.values(value).flatMap(textsIn));
const placeholdersOf = (text) => text.match(/{\w+}/g) ?? [];

const catalogues = import.meta.glob('../../src/{elements,features,markdown}/**/*strings.ts', { eager: true });
const problemFiles = import.meta.glob(['../../src/**/problems.ts', '!**/translations/**'], { eager: true });
const translations = import.meta.glob('../../src/language/translations/*/index.ts', { eager: true, import: 'strings' });

const interfaceTexts = [
  ...[', ', 'User'],
  ...exportsOf(catalogues).flatMap(textsIn),
  ...$chatModes.get().flatMap(({ label, description }) => [label, description]),
];
const problems = exportsOf(problemFiles).flatMap(({ wordings = {} }) => Object.entries(wordings));
const wordings = new Map(problems);

it('German, Japanese and Arabic are shipped, and all three have the same texts', () => {
  const [arabic, ...others] = Object.values(translations).map((strings) => Object.keys(strings).sort());
  expect(Object.keys(translations).map((file) => file.split('/').at(-2))).toEqual(['ar', 'de', 'ja']);
  expect(others).toEqual([arabic, arabic]);
});

it('no code names two problems, or is also a text of the interface', () => {
  const codes = problems.map(([code]) => code);
  expect(codes.filter((code, index) => codes.indexOf(code) !== index || interfaceTexts.includes(code))).toEqual([]);
});

describe.each(Object.entries(translations))('%s', (_file, strings) => {
  it('has every text of the interface', () => {
    expect(interfaceTexts.length).toBeGreaterThan(200);
    expect(interfaceTexts.filter((text) => !(text in strings))).toEqual([]);
  });

  it('has every problem, under its code', () => {
    expect(wordings.size).toBeGreaterThan(100);
    expect([...wordings.keys()].filter((code) => !(code in strings))).toEqual([]);
  });

  it('has nothing that the source has dropped or reworded', () => {
    // An adapter gives its restrictions as text, so those are found by their wording.
    const known = new Set([...interfaceTexts, ...wordings.keys(), ...wordings.values()]);
    expect(Object.keys(strings).filter((key) => !known.has(key))).toEqual([]);
  });

  it('keeps each placeholder, but for a count that the wording itself gives', () => {
    const named = (text) => placeholdersOf(text).filter((name) => name !== '{count}');
    for (const [key, wording] of Object.entries(strings)) {
      const english = wordings.get(key) ?? key;
      for (const form of [textsIn(wording)].flat()) {
        expect(named(form).sort(), form).toEqual(named(english).sort());
        expect(english.includes('{count}') || !form.includes('{count}'), form).toBe(true);
      }
    }
  });
});
