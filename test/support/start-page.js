import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createServer } from 'vite';

/** The server of `npm start`. Two that shared a cache would replace each other's bundled dependencies. */
export async function serveStartPage() {
  const cacheDir = await mkdtemp(join(tmpdir(), 'roundtable-start-'));
  const server = await createServer({
    cacheDir,
    logLevel: 'error',
    server: { host: '127.0.0.1', port: 0, watch: null },
  });
  await server.listen();
  return {
    url: server.resolvedUrls.local[0],
    close: () => server.close().then(() => rm(cacheDir, { recursive: true, force: true })),
  };
}
