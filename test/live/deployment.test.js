// The deployment of docs/operations.md: nginx with TLS, two instances and PostgreSQL.
import { rmSync } from 'node:fs';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { launchBrowser } from '../support/browser.js';
import { projectWith, startCli } from '../support/cli.js';
import { startPostgres } from '../support/postgres.js';
import { say, serveWidget } from '../support/widget-site.js';
import { eventually } from '../support/waiting.js';
import { startNginx } from './nginx.js';

const TOKEN = 'a-token-of-sixteen-letters';
let browser, postgres, model, project, instances, nginx;
let script = () => ['Hello.'];

beforeAll(async () => {
  [browser, postgres, model] = await Promise.all([
    launchBrowser(),
    startPostgres(),
    serveWidget('', { reply: () => script() }),
  ]);
  project = projectWith({
    backend: 'openai',
    endpoint: `${model.url}v1`,
    agents: [{ name: 'Ada' }],
    tokenEnv: 'TOKEN',
  });
  const env = { DATABASE_URL: postgres.url, TOKEN };
  instances = [await startCli(project, { env }), await startCli(project, { env })];
  nginx = await startNginx(instances.map(({ port }) => port));
});
afterAll(async () => {
  await Promise.all([browser?.close(), nginx?.stop(), ...(instances ?? []).map((it) => it.kill())]);
  await postgres?.stop();
  model?.close();
  rmSync(project, { recursive: true });
});

async function visit() {
  const context = await browser.newContext({ ignoreHTTPSErrors: true });
  onTestFinished(() => context.close());
  const page = await context.newPage();
  await page.goto(`${nginx.url}#token=${TOKEN}`);
  return page;
}
const shown = (page, text) => page.getByRole('log').getByText(text).first().waitFor();
const turnLines = () => instances.flatMap((it) => it.output().match(/^{.*}$/gm) ?? []).map((line) => JSON.parse(line));
const health = () => Promise.all(instances.map(async ({ url }) => (await fetch(`${url}health`)).status));

it('health follows the database down and up again', async () => {
  expect(await health()).toEqual([200, 200]);
  await postgres.crash();
  expect(await health()).toEqual([503, 503]);
  await postgres.start();
  await eventually(async () => expect(await health()).toEqual([200, 200]));
});

it('a visitor’s replies stream, their file gets through, and the thread outlasts an instance', async () => {
  const page = await visit();
  let release;
  const released = new Promise((resolve) => (release = resolve));
  script = async function* () {
    yield 'The first half ';
    yield await released;
  };
  const chooser = page.waitForEvent('filechooser');
  await page.getByRole('button', { name: 'Add to the message' }).click();
  await page.getByRole('menuitem', { name: /Attach/ }).click();
  const buffer = Buffer.from('A line of the large file.\n'.repeat(60_000));
  await (await chooser).setFiles({ name: 'large.txt', mimeType: 'text/plain', buffer });
  await page.getByText('large.txt is attached.').waitFor();
  await say(page, 'A private question');
  await shown(page, 'The first half');
  release('and the second.');
  await shown(page, 'and the second.');
  expect(JSON.stringify(model.requests.at(-1).body)).toContain('A line of the large file.');
  expect(await page.context().cookies()).toMatchObject([{ secure: true, httpOnly: true }]);
  for (const { port } of instances) expect(nginx.served()).toContain(`:${port}`);

  expect(await instances[0].kill('SIGTERM')).toBe(0);
  script = () => ['Still here.'];
  await say(page, 'And now?');
  await shown(page, 'Still here.');
  await page.reload();
  for (const text of ['A private question', 'large.txt', 'Still here.']) await shown(page, text);

  await eventually(() =>
    expect(turnLines()).toMatchObject(Array(2).fill({ type: 'turn', agentId: 'ada', status: 'complete' })),
  );
  expect(instances.map((it) => it.output()).join()).not.toMatch(new RegExp(`private question|Still here|${TOKEN}`));
});
