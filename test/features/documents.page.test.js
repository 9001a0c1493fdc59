import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { launchBrowser } from '../support/browser.js';
import { docxOf, paragraph, pdfOf } from '../support/document-files.js';
import { MODULE_SCRIPT, replies, roundtable, say, serveWidget } from '../support/widget-site.js';

const POLICY = { 'content-security-policy': "default-src 'self'; require-trusted-types-for 'script'" };
let browser;

beforeAll(async () => (browser = await launchBrowser()) && undefined);
afterAll(() => browser.close());

async function open(markup) {
  const site = await serveWidget(markup, { headers: POLICY });
  const page = await browser.newPage();
  onTestFinished(() => page.close().then(site.close));
  const faults = [];
  page.on('pageerror', ({ message }) => faults.push(message));
  await page.exposeFunction('noteFault', (fault) => faults.push(fault));
  await page.addInitScript(() =>
    addEventListener('securitypolicyviolation', (event) => window.noteFault(event.blockedURI)),
  );
  await page.goto(site.url);
  await page.locator('textarea').waitFor();
  const attach = (contents) =>
    page.locator('[part~=thread]').evaluate(
      (thread, files) => {
        const dataTransfer = new DataTransfer();
        for (const [name, base64] of files) dataTransfer.items.add(new File([Uint8Array.fromBase64(base64)], name));
        thread.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, composed: true }));
      },
      Object.entries(contents).map(([name, bytes]) => [name, Buffer.from(bytes).toString('base64')]),
    );
  const notices = () => page.locator('[part~=notice]').allTextContents().then(String);
  return { site, page, faults, attach, notices, sent: () => JSON.stringify(site.requests.at(-1).body.messages) };
}

it('reads attachments and documents under a strict policy, refuses by name, and loads nothing before', async () => {
  const printer = await browser.newPage();
  await printer.setContent('<h1>Office hours</h1><p>Größe Цена</p><p style="break-before: page">Second</p>');
  const printed = await printer.pdf().finally(() => printer.close());
  const { site, page, faults, attach, notices, sent } = await open(MODULE_SCRIPT + roundtable());
  await say(page, 'Hello');
  await replies(page, 1);
  expect([...site.files.keys()].join()).not.toMatch(/pdf|mammoth|htmlparser|knowledge|files/);

  await attach({
    'HOURS.PDF': printed,
    'scan.pdf': pdfOf(['']),
    'locked.pdf': pdfOf(['Secret'], { hasPassword: true }),
    'misnamed.pdf': docxOf(paragraph('From Word')),
  });
  await page.locator('[part~=file]', { hasText: 'misnamed.pdf' }).waitFor();
  expect(await notices()).toMatch(
    /scan.pdf was not attached. It has no text.*locked.pdf was not attached. It is protected/s,
  );

  await page.route('**/help/fees.pdf', (route) => route.fulfill({ body: Buffer.from(pdfOf(['A walrus costs 5'])) }));
  await page.locator('chat-agent[name=Birch]').evaluate((agent) => (agent.documents = [{ url: 'help/fees.pdf' }]));
  await say(page, 'What about a walrus?');
  await replies(page, 2);
  expect(sent()).toMatch(
    /\[Page 1\]\\nOffice hours\\nGröße Цена\\n\\n\[Page 2\]\\nSecond.*From Word.*A walrus costs 5/,
  );
  expect(await page.getByRole('link', { name: 'fees.pdf' }).getAttribute('href')).toBe(`${site.url}help/fees.pdf`);
  expect(faults).toEqual([]);
});

it('a long PDF shows how far it is read, and cancelling it keeps the words that waited for it', async () => {
  const { site, page, attach, notices } = await open(MODULE_SCRIPT + roundtable());
  const long = pdfOf(Array(200).fill('A line of the report.\n'.repeat(50)));
  await attach({ 'report.pdf': long });
  await page.locator('[part~=file]', { hasText: 'report.pdf' }).waitFor();
  await page.getByRole('button', { name: 'Remove report.pdf' }).click();

  await page.locator('textarea').fill('Sum it up');
  // In the page, so that both presses come while it is reading, however fast the machine is.
  await page.locator('textarea').evaluate((composer) => {
    const root = composer.getRootNode();
    const observer = new MutationObserver(() => {
      const bar = root.querySelector('progress[aria-label="Reading report.pdf"]');
      if (!(bar?.position > 0 && bar.position < 1)) return;
      observer.disconnect();
      composer.dispatchEvent(new KeyboardEvent('keydown', { key: 'Enter', bubbles: true, cancelable: true }));
      [...root.querySelectorAll('button')].find(({ textContent }) => textContent.trim() === 'Cancel').click();
    });
    observer.observe(root, { subtree: true, childList: true, attributes: true });
  });
  await attach({ 'report.pdf': long });
  const bar = page.getByRole('progressbar', { name: 'Reading report.pdf' });
  await expect.poll(notices).toContain('reading a file was cancelled');
  expect([await bar.count(), await page.locator('[part~=file]').count(), site.requests.length]).toEqual([0, 0, 0]);
  expect(await page.locator('textarea').inputValue()).toBe('Sum it up');
});

it('the classic script refuses a PDF by name where the library is not beside it', async () => {
  const { page, attach, notices } = await open(`<script src="/dist/agent-roundtable.iife.js"></script>${roundtable()}`);
  await page.route('**/*unpdf*', (route) => route.fulfill({ status: 404 }));
  await attach({ 'plan.pdf': pdfOf(['Words']) });
  await expect.poll(notices).toMatch(/plan.pdf was not attached.*load/);
});
