import { expect, it } from 'vitest';
import { MAX_ROWS, nextStep } from '../../../src/elements/conversation-panel/thread/next-step.js';

it('rows that are folded away do not push the rows on screen out', () => {
  const atTop = { from: 0, to: MAX_ROWS, total: 300, top: 0, screen: 700, start: 0, end: 1500, bottom: 9000 };
  expect(nextStep({ ...atTop, closed: 110 })).toMatchObject({ from: 0 });
  expect(nextStep({ ...atTop, closed: 0 }).from).toBeGreaterThan(0);
});
