import axe from 'axe-core';
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, it } from 'vitest';
import { launchBrowser } from '../support/browser.js';
import { MODULE_SCRIPT, serveWidget } from '../support/widget-site.js';

const BARE_ELEMENTS = '<main><agent-list></agent-list><chat-mode-selector></chat-mode-selector></main>';

let browser, site, page, errors;

beforeAll(async () => {
  [browser, site] = await Promise.all([launchBrowser(), serveWidget(MODULE_SCRIPT + BARE_ELEMENTS)]);
  page = await browser.newPage({ viewport: { width: 800, height: 600 }, reducedMotion: 'reduce' });
  page.on('pageerror', (error) => errors.push(error.message));
});

afterAll(async () => {
  await browser.close();
  site.close();
});

/** The backend waits for the test: `step('text')` sends text, `step()` ends the reply, `step(error)` fails it. */
beforeEach(async () => {
  errors = [];
  await page.goto(site.url);
  await page.evaluate(async () => {
    window.store = document.querySelector('agent-list').store;
    async function* respond() {
      for (let next; (next = await new Promise((resolve) => (window.step = resolve)));) {
        if (next instanceof Error) throw next;
        yield { type: 'text', text: next };
      }
    }
    await window.store.ready;
    window.store.configure({ adapter: { respond }, agents: ['Atlas', 'Birch', 'Cedar'].map((name) => ({ name })) });
  });
});

afterEach(() => expect(errors).toEqual([]));

const button = (name) => page.getByRole('button', { name });
const toggle = (name) => button(new RegExp(`^${name}\\b`));
const order = () => page.locator('.name').allTextContents();
const statuses = () => page.locator('[part=agent-status]').allTextContents();
const focused = () => page.evaluate(() => document.activeElement.shadowRoot?.activeElement?.title);
const step = (next) => page.evaluate((next) => window.step(next), next);
const send = () => page.evaluate(() => void window.store.send('Hi'));

async function choose(agent, item) {
  await button(`Options for ${agent}`).click();
  await page.getByRole('menuitem', { name: item }).click();
}

function addAgents(count) {
  return page.evaluate((count) => {
    for (let index = 0; index < count; index++) window.store.addAgent({ name: `Agent ${index}` });
  }, count);
}

