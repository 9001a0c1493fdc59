import { once } from 'node:events';
import { rm } from 'node:fs/promises';
import express from 'express';
import { demoAdapter } from '../../../dist/lib/entries/adapters.js';
import { createRoundtableServer } from '../../../dist/lib/server/index.js';
import { CHAT_PROTOCOLS, wholeReply } from '../../adapters/support/protocols.js';
import { launchBrowser } from '../../support/browser.js';
import { emptyDataDir } from '../../support/data-dir.js';
import { ROOT } from './pages.js';

/** Each mock backend answers only where the real one would. */
const MOCKS = [
  [/^\/v1\/chat\/completions$/, CHAT_PROTOCOLS.openai],
  [/^\/v1\/responses$/, CHAT_PROTOCOLS['openai-responses']],
  [/^\/v1\/messages$/, CHAT_PROTOCOLS.anthropic],
  [/^\/api\/chat$/, CHAT_PROTOCOLS['ai-sdk']],
];

/** A folder with the built scripts and our server in it, and a browser that can reach nothing else. */
export async function openSite() {
  const agents = [{ name: 'Ada' }, { name: 'Brook' }];
  const dataDir = await emptyDataDir();
  const roundtable = createRoundtableServer({ agents, adapter: demoAdapter({ delay: 0 }), dataDir });
  const documents = [];
  const server = express()
    .use('/roundtable', roundtable.listener)
    .use(express.static(`${ROOT}dist`))
    .get('/debate.json', (_, response) => response.sendFile(`${ROOT}examples/article/debate.json`))
    .get('/favicon.ico', (_, response) => response.sendStatus(204))
    .get('/', ({ query }, response) => response.send(documents[query.document]))
    .listen(0, '127.0.0.1');
  await once(server, 'listening');
  const origin = `http://127.0.0.1:${server.address().port}`;
  const browser = await launchBrowser({ args: ['--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'] });

  function intercept(route) {
    const url = new URL(route.request().url());
    const [, protocol] = MOCKS.find(([path]) => path.test(url.pathname)) ?? [];
    if (protocol) return route.fulfill({ contentType: 'text/event-stream', body: wholeReply(protocol, 'A reply.') });
    return url.origin === origin ? route.continue() : route.abort();
  }

  return {
    /** Opens a page of this HTML. `complaints` gathers what it throws, and what fails to load. */
    async visit(html) {
      const page = await browser.newPage();
      const complaints = [];
      page.on('pageerror', (error) => complaints.push(error.message));
      page.on('console', (message) => {
        if (message.type() === 'error') complaints.push(`${message.text()} ${message.location().url}`);
      });
      await page.route('**', intercept);
      await page.goto(`${origin}/?document=${documents.push(html) - 1}`);
      return { page, complaints };
    },
    async close() {
      await Promise.all([browser.close(), roundtable.close()]);
      server.close().closeAllConnections();
      await rm(dataDir, { recursive: true });
    },
  };
}
