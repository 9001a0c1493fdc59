import { once } from 'node:events';
import { createRequire } from 'node:module';
import { Worker } from 'node:worker_threads';
import { peer, USUAL_PEERS } from '../errors.js';
import type { Database, Statement } from './database.js';

/**
 * SQLite waits for the disk on the thread that calls it, where it would hold up tokens. This is the script of a thread
 * of its own, as a string so that a bundler has no file to lose.
 */
const SCRIPT = String.raw`
const { parentPort, workerData: { library, file } } = process.getBuiltinModule('node:worker_threads');
const Sqlite = process.getBuiltinModule('node:module').createRequire(library)(library);
const SCRUB_MS = 1000;

// Where cores are short, tokens go before writes. Only on Linux is a priority the thread's own.
try {
  const os = process.getBuiltinModule('node:os');
  if (process.platform === 'linux') os.setPriority(Math.min(os.getPriority() + 7, 19));
} catch {
  // A sandbox may forbid it.
}

const database = new Sqlite(file);
const prepared = new Map();
const waiting = [];
let scrubbing;

// The first write takes a lock that the kernel holds until this process ends, however it does.
database.exec('pragma locking_mode = exclusive; pragma journal_mode = wal; begin immediate; commit');
database.exec('pragma synchronous = full; pragma fullfsync = on; pragma foreign_keys = on');
database.exec('pragma secure_delete = on; pragma temp_store = memory');

/** What is deleted is overwritten in the database, and stays in the log until that is emptied. */
function scrub() {
  scrubbing = undefined;
  try {
    database.exec('pragma wal_checkpoint(truncate)');
  } catch (error) {
    if (!/^SQLITE_(FULL|IOERR)/.test(error.code)) throw error;
    scrubbing = setTimeout(scrub, SCRUB_MS);
  }
}

function run([sql, values = []]) {
  if (!prepared.has(sql)) prepared.set(sql, database.prepare(sql.replace(/\$(?=\d)/g, '?')));
  return prepared.get(sql).all(values.map((it) => (it instanceof Uint8Array ? Buffer.from(it.buffer, it.byteOffset, it.length) : it)));
}

/** Transactions that pile up share one sync. If any fails, each is tried alone. */
function commit(jobs) {
  try {
    database.exec('begin');
    const answers = jobs.map(({ id, statements }) => ({ id, rows: statements.map(run) }));
    database.exec('commit');
    return answers;
  } catch (error) {
    if (database.inTransaction) database.exec('rollback');
    return jobs.length > 1 ? jobs.flatMap((job) => commit([job])) : [{ id: jobs[0].id, error: error.message }];
  }
}

function work() {
  if (waiting.length > 0) parentPort.postMessage(commit(waiting.splice(0)));
  scrubbing ??= setTimeout(scrub, SCRUB_MS);
}

parentPort.on('message', (jobs) => {
  if (jobs !== 'close') return void (waiting.push(...jobs) === jobs.length && setImmediate(work));
  work();
  scrub();
  process.exit();
});
scrub();
parentPort.postMessage([]);`;

interface Answer {
  id: number;
  rows: never[][];
  error?: string;
}

/** Opens an SQLite file and locks it. */
export async function startSqlite(file: string, onError: (error: unknown) => void): Promise<Database> {
  const locate = async (): Promise<string> => createRequire(import.meta.url).resolve('libsql');
  const library = await peer(USUAL_PEERS, locate());
  const worker = new Worker(SCRIPT, { eval: true, execArgv: [], workerData: { library, file } });
  const ended = new Promise((resolve) => worker.on('exit', resolve));
  await once(worker, 'message');

  const waiting = new Map<number, (answer: Omit<Answer, 'id'>) => void>();
  const stopped = { rows: [], error: 'The embedded database has stopped.' };
  let calls = 0;
  let hasEnded = false;
  worker.on('error', onError);
  worker.on('message', (answers: Answer[]) => answers.forEach((answer) => waiting.get(answer.id)?.(answer)));
  worker.on('exit', () => {
    hasEnded = true;
    for (const answer of waiting.values()) answer(stopped);
  });

  /** Waking the thread costs more than a query, so it gets those of one pass of the event loop together. */
  const unsent: object[] = [];
  const send = (): void => worker.postMessage(unsent.splice(0));

  function transaction<Row>(statements: readonly Statement[]): Promise<Row[][]> {
    if (hasEnded) return Promise.reject(new Error(stopped.error));
    const id = ++calls;
    return new Promise((resolve, reject) => {
      waiting.set(id, ({ rows, error }) => {
        waiting.delete(id);
        if (error === undefined) resolve(rows);
        else reject(new Error(error));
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
