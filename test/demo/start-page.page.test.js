import { expect, it, onTestFinished } from 'vitest';
import { launchBrowser } from '../support/browser.js';
import { serveStartPage } from '../support/start-page.js';
import { replies, say, serveWidget } from '../support/widget-site.js';

it('the start page answers from a script, says so, and carries on against a real endpoint', async () => {
  const [backend, browser, server] = await Promise.all([serveWidget(''), launchBrowser(), serveStartPage()]);
  onTestFinished(() => Promise.all([backend.close(), browser.close(), server.close()]));
  const page = await browser.newPage();
  await page.goto(server.url);
  expect(await page.locator('#source').innerText()).toContain('scripted');
  await say(page, 'Plan a picnic');
  await replies(page, 1);

  await page.getByText('Another endpoint').click();
  await page.getByLabel('Endpoint').fill(`${backend.url}v1`);
  await page.getByLabel('Model', { exact: true }).fill('small');
  await page.getByRole('button', { name: 'Connect' }).click();
  await say(page, 'And the weather?');
  await replies(page, 2);
  expect(backend.requests[0].body.model).toBe('small');
  expect(JSON.stringify(backend.requests[0].body.messages)).toContain('Plan a picnic');
  expect(await page.locator('#source').innerText()).not.toContain('scripted');
});