describe('<agent-list>', () => {
  it('shows who thinks, speaks, failed and comes next', async () => {
    expect(await statuses()).toEqual(['next', '', '']);
    await send();
    await expect.poll(statuses).toEqual(['thinking…', 'then', '']);
    await step('Well');
    await expect.poll(statuses).toEqual(['speaking…', 'then', '']);
    await step();
    await expect.poll(statuses).toEqual(['', 'next', '']);
    await send();
    await expect.poll(statuses).toEqual(['', 'thinking…', 'then']);
    await step(new Error('Down'));
    await expect.poll(statuses).toEqual(['', 'failed', '']);
  });

  it('tells a pick from a rotation, and a second press leaves nobody enabled', async () => {
    await toggle('Cedar').click();
    expect(await statuses()).toEqual(['', '', 'your pick']);
    expect(await page.getByRole('button', { pressed: true }).getAttribute('title')).toBe('Cedar');
    await toggle('Cedar').click();
    expect(await page.getByRole('button', { pressed: true }).count()).toBe(0);
  });

  it('muting the next speaker passes the turn on', async () => {
    await choose('Atlas', 'Mute');
    expect(await statuses()).toEqual(['muted', 'next', '']);
  });

  it('adds and edits an agent, and refuses a taken name without losing the form', async () => {
    await button('Add an agent').click();
    await page.getByLabel('Instructions').fill('Be brief.');
    await page.getByLabel('Name').fill(' birch ');
    await page.keyboard.press('Enter');
    expect(await page.getByRole('alert').innerText()).toContain('already called "birch"');
    await page.getByLabel('Name').fill('<b>Dune</b>');
    await page.keyboard.press('Enter');
    expect(await order()).toEqual(['Atlas', 'Birch', 'Cedar', '<b>Dune</b>']);

    await choose('<b>Dune</b>', 'Edit');
    await page.getByLabel('Model').fill('large');
    await button('Save').click();
    const agent = await page.evaluate(() => window.store.$agents.get().at(-1));
    expect(agent).toMatchObject({ instructions: 'Be brief.', model: 'large' });
  });

  it('asks before removing an agent, and keeps the focus in the list', async () => {
    await choose('Birch', 'Remove');
    await button('Cancel').click();
    expect(await order()).toHaveLength(3);
    await choose('Birch', 'Remove');
    await button('Remove').click();
    expect(await order()).toEqual(['Atlas', 'Cedar']);
    await expect.poll(focused).toBe('Atlas');
  });

  it('reorders by keyboard, says so, and keeps the focus on the agent', async () => {
    await toggle('Atlas').press('ArrowRight');
    await page.keyboard.press('Alt+ArrowRight');
    await page.keyboard.press('Alt+ArrowRight');
    await expect.poll(order).toEqual(['Atlas', 'Cedar', 'Birch']);
    await page.keyboard.press('Alt+Home');
    await expect.poll(order).toEqual(['Birch', 'Atlas', 'Cedar']);
    expect(await focused()).toBe('Birch');
    expect(await page.getByRole('status').textContent()).toBe('Birch is now 1 of 3');
  });

  it('acts on keys in the order in which they are pressed', async () => {
    await toggle('Atlas').focus();
    for (const key of ['End', 'ArrowLeft', 'Alt+Home', 'ArrowRight', 'Alt+End']) await page.keyboard.press(key);
    await expect.poll(order).toEqual(['Birch', 'Cedar', 'Atlas']);
    expect(await focused()).toBe('Atlas');
  });

  it('follows the arrow keys on a right-to-left page', async () => {
    await page.evaluate(() => (document.dir = 'rtl'));
    await toggle('Atlas').press('ArrowLeft');
    await expect.poll(focused).toBe('Birch');
  });

  it('reorders by drag and by menu, without picking anyone', async () => {
    await toggle('Cedar').dragTo(toggle('Atlas'));
    await expect.poll(order).toEqual(['Cedar', 'Atlas', 'Birch']);
    await choose('Birch', 'Move earlier');
    expect(await order()).toEqual(['Cedar', 'Birch', 'Atlas']);
    expect(await statuses()).toEqual(['', '', 'next']);
  });

  it('with 60 agents stays small, takes two tab stops and scrolls to whoever is next', async () => {
    await addAgents(57);
    await page.evaluate(() => window.store.toggleAgent(window.store.$agents.get().at(-1).id));
    const list = await page.locator('agent-list').boundingBox();
    expect(list.height).toBeLessThan(130);
    await expect.poll(async () => (await toggle('Agent 56').boundingBox()).y).toBeLessThan(list.y + list.height - 30);
    expect(await page.locator('agent-list [tabindex="0"]').count()).toBe(2);
  });

  it('when locked, only picks and mutes', async () => {
    await page.locator('agent-list').evaluate((list) => list.setAttribute('locked', ''));
    await toggle('Atlas').press('Alt+ArrowRight');
    await toggle('Cedar').dragTo(toggle('Atlas'));
    await button('Options for Birch').click();
    await expect.poll(() => page.getByRole('menuitem').allInnerTexts()).toEqual(['Mute']);
    expect(await button('Add an agent').count()).toBe(0);
    expect(await order()).toEqual(['Atlas', 'Birch', 'Cedar']);
  });

  it('leaves out what the backend cannot honour, and gives the reason where the state still shows', async () => {
    await page.evaluate(() => {
      const restrictions = () => ({ roster: 'The debate has begun.', 'turn-order': 'The backend decides.' });
      window.store.configure({ adapter: { async *respond() {}, restrictions } });
    });
    await toggle('Birch').press('Enter');
    expect(await statuses()).toEqual(['next', '', '']);
    expect(await toggle('Birch').isDisabled()).toBe(true);
    expect(await toggle('Birch').getAttribute('title')).toBe('The backend decides.');
    expect(await page.locator('[part=mode]').getAttribute('title')).toBe('The backend decides.');
    expect(await button(/Add an agent|Chat mode|Options for/).count()).toBe(0);
  });

  it('is locked by a roundtable that stands apart from it, and so is the mode', async () => {
    await page.evaluate(() => {
      const roundtable = Object.assign(document.createElement('agent-roundtable'), {
        store: window.store,
        locked: true,
      });
      document.body.append(Object.assign(roundtable, { hidden: true }));
    });
    await expect.poll(() => button(/Add an agent|Chat mode/).count()).toBe(0);
    await button('Options for Birch').click();
    expect(await page.getByRole('menuitem').allInnerTexts()).toEqual(['Mute']);
    await page.evaluate(() => (document.querySelector('agent-roundtable').locked = false));
    await button('Chat mode').waitFor();
  });

  it('offers a visitor only the pick, and a reader nothing', async () => {
    const grant = (speak) =>
      page.evaluate((speak) => window.store.configure({ rights: { speak, manage: false, rewrite: false } }), speak);
    await grant(true);
    await expect.poll(() => page.getByRole('button', { disabled: false }).count()).toBe(3);
    await grant(false);
    await expect.poll(() => page.getByRole('button', { disabled: false }).count()).toBe(0);
  });

  it('names whom the draft mentions as next, and then whoever a waiting message does', async () => {
    await page.evaluate(() => window.store.setDraft('@Cedar, you?'));
    await expect.poll(statuses).toEqual(['', '', 'next']);
    await page.evaluate(() => {
      void window.store.send('First');
      void window.store.sendDraft();
    });
    await expect.poll(statuses).toEqual(['thinking…', '', 'then']);
  });

  it('takes a click on the moderator’s fallback as a pick', async () => {
    await page.evaluate(() => window.store.setChatMode('moderated'));
    await expect.poll(() => page.getByRole('button', { pressed: true }).count()).toBe(0);
    await toggle('Atlas').click();
    await expect.poll(statuses).toEqual(['your pick', '', '']);
    expect(await toggle('Atlas').getAttribute('aria-pressed')).toBe('true');
  });

  it('refuses a name that is the person’s, or differs from another only in its spaces', async () => {
    await page.evaluate(() => window.store.addAgent({ name: 'Ada B' }));
    await button('Add an agent').click();
    for (const name of ['User', 'Ada  B']) {
      await page.getByLabel('Name').fill(name);
      await page.keyboard.press('Enter');
      await page
        .getByRole('alert')
        .getByText(`already called "${name.replace('  ', ' ')}"`)
        .waitFor();
    }
  });

  it('offers the backends that exist with their models, and still takes a model where they cannot be listed', async () => {
    await page.evaluate(() => {
      const serving = (listModels) => ({ async *respond() {}, listModels });
      const local = serving(async () => ['tiny', 'small']);
      const hosted = serving(({ endpoint }) => Promise.reject(new Error(endpoint)));
      const agents = [
        { name: 'Atlas', backend: 'local' },
        { name: 'Birch', backend: 'hosted', endpoint: 'https://models.example/v1?key=1' },
      ];
      window.store.configure({ adapter: undefined, adapters: { local, hosted }, agents });
    });
    await button('Add an agent').click();
    const suggested = () => page.locator('datalist option').evaluateAll((all) => all.map(({ value }) => value));
    await expect.poll(suggested).toEqual(['tiny', 'small']);
    expect(await page.locator('select option').evaluateAll((all) => all.map(({ text }) => text))).toEqual([
      'local',
      'hosted · models.example',
    ]);
    await page.getByLabel('Backend').selectOption({ index: 1 });
    await page.getByText('The models could not be listed').waitFor();
    expect(await suggested()).toEqual([]);
    await page.getByLabel('Name').fill('Dune');
    await page.locator('input[name=model]').fill('large');
    await page.keyboard.press('Enter');
    const added = await page.evaluate(() => window.store.$agents.get().at(-1));
    expect(added).toMatchObject({
      name: 'Dune',
      backend: 'hosted',
      endpoint: 'https://models.example/v1?key=1',
      model: 'large',
    });
  });

  it('on a phone, opens any agent’s menu without picking it, and tells apart two with one initial', async () => {
    await page.addStyleTag({ content: 'main { width: 340px }' });
    await page.evaluate(() => window.store.updateAgent('cedar', { name: 'Bo' }));
    await expect.poll(() => page.locator('[part=avatar]').allInnerTexts()).toEqual(['A', 'Bi', 'Bo']);
    await button('Options for Bo').click();
    await page.getByRole('menu', { name: 'Bo' }).waitFor();
    expect(await statuses()).toEqual(['next', '', '']);
  });
});

