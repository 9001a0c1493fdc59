import { atom } from 'nanostores';
import { expect, it, vi } from 'vitest';
import { explain, explainNotice } from '../../../src/elements/conversation-panel/explain.js';
import { fill } from '../../../src/language/index.js';

const FOR_DEVELOPERS = /CORS|origins|"hosts"|\blog(ged)?\b|endpoint|API key|header|proxy|database|billing/i;

const catalogues = import.meta.glob(['../../../src/**/problems.ts', '!**/translations/**'], { eager: true });
const failures = Object.values(catalogues)
  .flatMap(Object.values)
  .flatMap((problems) => Object.keys(problems.wordings ?? {}).map((code) => problems.failure(code)));
const technical = failures.filter(({ error }) => FOR_DEVELOPERS.test(error));

const panelWith = (view, settings) => ({ view, t: fill, store: { $settings: atom(settings) } });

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

it('a customer hears nothing of the engine from a reply that failed, or from one that had to do without something', () => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => undefined);
  const panel = panelWith('simple', {});
  const among = (codes) => failures.filter(({ problem }) => codes.test(problem.code));
  const said = among(/^(reply|output|pictures)-|-budget$/).map((failure) => explain(panel, failure));
  const noticed = among(/^(moderator|documents)-|^mcp-(unavailable|not-loaded)$|^prompt-cut$/).map(
    ({ error, problem }) => explainNotice(panel, { kind: 'fault', detail: error, problem }),
  );
  warn.mockRestore();
  expect(said.join(' ')).not.toMatch(/token|model|backend|turn/i);
  expect(new Set(noticed)).toEqual(new Set([undefined]));
});
