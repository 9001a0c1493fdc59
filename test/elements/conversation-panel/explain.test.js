import { atom } from 'nanostores';
import { expect, it, vi } from 'vitest';
import { explain } from '../../../src/elements/conversation-panel/explain.js';
import { english } from '../../../src/language/index.js';

const FOR_DEVELOPERS = /CORS|origins|"hosts"|\blog(ged)?\b|endpoint|API key|header|proxy|database|billing/i;

const catalogues = import.meta.glob(['../../../src/**/problems.ts', '!**/translations/**'], { eager: true });
const failures = Object.values(catalogues)
  .flatMap(Object.values)
  .flatMap((problems) => Object.keys(problems.wordings ?? {}).map((code) => problems.failure(code)));
const technical = failures.filter(({ error }) => FOR_DEVELOPERS.test(error));

const panelWith = (view, settings) => ({ view, t: english(), store: { $settings: atom(settings) } });

it.each([
  ['a customer', panelWith('simple', {})],
  ['a server’s visitor', panelWith('full', { personId: null })],
])('%s is told what a technical failure means, and the console gets it once', (_, panel) => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => undefined);
  const unexplained = [...technical, ...technical].filter((failure) => FOR_DEVELOPERS.test(explain(panel, failure)));
  const warnings = warn.mock.calls.length;
  warn.mockRestore();
  expect(unexplained).toEqual([]);
  expect(warnings).toBe(new Set(technical.map(({ error }) => error)).size);
  expect(warnings).toBeGreaterThan(15);
});

it('whoever set up a backend in the page is told the cause', () => {
  for (const failure of technical) expect(explain(panelWith('full', {}), failure)).toMatch(FOR_DEVELOPERS);
});
