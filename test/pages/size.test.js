import { beforeAll, expect, it } from 'vitest';
import { measureSize, SIZE_LIMIT } from '../../scripts/check-size.js';
import { launchBrowser } from '../support/browser.js';

let size;

beforeAll(async () => {
  const browser = await launchBrowser();
  size = await measureSize(browser).finally(() => browser.close());
});

it('an empty widget fetches one file', () => {
  expect(size.empty.map(({ file }) => file)).toEqual(['/dist/agent-roundtable.js']);
});

it('a first reply through the OpenAI adapter fetches at most 50 kB gzip', () => {
  expect(size.total, JSON.stringify(size.files)).toBeLessThanOrEqual(SIZE_LIMIT);
});
