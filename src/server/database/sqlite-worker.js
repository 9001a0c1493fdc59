// @ts-check
// The script of SQLite's own thread. sqlite-thread.ts takes it as text, so it is JavaScript and has no import.
/** @import { Statement, Value } from './database.js' */
/** @import { Answer, Job } from './sqlite-thread.js' */

const SCRUB_MS = 1000;

const threads = process.getBuiltinModule('node:worker_threads');
const port = /** @type {import('node:worker_threads').MessagePort} */ (threads.parentPort);
/** @type {{ library: string, file: string }} */
const { library, file } = threads.workerData;
/** @type {typeof import('libsql')} */
const Sqlite = process.getBuiltinModule('node:module').createRequire(library)(library);

// Where cores are short, tokens go before writes. Only on Linux is a priority the thread's own.
try {
  const os = process.getBuiltinModule('node:os');
  if (process.platform === 'linux') os.setPriority(Math.min(os.getPriority() + 7, 19));
} catch {
  // A sandbox may forbid it.
}

const database = new Sqlite(file);
// The first write takes a lock that the kernel holds until this process ends, however it does.
database.exec('pragma locking_mode = exclusive; pragma journal_mode = wal; begin immediate; commit');
database.exec('pragma synchronous = full; pragma fullfsync = on; pragma foreign_keys = on');
database.exec('pragma secure_delete = on; pragma temp_store = memory');

/** @type {Map<string, import('libsql').Statement<unknown[]>>} */
const prepared = new Map();
/** @type {Job[]} */
const waiting = [];
/** @type {NodeJS.Timeout | undefined} */
let scrubbing;

/** What is deleted is overwritten in the database, and stays in the log until that is emptied. */
function scrub() {
  scrubbing = undefined;
  try {
    database.exec('pragma wal_checkpoint(truncate)');
  } catch (error) {
    if (!/^SQLITE_(FULL|IOERR)/.test(/** @type {{ code: string }} */ (error).code)) throw error;
    scrubbing = setTimeout(scrub, SCRUB_MS);
  }
}

/** @param {Value} value */
function bindable(value) {
  return value instanceof Uint8Array ? Buffer.from(value.buffer, value.byteOffset, value.length) : value;
}

/** @param {Statement} statement */
function run([sql, values = []]) {
  const statement = prepared.get(sql) ?? database.prepare(sql.replace(/\$(?=\d)/g, '?'));
  prepared.set(sql, statement);
  return statement.all(values.map(bindable));
}

/**
 * Transactions that pile up share one sync. If any fails, each is tried alone.
 * @param {Job[]} jobs
 * @returns {Answer[]}
 */
function commit(jobs) {
  try {
    database.exec('begin');
    const answers = jobs.map(({ id, statements }) => ({ id, rows: statements.map(run) }));
    database.exec('commit');
    return answers;
  } catch (error) {
    if (database.inTransaction) database.exec('rollback');
    if (jobs.length > 1) return jobs.flatMap((job) => commit([job]));
    return jobs.map(({ id }) => ({ id, error: /** @type {Error} */ (error).message }));
  }
}

function work() {
  if (waiting.length > 0) port.postMessage(commit(waiting.splice(0)));
  scrubbing ??= setTimeout(scrub, SCRUB_MS);
}

port.on('message', (/** @type {Job[] | 'close'} */ jobs) => {
  if (jobs !== 'close') return void (waiting.push(...jobs) === jobs.length && setImmediate(work));
  work();
  scrub();
  process.exit();
});
scrub();
port.postMessage([]);
