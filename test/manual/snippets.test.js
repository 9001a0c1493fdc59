import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { checkConfig } from './support/check-config.js';
import { checkCss } from './support/check-css.js';
import { checkHtml, scriptsIn } from './support/check-html.js';
import { checkShell } from './support/check-shell.js';
import { compile } from './support/check-types.js';
import { PAGES, parsePage, read } from './support/pages.js';
import { openSite } from './support/site.js';

const CODE = ['js', 'jsx', 'ts', 'tsx'];
const widget = (attributes, children = '<chat-agent name="Ada"></chat-agent>') =>
  `<agent-roundtable ${attributes}>${children}</agent-roundtable>`;

/** Each has a language, a text, and words from the complaint about it. */
const MISTAKES = [
  ['python', 'print(1)', 'No check knows'],
  ['', 'npm test', 'No check knows'],
  ['js', "import { createStore } from 'agent-roundtable';", 'no exported member'],
  ['js', "import 'agent-roundtable/dist/lib/index.js';", 'Cannot find module'],
  ['js', 'await store.run({ round: 3 });', "'round' does not exist"],
  ['js', "document.querySelector('agent-roundtable').tool = [];", "'tool' does not exist"],
  ['js', 'store.send(', 'expected'],
  ['ts', "document.querySelector('agent-roundtable').locked = true;", 'possibly'],
  ['tsx', "import { ChatAgent } from 'agent-roundtable/react'; <ChatAgent name={1} />;", 'not assignable'],
  ['html', widget('backend="demo"', '<chat-agents></chat-agents>'), 'no <chat-agents>'],
  ['html', widget('backend="demo" username="Ann"'), 'no attribute "username"'],
  ['html', widget('backend="demo"', '<p slot="nowhere"></p>'), 'no slot "nowhere"'],
  ['html', widget('backend="demo" mode="shuffle"'), 'shuffle'],
  ['html', widget('backend="openai" endpoint="/v2"'), '404'],
  ['html', `<script type="module" src="js/agent-roundtable.js"></script>${widget('backend="demo"')}`, '404'],
  ['css', 'agent-roundtable::part(bubble) { color: red }', 'no part "bubble"'],
  ['css', 'agent-list::part(composer) { color: red }', 'no part "composer"'],
  ['css', 'agent-table { color: red }', 'no <agent-table>'],
  ['css', ':root { --roundtable-colour: red }', 'Nothing reads --roundtable-colour'],
  ['css', 'agent-roundtable { colour: red }', 'no "colour"'],
  ['json', '{ "backend": "demo", "agents": [{ "name": "Ada", "prompt": "" }] }', 'prompt'],
  ['sh', 'npm install && npm run serve', 'cannot run "serve"'],
  ['sh', 'npm install agent-roundtable honno', 'honno is not a peer'],
  ['sh', 'npm run bench -- stores', 'no bench/stores'],
  ['sh', 'npm test -- --all', 'Nothing reads --all'],
  ['sh', 'node scripts/size.js', 'no scripts/size.js'],
  ['sh', 'npx agent-roundtable start', 'no command "start"'],
  ['sh', 'npx agent-roundtable serve --listen 80', '--listen'],
  ['sh', 'make', 'No check knows'],
  ['vue', '<agent-roundtable :stores="store" />', 'not a part of'],
  ['svelte', '<agent-roundtable on:agent-update={note} />', 'not a part of'],
].map(([language, text, complaint]) => {
  const page = parsePage('mistake.md', `- A list\n\n  ~~~${language}\n  ${text}\n  ~~~`);
  return { ...page.snippets[0], complaint };
});

const written = PAGES.flatMap(({ snippets }) => snippets);
const SNIPPETS = [...written, ...written.filter(({ language }) => language === 'html').flatMap(scriptsIn)];

let program, site;

beforeAll(async () => {
  program = compile([...SNIPPETS, ...MISTAKES].filter(({ language }) => CODE.includes(language)));
  site = await openSite();
});
afterAll(() => site?.close());

/** The package's tests build these examples and drive them through a conversation. */
function partOf(example) {
  const unindented = (text) => text.replace(/^ +/gm, '');
  return ({ text }) =>
    unindented(read(example)).includes(unindented(text)) ? [] : [`It is not a part of ${example}.`];
}

const CHECKS = {
  ...Object.fromEntries(CODE.map((language) => [language, (snippet) => program.problemsOf(snippet)])),
  html: (snippet) => checkHtml(snippet, site),
  css: checkCss,
  json: checkConfig,
  sh: checkShell,
  vue: partOf('examples/vue/src/App.vue'),
  svelte: partOf('examples/svelte/src/App.svelte'),
};

const problemsOf = async (snippet) =>
  CHECKS[snippet.language]?.(snippet) ?? [`No check knows the language "${snippet.language}".`];

describe('a snippet works as it is written', () => {
  for (const snippet of SNIPPETS) it(snippet.name, async () => expect(await problemsOf(snippet)).toEqual([]));

  it.each(PAGES)('the commands in the sentences of $path', async (page) => {
    const commands = page.spans.filter((span) => /^((npm|npx|node) |\.ci\/\w)/.test(span));
    expect(await checkShell({ text: commands.join('\n'), page })).toEqual([]);
  });
});

describe('a mistake is found', () => {
  for (const mistake of MISTAKES) {
    it(`${mistake.language}: ${mistake.text}`, async () => {
      expect((await problemsOf(mistake)).join('\n')).toContain(mistake.complaint);
    });
  }
});
