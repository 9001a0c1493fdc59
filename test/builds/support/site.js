import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { build } from 'vite';
import { htmlPage } from '../../support/widget-site.js';

const DIST = fileURLToPath(new URL('../../../dist/', import.meta.url));
const IN_PAGE = new URL('in-page.js', import.meta.url);
const POLICY = "default-src 'self' http://127.0.0.1:*; require-trusted-types-for 'script'";

/** How a page loads each build. Each leaves its exports in the global `AgentRoundtable`. */
const SCRIPTS = {
  module: '<script type="module" src="/module.js"></script>',
  classic: '<script src="/dist/agent-roundtable.iife.js"></script>',
  bundled: '<script type="module" src="/app/main.js"></script>',
};
const exposing = (file) => `import * as all from ${JSON.stringify(file)}; window.AgentRoundtable = all;`;

/** Bundles the modules for bundlers into an application, as a user's own build would. */
async function bundleInto(folder) {
  writeFileSync(join(folder, 'main.js'), exposing(join(DIST, 'lib/index.js')));
  const rolldownOptions = { input: join(folder, 'main.js'), output: { entryFileNames: 'main.js' } };
  await build({
    root: folder,
    base: '/app/',
    configFile: false,
    logLevel: 'error',
    build: { outDir: 'app', rolldownOptions },
  });
}

/**
 * Serves a build under a strict content policy, with an OpenAI-style backend. The test sets `markup` and `answer`, which
 * gives the deltas for a request, and `isFailing`, which turns a script away.
 */
export async function serveBuild(name) {
  const folder = mkdtempSync(join(tmpdir(), 'roundtable-build-'));
  if (name === 'bundled') await bundleInto(folder);
  const site = { markup: '', requests: [], answer: () => [], isFailing: () => false };

  async function complete(request, response) {
    const body = await json(request);
    site.requests.push(body);
    const send = (choice) => response.write(`data: ${JSON.stringify({ choices: [{ index: 0, ...choice }] })}\n\n`);
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    const deltas = [site.answer(body)].flat().map((delta) => (typeof delta === 'string' ? { content: delta } : delta));
    for (const delta of deltas) send({ delta });
    send({ delta: {}, finish_reason: deltas.some((delta) => delta.tool_calls) ? 'tool_calls' : 'stop' });
    response.end('data: [DONE]\n\n');
  }

  function scriptAt(path) {
    if (path === '/in-page.js') return readFile(IN_PAGE);
    if (path === '/module.js') return exposing('/dist/agent-roundtable.js');
    return readFile(path.startsWith('/dist/') ? join(DIST, '..', path) : join(folder, path)).catch(() => undefined);
  }

  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, 'http://localhost');
    response.setHeader('cache-control', 'no-store');
    if (request.method === 'POST') return complete(request, response);
    if (pathname === '/') {
      response.writeHead(200, { 'content-type': 'text/html', 'content-security-policy': POLICY });
      return response.end(htmlPage(`<script src="/in-page.js"></script>${SCRIPTS[name]}${site.markup}`));
    }
    if (site.isFailing(pathname)) return response.writeHead(503).end();
    const script = await scriptAt(pathname);
    response.writeHead(script ? 200 : 204, { 'content-type': 'text/javascript' }).end(script);
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));

  return Object.assign(site, {
    url: `http://127.0.0.1:${server.address().port}/`,
    close() {
      server.closeAllConnections();
      server.close();
      rmSync(folder, { recursive: true });
    },
  });
}
