import { expect, it } from 'vitest';
import { Viewport } from '../../../src/elements/conversation-panel/thread/viewport.js';

it.each([
  ['goes on following when the composer shrinks just as content arrives', { clientHeight: 460 }, true],
  ['stops following when the reader scrolls up', {}, false],
])('the thread %s', (_, change, following) => {
  const scroller = { scrollTop: 600, scrollHeight: 1000, clientHeight: 400 };
  const view = new Viewport(scroller, () => {});
  view.read();
  Object.assign(scroller, { scrollTop: 540, scrollHeight: 1100 }, change);
  view.read();
  expect(view.following).toBe(following);
});
