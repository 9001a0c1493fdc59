import { parsePage } from './pages.js';

const widget = (attributes, children = '<chat-agent name="Ada"></chat-agent>') =>
  `<agent-roundtable ${attributes}>${children}</agent-roundtable>`;

/** Each has a language, a text, and words from the complaint about it. */
export const MISTAKES = [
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
  ['sh', 'npm install hono honno', 'honno is not a peer'],
  ['sh', 'npm install agent-roundtable', 'agent-roundtable is not a peer'],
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