describe('<chat-mode-selector>', () => {
  it('offers each registered mode with its description, by keyboard', async () => {
    const content = `import { registerChatMode } from '/dist/agent-roundtable.js';
      const handleConversationProgression = () => ({ toEnable: [], toDisable: [] });
      registerChatMode({ name: 'solo', label: 'Solo', description: 'One keeps the floor.', handleConversationProgression });
      window.isRegistered = true;`;
    await page.addScriptTag({ type: 'module', content });
    await page.waitForFunction('window.isRegistered');
    await button('Chat mode: Round robin').press('Enter');
    await page.getByRole('menuitemradio', { name: 'Round robin', checked: true }).waitFor();
    await page.getByRole('menuitemradio', { name: 'Solo One keeps the floor.' }).waitFor();
    await page.keyboard.press('End');
    await page.keyboard.press('Enter');
    expect(await page.evaluate(() => window.store.$mode.get())).toBe('solo');
    expect(await page.locator('[part=mode]:focus').innerText()).toBe('Solo');
  });

  it('closes on a second press, on Escape and on a press elsewhere', async () => {
    const dismissals = [
      () => button('Chat mode').click(),
      () => page.keyboard.press('Escape'),
      () => page.mouse.click(700, 500),
    ];
    for (const dismiss of dismissals) {
      await button('Chat mode').click();
      await page.getByRole('menu').waitFor();
      await dismiss();
      await page.locator('[role=menu]').waitFor({ state: 'detached' });
      expect(await button('Chat mode').getAttribute('aria-expanded')).toBe('false');
    }
  });
});

it.each([
  ['light', 780],
  ['dark', 300],
])('axe finds nothing in the %s scheme at %i px, with menus and dialogs open', async (scheme, width) => {
  await page.addScriptTag({ content: axe.source });
  await page.addStyleTag({
    content: `html { color-scheme: ${scheme}; background: Canvas } main { width: ${width}px }`,
  });
  const check = async () => {
    const runOnly = ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa'];
    const { violations } = await page.evaluate((runOnly) => window.axe.run({ runOnly }), runOnly);
    expect(violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.failureSummary}`))).toEqual([]);
  };
  await addAgents(5);
  await page.evaluate(() => window.store.muteAgent(window.store.$agents.get()[2].id, true));
  await send();
  await button('Chat mode').click();
  await page.getByRole('menu').waitFor();
  await check();
  await page.keyboard.press('Escape');
  await step(new Error('Down'));
  await check();
  await choose('Atlas', 'Edit');
  await page.getByLabel('Name').fill('');
  await button('Save').click();
  await check();
});
