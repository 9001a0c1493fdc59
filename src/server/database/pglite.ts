import { realpathSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { peer, USUAL_PEERS } from '../errors.js';
import { draftFolderFor, lockFolder } from './data-folder.js';
import type { Database, Query } from './database.js';
import { WORKER } from './pglite-worker.js';

/** As `dataDir`, keeps nothing. */
const IN_MEMORY = 'memory://';
/** PGlite has no autovacuum, and every write leaves a dead row behind. */
const VACUUM_AFTER = 5000;
const VACUUM = `vacuum roundtable_conversations, roundtable_messages, roundtable_changes, roundtable_members,
  roundtable_names, roundtable_spending`;

export async function openPglite(dataDir: string, onError: (error: unknown) => void): Promise<Database> {
  const locate = async (): Promise<string> => createRequire(import.meta.url).resolve('@electric-sql/pglite');
  const path = await peer(USUAL_PEERS, locate());
  const unlock = dataDir === IN_MEMORY ? undefined : lockFolder(dataDir);
  const folder = unlock ? join(realpathSync(dataDir), 'pglite') : IN_MEMORY;
  const draft = unlock && draftFolderFor(folder);
  const worker = new Worker(WORKER, { eval: true, execArgv: [], workerData: { path, folder, draft } });
  const waiting = new Map<number, (answer: { rows?: unknown[]; error?: string }) => void>();
  let calls = 0;
  let hasEnded = false;

  worker.on('error', onError);
  worker.on('message', (answer: { id: number; rows?: unknown[] }) => waiting.get(answer.id)?.(answer));
  worker.on('exit', () => {
    hasEnded = true;
    for (const answer of waiting.values()) answer({ error: 'The embedded database has stopped.' });
  });

  function call(method: string, ...args: unknown[]): Promise<unknown[]> {
    if (hasEnded) return Promise.reject(new Error('The embedded database has stopped.'));
    const id = ++calls;
    if (id % VACUUM_AFTER === 0) call('exec', VACUUM).catch(onError);
    return new Promise((resolve, reject) => {
      waiting.set(id, ({ rows = [], error }) => {
        waiting.delete(id);
        if (error === undefined) resolve(rows);
        else reject(new Error(error));
      });
      worker.postMessage({ id, method, args });
    });
  }

  const query = ((sql, values) => call('query', sql, values)) as Query;
  return {
    isShared: false,
    query,
    exec: async (sql) => void (await call('exec', sql)),
    // There is one connection and no other instance, so nothing is ever heard or lost.
    openSession: async () => ({ query, close: async () => undefined }),
    async close() {
      await call('close').catch(onError);
      await worker.terminate();
      unlock?.();
    },
  };
}
