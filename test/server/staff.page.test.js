import { randomUUID } from 'node:crypto';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { launchBrowser } from '../support/browser.js';
import { ballot, decisionsIn, voters } from '../support/voting.js';
import { MODULE_SCRIPT, say, serveWidget } from '../support/widget-site.js';
import { connect, useServer } from './support.js';

const origins = [];
const grants = {
  Ann: () => ({ read: true, manage: true }),
  Staff: (id) => ({ staff: true, manage: id === 'managed' }),
  'Staff with a list': () => ({ staff: true, readable: (ids) => ids }),
  'Manager with a list': (id) => ({ staff: true, manage: !!id, readable: (ids) => ids }),
};
let browser, site;

beforeAll(async () => {
  [browser, site] = await Promise.all([launchBrowser(), serveWidget(MODULE_SCRIPT)]);
  origins.push(site.url);
});

afterAll(async () => {
  await browser.close();
  site.close();
});

const server = useServer({
  origins,
  hasStaff: true,
  authorize({ headers }, conversationId) {
    const name = headers.get('user-agent');
    return { id: name, name, speak: true, ...grants[name](conversationId) };
  },
});

const as = (name, id) => connect(server, id, { headers: { 'user-agent': name } });
const button = (page, name) => page.getByRole('button', { name });
const announced = (page) => page.locator('.announcer p').allTextContents();

async function open(name, id) {
  const page = await browser.newPage({ userAgent: name });
  onTestFinished(() => page.close());
  await page.goto(site.url);
  const markup = `<conversation-list></conversation-list>
    <agent-roundtable backend="server" endpoint="${server.endpoint}" conversation="${id}"></agent-roundtable>`;
  await page.evaluate((markup) => (document.body.innerHTML = markup), markup);
  await button(page, /^Bo/).waitFor();
  return page;
}

it.each([
  ['Staff', ['More for managed']],
  ['Staff with a list', []],
  ['Manager with a list', ['More for managed', 'More for open', 'More for other']],
])('the list offers Rename and Delete only where they are allowed: %s', async (name, offered) => {
  for (const id of ['managed', 'open', 'other']) await (await as('Ann', id)).send(id);
  const page = await open(name, 'open');
  await page.locator('conversation-list .title', { hasText: 'managed' }).waitFor();
  const menus = page.locator('conversation-list [part=more]');
  await expect.poll(() => menus.evaluateAll((all) => all.map(({ ariaLabel }) => ariaLabel).sort())).toEqual(offered);
});

async function whisperDuringTakeover() {
  const id = randomUUID();
  const [page, staff] = await Promise.all([open('Ann', id), as('Staff', id)]);
  await page.locator('agent-roundtable').evaluate(({ store }) => store.configure({ draftTo: ['bo'] }));
  await staff.takeOver();
  await page.locator('[part=round]', { hasText: 'A colleague joined' }).waitFor();
  await say(page, 'Hush');
  await page.getByText('cannot read whispers').first().waitFor();
  return { page, staff };
}

it('whoever whispers during a takeover is told why it is not sent, and keeps their words', async () => {
  const { page, staff } = await whisperDuringTakeover();
  expect(await page.locator('[part=composer]').inputValue()).toBe('Hush');

  await button(page, 'Stop whispering').click();
  await say(page, 'Aloud');
  await expect.poll(() => staff.$messages.get().map(({ text }) => text)).toEqual(['Aloud']);
});

it('a refusal that names the takeover goes with the hand-back, and any other stays', async () => {
  const { page, staff } = await whisperDuringTakeover();
  const notices = () => page.locator('[part~=notice]').allInnerTexts();
  expect(await notices()).toEqual([expect.stringContaining('cannot read whispers')]);
  await staff.handBack();
  await expect.poll(notices).toEqual([]);

  const lastLine = () => page.locator('.handover').last().innerText();
  await staff.takeOver();
  await expect.poll(lastLine).toBe('A colleague joined');
  await page.locator('agent-roundtable').evaluate(({ store }) => store.notify({ kind: 'refused', detail: 'Too big' }));
  await staff.handBack();
  await expect.poll(lastLine).toBe('The agents are answering again');
  expect(await notices()).toEqual([expect.stringContaining('Too big')]);
});

