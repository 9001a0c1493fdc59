/* global store */
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { useServer } from '../server/support.js';
import { launchBrowser } from '../support/browser.js';
import { openTab, rawDatabase } from '../support/storage-site.js';
import { MODULE_SCRIPT, say, serveWidget } from '../support/widget-site.js';

const site = await serveWidget(`${MODULE_SCRIPT}<agent-roundtable></agent-roundtable>`);
const server = useServer({
  origins: [site.url],
  authorize({ headers }) {
    const name = /who=(\w+)/.exec(headers.get('cookie') ?? '')?.[1];
    return !!name && { id: name, name, read: true, speak: true, manage: true };
  },
});
let browser;

beforeAll(async () => (browser = await launchBrowser()));
afterAll(() => browser.close().then(site.close));

async function newContext() {
  const context = await browser.newContext();
  onTestFinished(() => context.close());
  return context;
}

/** As an app does it, with a session cookie and a key for each user. */
function signIn(page, name, conversation) {
  return page.evaluate(
    ({ name, ...rest }) => {
      document.cookie = `who=${name}`;
      Object.assign(document.querySelector('agent-roundtable'), { backend: 'server', persist: name, ...rest });
      return store().ready;
    },
    { name, conversation, endpoint: server.endpoint },
  );
}

const bodies = (page) => expect.poll(() => page.locator('[part~=user-message] [part~=body]').allInnerTexts());
const composer = (page) => expect.poll(() => page.locator('textarea').inputValue());
const kept = (page) => expect.poll(async () => JSON.stringify(await page.evaluate(rawDatabase)));

it('the next person gets nothing of the last one’s, which waits for them until it is erased in every tab', async () => {
  const context = await newContext();
  const page = await openTab(context, site.url);
  await signIn(page, 'Ann', 'team');
  await page.evaluate(() => store().send('Ann whispers', { to: ['bo'] }));
  await page.locator('textarea').fill('Ann drafts');

  await signIn(page, 'Bob', 'team');
  await say(page, 'Bob says');
  await bodies(page).toEqual(['Bob says']);
  await composer(page).toBe('');
  await page.locator('textarea').fill('Bob drafts');

  await signIn(page, 'Ann', 'team');
  await bodies(page).toEqual(['Ann whispers', 'Bob says']);
  await composer(page).toBe('Ann drafts');
  const other = await openTab(context, site.url);
  await signIn(other, 'Ann', 'team');
  await other.route(`${server.endpoint}/changes*`, (route) => route.abort());
  await say(other, 'Ann has not sent');
  await kept(page).toContain('Ann has not sent');

  await page.evaluate(
    `document.cookie = 'who='; import('/dist/agent-roundtable.js').then((code) => code.eraseConversations('Ann'))`,
  );
  for (const tab of [page, other]) await Promise.all([bodies(tab).toEqual([]), composer(tab).toBe('')]);
  await kept(page).not.toContain('Ann');
  await kept(page).toContain('Bob drafts');
});

it('a new session under the same key empties the list, and the conversations that are off screen', async () => {
  const page = await openTab(await newContext(), site.url);
  await signIn(page, 'Cat', 'first');
  await page.evaluate(() => document.body.append(document.createElement('conversation-list')));
  await page.evaluate(() => store().send('Cat whispers', { to: ['bo'] }));
  await signIn(page, 'Cat', 'second');
  const titles = () => expect.poll(() => page.locator('conversation-list .title').allInnerTexts());
  await page.evaluate(() => store().rename('Cat plans'));
  await titles().toContain('Cat plans');

  await page.evaluate(() => (document.cookie = 'who='));
  await say(page, 'Anyone there?');
  await page.getByText('Sign in').first().waitFor();
  await titles().not.toContain('Cat plans');
  const shown = await page.evaluate(() => {
    document.querySelector('agent-roundtable').conversation = 'first';
    return store().$messages.get();
  });
  expect(shown).toEqual([]);
});

it('what was written before the server was first reached is not posted as the next person’s', async () => {
  const page = await openTab(await newContext(), site.url);
  await page.route(`${server.endpoint}/*`, (route) => route.abort());
  await signIn(page, 'Ann', 'early');
  await say(page, 'Ann says');
  await kept(page).toContain('Ann says');
  await signIn(page, 'Bob', 'early');
  await page.unrouteAll();
  await page.evaluate(() => dispatchEvent(new Event('online')));
  await page.evaluate(() => store().send('Bob says'));
  await bodies(page).toEqual(['Bob says']);
  await composer(page).toBe('');
  await signIn(page, 'Ann', 'early');
  await composer(page).toBe('Ann says');
  await bodies(page).toEqual(['Bob says']);
});

it('a dialog with the last person’s words closes when they go', async () => {
  const context = await newContext();
  const page = await openTab(context, site.url);
  const editWhisper = async (name) => {
    await signIn(page, name, 'dialogs');
    await page.evaluate(() => store().send('A whisper', { to: ['bo'] }));
    await page.locator('[part~=user-message]').hover();
    await page.locator('[part~=user-message] [part~=actions]').click();
    await page.getByRole('menuitem', { name: 'Edit' }).click();
    await page.locator('dialog textarea').waitFor();
  };
  const closed = () => page.locator('dialog').waitFor({ state: 'detached' });

  await editWhisper('Ann');
  await signIn(page, 'Bob', 'dialogs');
  await closed();

  await editWhisper('Bob');
  await page.evaluate(() => {
    document.cookie = 'who=Cat';
    document.querySelector('agent-roundtable').headers = { authorization: 'Bearer new' };
  });
  await closed();

  await page.locator('agent-roundtable').evaluate((widget) => {
    Object.assign(widget, { backend: 'demo', persist: 'Dan' });
    widget.innerHTML = '<chat-agent name="Bo"></chat-agent>';
  });
  await page.evaluate(() => store().ready.then(() => void store().send('Kept here')));
  await page.locator('[part~=user-message]').hover();
  await page.locator('[part~=user-message] [part~=actions]').click();
  await page.getByRole('menuitem', { name: 'Delete' }).click();
  await page.locator('dialog').waitFor();
  await page.evaluate(`import('/dist/agent-roundtable.js').then((code) => code.eraseConversations('Dan'))`);
  await closed();
});

it('without persist, whispering outlasts a reload for its own person, until it is ended or erased', async () => {
  const page = await openTab(await newContext(), site.url);
  async function addresseesAfterReload(name) {
    await page.reload();
    await page.evaluate(
      ({ name, endpoint }) => {
        document.cookie = `who=${name}`;
        Object.assign(document.querySelector('agent-roundtable'), {
          backend: 'server',
          conversation: 'bare',
          endpoint,
        });
      },
      { name, endpoint: server.endpoint },
    );
    return page.evaluate(() => store().ready.then(() => store().$settings.get().draftTo));
  }
  const whisperTo = (draftTo) => page.evaluate((draftTo) => store().configure({ draftTo }), draftTo);

  await addresseesAfterReload('Ann');
  await whisperTo(['bo']);
  expect(await addresseesAfterReload('Bob')).toBeUndefined();
  expect(await addresseesAfterReload('Ann')).toEqual(['bo']);
  await whisperTo(undefined);
  expect(await addresseesAfterReload('Ann')).toBeUndefined();
  await whisperTo(['bo']);
  await addresseesAfterReload('Bob');
  await page.evaluate(`import('/dist/agent-roundtable.js').then((code) => code.eraseConversations(''))`);
  expect(await addresseesAfterReload('Ann')).toBeUndefined();
});
