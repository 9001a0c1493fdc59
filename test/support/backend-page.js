import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished } from 'vitest';

/** Runs an example's server as its comment says, until the test ends. Resolves to its address. */
export async function startExample(name, env) {
  const script = fileURLToPath(new URL(`../../examples/${name}/server.js`, import.meta.url));
  const server = spawn(process.execPath, [script], {
    env: { ...process.env, MODEL_URL: '', PORT: '0', ...env },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  onTestFinished(() => server.kill());
  const [address] = await once(server.stdout, 'data');
  return String(address).trim();
}

/** Opens a page for this test, which fails if the page throws. */
export async function openPage(browser, url) {
  const page = await browser.newPage();
  const errors = [];
  page.on('pageerror', (error) => errors.push(error));
  onTestFinished(async () => {
    await page.close();
    expect(errors).toEqual([]);
  });
  await page.goto(url);
  return page;
}

/** Waits until the page's conversation is at rest with this many replies, and gives them. */
export async function settledReplies(page, count) {
  const replies = await page.waitForFunction((count) => {
    const { store } = document.querySelector('agent-roundtable');
    const replies = store.$messages.get().filter(({ role }) => role === 'agent');
    return replies.length >= count && !store.$floor.get().busy && replies;
  }, count);
  return replies.jsonValue();
}

export async function answerApproval(page, approved) {
  await page.waitForFunction((approved) => {
    const { store } = document.querySelector('agent-roundtable');
    const { id, status } = store.$messages.get().at(-1) ?? {};
    const call =
      status === 'streaming' &&
      store
        .liveParts(id)
        .get()
        .find(({ state }) => state === 'approval');
    if (call) store.answerApproval(id, call.id, approved);
    return call;
  }, approved);
}

export const shown = (page, text) => page.getByRole('log').getByText(text).first().waitFor();
