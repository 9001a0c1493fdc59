import { transform } from 'lightningcss';
import { CUSTOM_PROPERTIES, CUSTOM_PROPERTY, ELEMENTS } from './elements.js';
import { matches } from './pages.js';

const ALL_PARTS = Object.values(ELEMENTS).flatMap(({ parts }) => parts);

function selectorProblems(selector) {
  const problems = [];
  let tag;
  for (const { type, kind, name, names } of selector) {
    if (type === 'combinator') tag = undefined;
    if (type === 'type') tag = name;
    if (type === 'type' && name.includes('-') && !ELEMENTS[name]) problems.push(`There is no <${name}>.`);
    if (kind !== 'part') continue;
    const unknown = names.filter((part) => !(ELEMENTS[tag]?.parts ?? ALL_PARTS).includes(part));
    problems.push(...unknown.map((part) => `${tag ?? 'An element'} has no part "${part}".`));
  }
  return problems;
}

export const customPropertyProblems = (text) =>
  matches(text, CUSTOM_PROPERTY)
    .filter((name) => !CUSTOM_PROPERTIES.includes(name))
    .map((name) => `Nothing reads ${name}.`);

export function checkCss({ text }) {
  const problems = customPropertyProblems(text);
  const { warnings } = transform({
    code: Buffer.from(text),
    errorRecovery: true,
    visitor: {
      Selector: (selector) => void problems.push(...selectorProblems(selector)),
      Declaration({ property, value }) {
        if (property === 'custom' && !value.name.startsWith('--')) problems.push(`CSS has no "${value.name}".`);
      },
    },
  });
  return [...problems, ...warnings.map(({ message }) => message)];
}
