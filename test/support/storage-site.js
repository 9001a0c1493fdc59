import { launchBrowser } from './browser.js';

/** A name that the test's own browser takes for this machine, so that its pages are no secure context. */
const INSECURE_HOST = 'intranet.test';

export function launchOnIntranet(options, launch = launchBrowser) {
  return launch({ args: [`--host-resolver-rules=MAP ${INSECURE_HOST} 127.0.0.1`], ...options });
}

export const onIntranet = (url) => url.replace('127.0.0.1', INSECURE_HOST);

/** Opens a tab in which `store()` gives the roundtable's store, and waits for that to load. */
export async function openTab(context, url) {
  const page = await context.newPage();
  await page.addInitScript(() => (window.store = () => document.querySelector('agent-roundtable').store));
  await page.goto(url);
  await loaded(page);
  return page;
}

export async function loaded(page) {
  await page.evaluate(() => customElements.whenDefined('agent-roundtable').then(() => window.store().ready));
}

export async function reload(page) {
  await page.reload();
  await loaded(page);
}

/** Runs in a page. Gives every table's entries as `[key, value]`, after putting `changes` (`[table, key, value]`). */
export async function rawDatabase(changes = []) {
  const result = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
  // Opening it before the widget has would make one without tables.
  while (!(await indexedDB.databases()).some(({ name }) => name === 'agent-roundtable'))
    await new Promise(requestAnimationFrame);
  const database = await result(indexedDB.open('agent-roundtable'));
  const names = [...database.objectStoreNames];
  const transaction = database.transaction(names, 'readwrite');
  for (const [table, key, value] of changes) transaction.objectStore(table).put(value, key);
  const tables = {};
  for (const name of names) {
    const table = transaction.objectStore(name);
    const [keys, values] = await Promise.all([result(table.getAllKeys()), result(table.getAll())]);
    tables[name] = keys.map((key, index) => [key, values[index]]);
  }
  await new Promise((resolve) => (transaction.oncomplete = resolve));
  database.close();
  return tables;
}
