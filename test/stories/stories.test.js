import { beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { manifest } from '../../scripts/manifest.js';
import { say, serveWidget } from '../support/widget-site.js';
import { violations } from './axe.js';
import { entries, openStorybook } from './storybook.js';

const stories = entries.filter(({ type }) => type === 'story');
const elements = manifest.modules.flatMap(({ declarations }) => declarations).filter(({ tagName }) => tagName);

let storybook;
beforeAll(async () => {
  storybook = await openStorybook();
  return storybook.close;
});

const show = (storyId) => storybook.tell('setCurrentStory', { storyId, viewMode: 'story' });

describe('every story plays, asserts something and passes axe in light, dark and forced colours', () => {
  for (const { id, title, name } of stories) {
    it(`${title}: ${name}`, async () => {
      const { status, errors, assertions } = await show(id);
      expect({ status, errors }, errors.join('\n')).toEqual({ status: 'success', errors: [] });
      expect(assertions).toBeGreaterThan(0);
      const found = await violations(storybook.page);
      expect(found, found.join('\n')).toEqual([]);
    });
  }
});

describe('at 320 px, nothing sticks out sideways', () => {
  beforeAll(async () => {
    const { page, tell } = storybook;
    const wide = page.viewportSize();
    await page.setViewportSize({ width: 320, height: 640 });
    await show('elements-agent-list--default');
    return () => Promise.all([page.setViewportSize(wide), tell('updateGlobals', { globals: { language: 'en' } })]);
  });

  it.each([
    ['de', 'failures--wrong-key'],
    ['de', 'discussions--run-limits'],
    ['de', 'discussions--running'],
    ['ar', 'elements-conversation-panel--search'],
    ['ar', 'discussions--message-actions'],
    ['ja', 'making-it-yours--launcher'],
  ])('in %s, in %s', async (language, id) => {
    await storybook.tell('updateGlobals', { globals: { language } });
    expect((await show(id)).errors).toEqual([]);
    const outside = await storybook.page.locator('.story [part]:not(.chips *)').evaluateAll((parts) =>
      parts.flatMap((part) => {
        const { left, right } = part.getBoundingClientRect();
        return left < 0 || right > innerWidth ? part.getAttribute('part') : [];
      }),
    );
    expect(outside).toEqual([]);
  });
});

describe('Storybook', () => {
  it('has stories and an API page for every element', () => {
    expect(elements).not.toEqual([]);
    const ids = elements.flatMap(({ tagName }) => [`elements-${tagName}--default`, `elements-${tagName}--docs`]);
    expect(entries.map(({ id }) => id)).toEqual(expect.arrayContaining(ids));
  });

  it('sets and removes attributes and custom properties by their controls, and keeps the conversation', async () => {
    const { page, tell } = storybook;
    const storyId = 'modes--round-robin';
    await show(storyId);
    await tell('updateStoryArgs', {
      storyId,
      updatedArgs: { locked: true, mode: 'council', '--roundtable-radius': '3px' },
    });
    expect(await page.locator('[part=frame]').evaluate((frame) => getComputedStyle(frame).borderRadius)).toBe('3px');
    await page.locator('[part=mode]', { hasText: 'Council' }).waitFor();
    await page.locator('[part=add-agent]').waitFor({ state: 'detached' });
    await tell('resetStoryArgs', { storyId });
    await page.locator('[part=add-agent]').waitFor();
    expect(await page.locator('.agent [part=author]').allTextContents()).toEqual(['Ada', 'Brook']);
  });

  it('shows code with a backend and agents on an API page, and has room for the launcher there', async () => {
    const page = await storybook.browser.newPage();
    onTestFinished(() => page.close());
    const visit = (tag) => page.goto(`${storybook.url}iframe.html?viewMode=docs&id=elements-${tag}--docs`);
    await visit('agent-list');
    await page.getByText('Show code').first().click();
    const code = page.locator('pre', { hasText: '<agent-list' }).first();
    await expect.poll(() => code.innerText()).toMatch(/backend="demo"[^]*<chat-agent name="Ada"/);

    await visit('agent-roundtable');
    const story = page.locator('.story').first();
    await story
      .locator('agent-roundtable')
      .evaluate((element) => ['launcher', 'open'].map((name) => element.setAttribute(name, '')));
    await story.locator('[part=window]').waitFor();
    const [box, window] = await Promise.all([story, story.locator('[part=window]')].map((it) => it.boundingBox()));
    expect(window.y).toBeGreaterThan(box.y);
  });

  it('themes the widget by the playground’s controls, and gives the rule to copy', async () => {
    const { page, tell } = storybook;
    const storyId = 'theme-playground--playground';
    await show(storyId);
    await tell('updateStoryArgs', { storyId, updatedArgs: { accent: '#800080' } });
    const background = await page.locator('[part~=send]').evaluate((send) => getComputedStyle(send).backgroundColor);
    expect(background).toBe('rgb(128, 0, 128)');
    expect(await page.locator('.story pre').textContent()).toContain('--roundtable-accent: #800080;');
  });

  it('changes the scheme, the language and the direction from the toolbar', async () => {
    const { page, tell } = storybook;
    await show('elements-conversation-panel--default');
    onTestFinished(() => tell('updateGlobals', { globals: { scheme: 'system', language: 'en' } }));
    await tell('updateGlobals', { globals: { scheme: 'dark', language: 'ar' } });
    const seen = await page.locator('[part=thread]').evaluate((thread) => {
      const { colorScheme, direction } = getComputedStyle(thread);
      return { colorScheme, direction, isArabic: thread.matches(':lang(ar)') };
    });
    expect(seen).toEqual({ colorScheme: 'dark', direction: 'rtl', isArabic: true });
  });

  it('lists everything in the manifest on an element’s API page', async () => {
    const { page } = storybook;
    const element = elements.find(({ tagName }) => tagName === 'conversation-panel');
    await page.evaluate((storyId) => {
      globalThis.__STORYBOOK_ADDONS_CHANNEL__.emit('setCurrentStory', { storyId, viewMode: 'docs' });
    }, 'elements-conversation-panel--docs');
    await page.getByText('::part(thread)').waitFor();
    expect(await page.locator('.docblock-argstable td:first-child').allTextContents()).toEqual(
      expect.arrayContaining([
        '.store',
        ...element.attributes.map(({ name }) => name),
        ...element.slots.map(({ name }) => `slot="${name}"`),
        ...element.cssParts.map(({ name }) => `::part(${name})`),
      ]),
    );
  });

  it('talks to the reader’s endpoint with their key, which reaches no address and no storage', async () => {
    const key = 'sk-story-test-key';
    const backend = await serveWidget('', { reply: () => ['Hello from ', 'your server.'] });
    const page = await storybook.browser.newPage();
    onTestFinished(() => page.close().then(backend.close));
    const addresses = [];
    page.on('request', (request) => addresses.push(request.url()));
    await page.goto(`${storybook.url}?path=/story/your-own-endpoint--your-own-endpoint&globals=a11y.manual:!true`);

    const story = page.frameLocator('#storybook-preview-iframe');
    await story.getByLabel('Endpoint').fill(`${backend.url}v1`);
    await story.getByLabel('Model').fill('small');
    await story.getByLabel('API key').fill(key);
    await story.getByLabel('API key').press('Enter');
    await say(story, 'Hi');
    await story.getByRole('log').getByText('Hello from your server.').waitFor();

    expect(backend.requests).toMatchObject([{ headers: { authorization: `Bearer ${key}` }, body: { model: 'small' } }]);
    const stored = await page.evaluate(() => ({ ...localStorage, ...sessionStorage, cookie: document.cookie }));
    expect(JSON.stringify([addresses, page.frames().map((frame) => frame.url()), stored])).not.toContain(key);
  });
});
