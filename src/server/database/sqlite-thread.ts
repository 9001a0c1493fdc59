import { once } from 'node:events';
import { createRequire } from 'node:module';
import { Worker } from 'node:worker_threads';
import { askToInstall, USUAL_PEERS } from '../peers.js';
import type { Database, Statement } from './database.js';
// As text, so that a bundler has no file to lose.
import script from './sqlite-worker.js?raw';

export interface Job {
  id: number;
  statements: readonly Statement[];
}

type Outcome = { rows: unknown[][] } | { error: string };

export type Answer = Outcome & Pick<Job, 'id'>;

/** Opens an SQLite file and locks it. SQLite waits for the disk on its caller's thread, so it gets one of its own. */
export async function startSqlite(file: string, onError: (error: unknown) => void): Promise<Database> {
  const locate = async (): Promise<string> => createRequire(import.meta.url).resolve('libsql');
  const library = await locate().catch(askToInstall(USUAL_PEERS));
  const worker = new Worker(script, { eval: true, execArgv: [], workerData: { library, file } });
  const ended = new Promise((resolve) => worker.on('exit', resolve));
  await once(worker, 'message');

  const waiting = new Map<number, (outcome: Outcome) => void>();
  const stopped = { error: 'The embedded database has stopped.' };
  let calls = 0;
  let hasEnded = false;
  worker.on('error', onError);
  worker.on('message', (answers: Answer[]) => answers.forEach((answer) => waiting.get(answer.id)?.(answer)));
  worker.on('exit', () => {
    hasEnded = true;
    for (const answer of waiting.values()) answer(stopped);
  });

  /** Waking the thread costs more than a query, so it gets those of one pass of the event loop together. */
  const unsent: Job[] = [];
  const send = (): void => worker.postMessage(unsent.splice(0));

  function transaction<Row>(statements: readonly Statement[]): Promise<Row[][]> {
    if (hasEnded) return Promise.reject(new Error(stopped.error));
    const id = ++calls;
    return new Promise((resolve, reject) => {
      waiting.set(id, (outcome) => {
        waiting.delete(id);
        if ('rows' in outcome) resolve(outcome.rows as Row[][]);
        else reject(new Error(outcome.error));
      });
      if (unsent.push({ id, statements }) === 1) setImmediate(send);
    });
  }

  return {
    transaction,
    query: async <Row>(...statement: Statement) => (await transaction<Row>([statement])).flat(),
    async close() {
      send();
      worker.postMessage('close');
      await ended;
    },
  };
}
