import { puppeteerCore } from '@web/test-runner-chrome';
import { CHROMIUM_FLAGS, findChromium, findHeadlessShell } from '../chromium.js';
import { findFirefox, START } from './launchers.js';
import { webKitPage } from './webkit-page.js';
import { openWebKitSession } from './webkit-session.js';

async function throughPuppeteer(options) {
  const browser = await puppeteerCore.launch({ ...START, defaultViewport: { width: 900, height: 700 }, ...options });
  return { page: await browser.newPage(), close: () => browser.close() };
}

const OPENERS = {
  chromium: () =>
    throughPuppeteer({
      executablePath: findHeadlessShell() ?? findChromium(),
      headless: findHeadlessShell() ? 'shell' : true,
      args: CHROMIUM_FLAGS,
    }),
  firefox: () => throughPuppeteer({ browser: 'firefox', executablePath: findFirefox() }),
  async webkit() {
    const session = await openWebKitSession();
    return { page: webKitPage(session), close: session.close };
  },
};

/** One window of the named browser. Its `page` has Puppeteer's `goto`, `evaluate`, `keyboard` and `mouse`. */
export const openWindow = (browser) => OPENERS[browser]();
