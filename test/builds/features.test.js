// Every feature that a visitor can meet, on what ships. The other suites go deeper, each on one build.
import { rmSync } from 'node:fs';
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, it, onTestFinished } from 'vitest';
import { openWindow } from '../../scripts/browsers/windows.js';
import { projectWith, startCli } from '../support/cli.js';
import { docxOf, paragraph, pdfOf } from '../support/document-files.js';
import { fakeSpeech } from '../support/fake-speech.js';
import { roundtable } from '../support/widget-site.js';
import { serveBuild } from './support/site.js';
import { visitorOf } from './support/visitor.js';

const BROWSER = process.env.TEST_BROWSER ?? 'chromium';
const BUILDS = BROWSER === 'chromium' ? ['module', 'classic', 'bundled'] : ['module'];
const BODY = '[part~=body]';
let browser, page, visitor;

beforeAll(async () => {
  browser = await openWindow(BROWSER);
  page = browser.page;
  visitor = visitorOf(page);
});
afterAll(() => browser?.close());

describe.each(BUILDS)(`the %s build in ${BROWSER}`, (build) => {
  let site;
  beforeAll(async () => (site = await serveBuild(build)) && site.close);
  beforeEach(() => {
    Object.assign(site, { requests: [], answer: () => `Reply ${site.requests.length}.`, isFailing: () => false });
  });
  afterEach(async () => expect(await page.evaluate(() => window.faults)).toEqual([]));

  async function open(markup = site.markup) {
    site.markup = markup;
    await page.goto(site.url);
    await visitor.eventually(() => !!window.AgentRoundtable).toBe(true);
  }

  async function exchange(text = 'Hello') {
    const count = site.requests.length;
    await visitor.say(text);
    await expect.poll(() => site.requests.length).toBeGreaterThan(count);
    await visitor.untilIdle();
  }

  const untilSaved = () => visitor.texts('[part~=save]').toEqual(['Saved']);
  const lastRequest = () => JSON.stringify(site.requests.at(-1).messages);

  it('draws formulas, code colours, tables, entities and reasoning', async () => {
    const table = '| Plan | Price |\n| - | - |\n| Caf&eacute; | $5 |';
    site.answer = () => [{ reasoning_content: 'Hm.' }, `So $x^2$.\n\n\`\`\`js\nconst a = 'b';\n\`\`\`\n\n${table}`];
    await open(roundtable());
    await exchange();
    await visitor.texts('math msup').toEqual(['x2']);
    await visitor.texts('td').toEqual(['Café', '$5']);
    await visitor.sees('[part~=reasoning]');
    const colours = () => new Set(window.find('pre span').map((span) => getComputedStyle(span).color)).size;
    await visitor.eventually(colours).toBeGreaterThan(1);
  });

  it('shows Markdown alone, takes dictation and reads the reply aloud', async () => {
    site.answer = () => '**Quite** so.';
    await open(`${roundtable()}<chat-markdown text="*Alone*"></chat-markdown>`);
    await visitor.sees('em', 'Alone');
    await page.evaluate(fakeSpeech);
    await page.evaluate(async () => {
      const { loadSpeech, registerExtension } = window.AgentRoundtable;
      registerExtension(await loadSpeech({ readAloud: 'auto', dictation: true }));
    });
    await visitor.click('[part~=dictate]');
    await page.evaluate(() => window.fakeSpeech.recognitions[0].hear('Is it'));
    await visitor.click('[part~=dictate]');
    await visitor.click('[part~=send]');
    await visitor.eventually(() => window.fakeSpeech.spoken.map(({ text }) => text)).toEqual(['Quite so.']);
    expect(lastRequest()).toContain('Is it');
  });

  it('takes turns, follows a mention and keeps a whisper', async () => {
    await open(roundtable());
    await exchange();
    await visitor.type('@Ce');
    await visitor.click('[role=option]', 'Cedar');
    await exchange('and you?');
    await visitor.choose('add', 'Whisper');
    await visitor.click('dialog label', 'Birch');
    await page.keyboard.press('Enter');
    await exchange('marzipan');
    expect(lastRequest()).toContain('marzipan');
    await page.evaluate(() => document.querySelector('agent-roundtable').store.configure({ draftTo: undefined }));
    await exchange('Everyone again');
    expect(lastRequest()).not.toContain('marzipan');
    await visitor.texts('[part~=agent-message] [part~=author]').toEqual(['Atlas', 'Cedar', 'Birch', 'Atlas']);
  });

  it('sends a picture, and a text file that is not Unicode', async () => {
    await open(roundtable());
    await visitor.sees('textarea');
    await page.evaluate(async () => {
      const canvas = Object.assign(document.createElement('canvas'), { width: 40, height: 30 });
      canvas.getContext('2d').fillRect(0, 0, 20, 20);
      const inCyrillic = (text) => Uint8Array.from(text, (letter) => letter.charCodeAt(0) - (letter > 'z' ? 848 : 0));
      const files = [
        new File([await new Promise((resolve) => canvas.toBlob(resolve))], 'chart.png', { type: 'image/png' }),
        new File([inCyrillic('город,погода\nМосква,дождь и сильный ветер\nКазань,ясно и тепло\n')], 'weather.csv'),
      ];
      const drop = new Event('drop', { bubbles: true, composed: true, cancelable: true });
      window.find('textarea')[0].dispatchEvent(Object.assign(drop, { dataTransfer: { types: ['Files'], files } }));
    });
    await visitor.sees('[part~=file]', 'weather.csv');
    await exchange('Look');
    expect(lastRequest()).toMatch(/Москва,дождь.*data:image\/|data:image\/.*Москва,дождь/);
    await visitor.sees('[part~=user-message] :is(canvas, img)');
  });

  it('sends a PDF and a DOCX as text, and answers from its documents', async () => {
    await open(roundtable(`documents='[{ "name": "Refunds", "text": "Paid within 30 days." }]'`));
    await visitor.sees('textarea');
    const contents = {
      'plan.pdf': [...pdfOf(['From the PDF'])],
      'terms.docx': [...docxOf(paragraph('From the DOCX'))],
    };
    await page.evaluate((contents) => {
      const files = Object.entries(contents).map(([name, bytes]) => new File([Uint8Array.from(bytes)], name));
      const drop = new Event('drop', { bubbles: true, composed: true, cancelable: true });
      window.find('textarea')[0].dispatchEvent(Object.assign(drop, { dataTransfer: { types: ['Files'], files } }));
    }, contents);
    await visitor.sees('[part~=file]', 'terms.docx');
    await exchange('Is there a refund?');
    expect(lastRequest()).toMatch(/From the PDF.*From the DOCX.*Paid within 30 days/);
    await visitor.sees('[part~=sources]', 'Refunds');
  });

  it('runs a tool once it is approved, and lists what a reply cites', async () => {
    const call = { index: 0, id: 'call', function: { name: 'forecast', arguments: '{"city":"Oslo"}' } };
    site.answer = () => (site.requests.length === 1 ? { tool_calls: [call] } : 'Mild.');
    await open(roundtable());
    await page.evaluate(() => {
      const parameters = { type: 'object', properties: { city: { type: 'string' } }, required: ['city'] };
      const run = ({ city }) => `12 °C in ${city}`;
      document.querySelector('agent-roundtable').tools = [{ name: 'forecast', description: '', parameters, run }];
    });
    await visitor.say('Weather?');
    await visitor.click('button', 'Approve');
    await visitor.sees(BODY, 'Mild.');
    expect(lastRequest()).toContain('12 °C in Oslo');
  });

  it('regenerates, searches and shows the totals from its menus', async () => {
    await open(roundtable());
    await exchange();
    await visitor.choose('actions', 'Regenerate');
    await visitor.texts(BODY).toEqual(['Hello', 'Reply 2.']);
    await visitor.choose('more', 'Cost and health');
    await visitor.sees('dialog table', 'Atlas');
    await visitor.click('dialog button', 'Close');
    await visitor.choose('more', 'Search');
    await visitor.click('[part~=search] input');
    await page.keyboard.type('reply');
    await visitor.sees('[part~=search]', '1 of 1');
  });

  it('adds an agent, changes the mode and runs a discussion', async () => {
    await open(roundtable());
    await visitor.click('button', 'Add an agent');
    await visitor.click('dialog input[name=name]');
    await page.keyboard.type('Dune');
    await page.keyboard.press('Enter');
    await visitor.sees('[part~=agent]', 'Dune');
    await visitor.click('button', 'Round robin');
    await visitor.click('[role^=menuitem]', 'Council');
    await exchange();
    await visitor.texts('[part~=author]', 'Dune').toHaveLength(1);
    expect(site.requests).toHaveLength(5);
    await visitor.choose('run-menu', 'Run 1 round');
    await expect.poll(() => site.requests.length).toBe(10);
  });

  it('keeps the thread and the draft over a reload, and lists the conversation', async () => {
    await open(`${roundtable('persist="kept"')}<conversation-list></conversation-list>`);
    await exchange('Keep this');
    await untilSaved();
    await visitor.type('Half a thought');
    await open();
    await visitor.texts(BODY).toEqual(['Keep this', 'Reply 1.']);
    await visitor.eventually(() => window.find('textarea')[0].value).toBe('Half a thought');
    await visitor.sees('li', 'Keep this');
    await page.evaluate(() => window.AgentRoundtable.eraseConversations('kept'));
    await visitor.texts(BODY).toEqual([]);
  });

  it.runIf(build === 'module')(
    'says that it is not saving while the code for that fails, and saves all after',
    async () => {
      site.isFailing = (path) => path.includes('storing');
      await open(roundtable('persist="late"'));
      await exchange();
      await visitor
        .texts('[part~=notice] span')
        .toEqual([expect.stringMatching(/^History is not being saved, since part/)]);
      site.isFailing = () => false;
      await untilSaved();
      await open();
      await visitor.texts(BODY).toEqual(['Hello', 'Reply 1.']);
    },
  );

  it.skipIf(build === 'classic')('saves and draws although each late file fails at first', async () => {
    const asked = new Set(['/in-page.js', '/module.js', '/dist/agent-roundtable.js', '/app/main.js']);
    await open(roundtable());
    for (const url of await page.evaluate(() => performance.getEntriesByType('resource').map(({ name }) => name)))
      asked.add(new URL(url).pathname);
    site.isFailing = (path) => !asked.has(path) && !!asked.add(path);
    site.answer = () => '**Here.**';
    await open(roundtable('persist="flaky"'));
    await exchange();
    await visitor.sees(`${BODY} strong`);
    await untilSaved();
    await open();
    await visitor.texts(BODY).toEqual(['Hello', 'Here.']);
  });

  it.each([
    ['de', 'Nachricht'],
    ['ja', 'メッセージ'],
    ['ar', 'رسالة'],
  ])('speaks %s behind the launcher', async (lang, word) => {
    await open(roundtable(`lang="${lang}" launcher greeting="Welcome"`));
    await visitor.click('[part~=launcher]');
    await visitor.sees('[part~=greeting]', 'Welcome');
    await visitor.eventually(() => window.find('textarea')[0]?.placeholder).toContain(word);
  });

  it('talks through the server, which has the thread after a reload', async () => {
    const config = { backend: 'openai', endpoint: `${site.url}v1`, agents: [{ name: 'Ada' }], origins: [site.url] };
    const project = projectWith(config);
    const server = await startCli(project);
    onTestFinished(() => server.kill().then(() => rmSync(project, { recursive: true })));
    await open(`<agent-roundtable backend="server" endpoint="${server.endpoint}"></agent-roundtable>`);
    await visitor.sees('[part~=agent]', 'Ada');
    await visitor.say('Hello');
    await visitor.texts(BODY).toEqual(['Hello', 'Reply 1.']);
    await open();
    await visitor.texts(BODY).toEqual(['Hello', 'Reply 1.']);
  });
});
