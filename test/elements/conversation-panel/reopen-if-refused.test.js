import { atom } from 'nanostores';
import { expect, it } from 'vitest';
import { reopenIfRefused } from '../../../src/elements/conversation-panel/kit/reopen-if-refused.js';

it.each([
  ['comes back for the person who typed', () => undefined, ['No']],
  ['stays away from the next person', ({ store }) => store.$settings.set({ personId: 'bob' }), []],
  ['stays away from another conversation', (panel) => (panel.store = { ...panel.store }), []],
])('a refused dialog %s', async (_, meanwhile, expected) => {
  const [panel, reopened] = [{ store: { $settings: atom({ personId: 'ann' }) } }, []];
  reopenIfRefused(panel, Promise.reject('No'), (error) => reopened.push(error));
  meanwhile(panel);
  await Promise.resolve();
  expect(reopened).toEqual(expected);
});
