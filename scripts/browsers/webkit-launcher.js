import { webKitPage } from './webkit-page.js';
import { openWebKitSession } from './webkit-session.js';

/** Runs Web Test Runner's files in WebKitGTK, one at a time in one window. */
export function webKitLauncher() {
  let session, page, activeId;
  return {
    name: 'WebKit',
    // Tells the keyboard and mouse commands what kind of page `getPage` returns.
    type: 'puppeteer',
    concurrency: 1,
    async initialize() {
      session = await openWebKitSession();
      page = webKitPage(session);
    },
    async startSession(id, url) {
      activeId = id;
      await page.goto(url);
    },
    async stopSession() {
      await page.goto('about:blank');
      activeId = undefined;
      return {};
    },
    isActive: (id) => id === activeId,
    getPage: () => page,
    getBrowserUrl: () => page.url(),
    stop: () => session?.close(),
  };
}
