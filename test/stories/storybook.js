import { readFileSync } from 'node:fs';
import { once } from 'node:events';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import express from 'express';
import { launchBrowser } from '../support/browser.js';

const BUILT = fileURLToPath(new URL('../../storybook-static/', import.meta.url));
const AXE = createRequire(import.meta.url).resolve('axe-core/axe.min.js');
/** Storybook waits for animations after each story, except for a browser of this name. */
const USER_AGENT = 'StorybookTestRunner';

export const entries = Object.values(JSON.parse(readFileSync(`${BUILT}index.json`, 'utf8')).entries);

/** Serves the built Storybook, and opens one page in which all stories are shown in turn. */
export async function openStorybook() {
  const server = express().use(express.static(BUILT)).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const url = `http://127.0.0.1:${server.address().port}/`;
  const browser = await launchBrowser();
  const page = await browser.newPage({ userAgent: USER_AGENT, viewport: { width: 900, height: 700 } });
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  await page.goto(`${url}iframe.html`);
  await page.addScriptTag({ path: AXE });
  await page.evaluate(async () => {
    await globalThis.__STORYBOOK_PREVIEW__.ready();
    // The addon would run axe a second time.
    globalThis.__STORYBOOK_ADDONS_CHANNEL__.emit('updateGlobals', { globals: { a11y: { manual: true } } });
  });

  return {
    url,
    browser,
    page,
    /** Sends Storybook an event, and waits for the story to finish. Resolves to what went wrong and what was checked. */
    async tell(event, payload) {
      const outcome = await page.evaluate(tell, [event, payload]);
      return { ...outcome, errors: [...outcome.errors, ...errors.splice(0)] };
    },
    async close() {
      await browser.close();
      server.close();
    },
  };
}

/** Runs in the page. */
async function tell([event, payload]) {
  const { __STORYBOOK_ADDONS_CHANNEL__: channel, __STORYBOOK_MODULE_TEST__: test } = globalThis;
  const failures = ['playFunctionThrewException', 'storyThrewException', 'storyErrored', 'storyMissing'];
  const errors = [];
  const note = (error) => errors.push(error?.message ?? JSON.stringify(error));
  test.expect.setState({ assertionCalls: 0 });
  for (const failure of failures) channel.on(failure, note);
  const { status } = await new Promise((resolve) => {
    channel.once('storyFinished', resolve);
    channel.emit(event, payload);
  });
  for (const failure of failures) channel.off(failure, note);
  return { status, errors, assertions: test.expect.getState().assertionCalls };
}