/** Ada gives `answer`, and Bo thinks until he is stopped. */
async function askUntilBoStalls(answer, ask) {
  server.adapter = {
    async *respond({ agent }, { signal }) {
      if (agent.id === 'ada') yield { type: 'text', text: answer };
      else if (!signal.aborted) await new Promise((resolve) => signal.addEventListener('abort', resolve));
    },
  };
  const id = randomUUID();
  const [page, ann, staff] = await Promise.all([open('Ann', id), as('Ann', id), as('Staff', id)]);
  void ask(ann);
  return { page, ann, staff };
}

/** Ada has voted, and Bo has yet to. */
async function beginVote(ask = (ann) => ann.decide('When?', { options: ['today', 'never'], rule: 'unanimous' })) {
  const { page, ann, staff } = await askUntilBoStalls(ballot('today'), ask);
  await page.getByText('1 of 2 have answered').waitFor();
  return { page, ann, staff };
}

async function takeOverDuringVote(ask) {
  const { page, staff } = await beginVote(ask);
  await staff.takeOver();
  await page.locator('[part=round]', { hasText: 'A colleague joined, which stopped the vote' }).waitFor();
  server.adapter = voters({ ada: 'today', bo: 'today' });
  return { page, staff };
}

it('the person is told that a takeover stopped their vote, and has it go on afterwards', async () => {
  const { page, staff } = await takeOverDuringVote();
  await expect.poll(() => announced(page)).toContain('A colleague joined, which stopped the vote');
  expect(await page.locator('[part=retry]').count()).toBe(0);
  await staff.handBack();
  await page.locator('[part=round]', { hasText: 'The agents are answering again' }).waitFor();
  await expect.poll(() => page.locator('[part=retry]').allInnerTexts()).toEqual(['Retry']);
  await button(page, 'Retry').click();
  await expect.poll(() => decisionsIn(staff)).toMatchObject([{ choice: 'today' }]);
});

it.each(['council', 'debate'])('the person is told that a takeover stopped a %s', async (mode) => {
  const { page, staff } = await askUntilBoStalls('Today.', (ann) => {
    ann.updateAgent('ada', { side: 'for' });
    ann.updateAgent('bo', { side: 'against' });
    ann.setChatMode(mode);
    return ann.send('When?');
  });
  await page.getByText('Today.').first().waitFor();
  await staff.takeOver();
  const lines = () => page.locator('.handover').allInnerTexts();
  await expect.poll(lines).toEqual(['A colleague joined, which stopped the discussion']);
});

it('a vote after which staff have written is put again with one press', async () => {
  const { page, staff } = await takeOverDuringVote();
  await staff.send('Can I help?');
  await staff.handBack();
  await button(page, 'Put it to a vote again').click();
  await expect.poll(() => decisionsIn(staff)).toMatchObject([{ choice: 'today', options: ['today', 'never'] }]);
  const asked = staff.$messages.get().filter(({ text }) => text === 'When?');
  expect(asked.map(({ procedure }) => procedure.settings.rule)).toEqual(['unanimous', 'unanimous']);
  await expect.poll(() => button(page, 'Put it to a vote again').count()).toBe(0);
});

it('a vote of the Decide mode is offered again too, also after a call for a person', async () => {
  const { page, staff } = await takeOverDuringVote((ann) => {
    ann.setChatMode('decide');
    ann.setModeSettings({ options: ['today', 'never'] });
    return ann.send('When?');
  });
  await staff.send('Can I help?');
  await staff.handBack();
  await button(page, 'Talk to a person').click();
  await page.locator('[part=round]', { hasText: 'A person has been called' }).waitFor();
  await button(page, 'Put it to a vote again').click();
  await expect.poll(() => decisionsIn(staff)).toMatchObject([{ choice: 'today', options: ['today', 'never'] }]);
});

it('a takeover is not said to have stopped a vote that the person had stopped', async () => {
  const { page, ann, staff } = await beginVote();
  ann.stop();
  await expect.poll(() => staff.$floor.get().busy).toBe(false);
  await staff.takeOver();
  await expect.poll(() => page.locator('.handover').allInnerTexts()).toEqual(['A colleague joined']);
});

it('a vote that is held names its options, and offers Send once the agents are back', async () => {
  const { page, ann, staff } = await beginVote();
  void ann.decide('Where?', { options: ['here', 'there'] }).catch(() => {});
  const held = page.locator('[part=waiting]', { hasText: 'Options: here, there' });
  await held.waitFor();
  await staff.takeOver();
  await held.getByText('Not sent yet').waitFor();
  expect(await held.getByRole('button').allInnerTexts()).toEqual(['Cancel']);
  await staff.handBack();
  await button(held, 'Send').waitFor();
});
