import { rm } from 'node:fs/promises';
import { afterEach, expect, it, onTestFinished, vi } from 'vitest';
import { serve } from '../../src/server/index.js';
import { waitingCall } from '../adapters/support/approvals.js';
import { emptyDataDir } from '../support/data-dir.js';
import { callingModel, REVISIONS, serveMcp } from '../support/mcp.js';
import { eventually } from '../support/waiting.js';
import { AGENTS, closeStores, connect, notice } from './support.js';

afterEach(() => vi.unstubAllEnvs().restoreAllMocks());

async function start(mcpServers, adapter) {
  const dataDir = await emptyDataDir();
  const server = await serve(
    { agents: AGENTS, adapter, mcpServers, dataDir, limits: { drainSeconds: 1 } },
    { port: 0 },
  );
  onTestFinished(() =>
    closeStores()
      .then(() => server.close())
      .then(() => rm(dataDir, { recursive: true })),
  );
  return server;
}

it.each(REVISIONS)(
  'uses the MCP server of its config (%s), and no client learns or sets an address',
  async (revision) => {
    vi.stubEnv('DOCS_KEY', 'secret-key');
    vi.spyOn(console, 'warn').mockImplementation(() => {});
    const [mcp, clientsOwn] = await Promise.all([serveMcp(revision), serveMcp(revision)]);
    const server = await start(
      { docs: { url: mcp.url, apiKeyEnv: 'DOCS_KEY' } },
      callingModel([['book', { room: 'A' }]]),
    );
    const store = await connect(server, 'talk', { mcpServers: { docs: { url: clientsOwn.url } } });
    const reply = () => store.$messages.get().at(-1);

    const sent = store.send('Book a room');
    const { id } = await waitingCall(store);
    store.answerApproval(reply().id, id, true);
    await waitingCall(store, ({ form }) => form?.schema);
    store.answerForm(reply().id, id, { guest: 'Kim' });
    await sent;
    await eventually(() => expect(reply()).toMatchObject({ status: 'complete', parts: [{ output: 'A: Kim' }, {}] }));
    expect(mcp.calls()[0].headers.authorization).toBe('Bearer secret-key');

    mcp.intercept = (_, response) => response.writeHead(500).end(`No ${mcp.url} for secret-key`);
    await store.send('Another');
    await eventually(() => expect(notice(store, 'fault')).toContain('docs'));
    expect(store.wire()).not.toContain('secret-key');
    expect(store.wire()).not.toContain(mcp.url);
    expect(clientsOwn.requests).toEqual([]);
  },
);

it.each([
  [{ url: 'http//host/mcp' }, /mcpServers\.docs\.url/],
  [{ command: 'npx' }, /mcpServers\.docs/],
  [{ url: 'http://localhost/mcp', apiKeyEnv: 'NO_SUCH_KEY' }, /NO_SUCH_KEY/],
])('refuses to start with the MCP server %j', async (docs, message) => {
  await expect(async () =>
    serve({ agents: AGENTS, backend: 'demo', mcpServers: { docs } }, { port: 0 }),
  ).rejects.toThrow(message);
});
