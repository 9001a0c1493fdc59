/**
 * The script of the embedded database's thread, since PGlite computes on the thread that calls it, where it would hold
 * up tokens. It is a string so that a bundler has no file to lose.
 */
export const WORKER = `
const { parentPort, workerData } = process.getBuiltinModule('node:worker_threads');
const require = process.getBuiltinModule('node:module').createRequire(workerData.path);
const { PGlite, parse, protocol: { serialize } } = require(workerData.path);
const statements = new Map();

async function open() {
  if (workerData.draft) {
    await (await PGlite.create(workerData.draft)).close();
    require('node:fs').renameSync(workerData.draft, workerData.folder);
  }
  const database = await PGlite.create(workerData.folder);
  // A plan is kept, and one that was made for a table while it was small must still do when it is large.
  await database.exec('set enable_seqscan = off');
  // Where cores are short, tokens go before writes. Only on Linux is a priority the thread's own.
  const os = require('node:os');
  try {
    if (process.platform === 'linux') os.setPriority(Math.min(os.getPriority() + 7, 19));
  } catch {
    // A sandbox may forbid it.
  }
  return database;
}

const send = (database, ...messages) => database.execProtocolStream(Buffer.concat([...messages, serialize.sync()]));

async function prepare(database, text) {
  const { queryParams } = await database.describeQuery(text);
  const name = 'statement' + statements.size;
  await send(database, serialize.parse({ name, text }));
  statements.set(text, { name, queryParams });
}

const methods = {
  // PGlite's own query() parses and plans each time, in six exchanges. This takes one.
  async query(database, text, given = []) {
    if (!statements.has(text)) await prepare(database, text);
    const { name, queryParams } = statements.get(text);
    const values = given.map((value, index) => (value == null ? null : (queryParams[index].serializer ?? String)(value)));
    const bind = serialize.bind({ statement: name, values });
    const answers = await send(database, bind, serialize.describe({ type: 'P' }), serialize.execute());
    return parse.parseResults(answers, database.parsers)[0].rows;
  },
  exec: async (database, text) => void (await database.exec(text)),
  close: (database) => database.close(),
};

const opening = open();
let queue = opening.catch(() => undefined);
parentPort.on('message', ({ id, method, args }) => {
  queue = queue.then(async () => methods[method](await opening, ...args)).then(
    (rows) => parentPort.postMessage({ id, rows }),
    (error) => parentPort.postMessage({ id, error: String(error?.message ?? error) }),
  );
});`;
