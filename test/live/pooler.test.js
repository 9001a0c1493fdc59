import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { closeStores, connect } from '../server/support.js';
import { projectWith, startCli } from '../support/cli.js';
import { texts } from '../support/conversation.js';
import { freePort } from '../../scripts/free-port.js';
import { hasPostgres, startPostgres } from '../support/postgres.js';

const env = { ...process.env, PATH: `${process.env.PATH}:/usr/sbin` };
const hasPooler = !spawnSync('pgbouncer', ['--version'], { env }).error;

describe.skipIf(!hasPostgres || !hasPooler)('behind PgBouncer', () => {
  let postgres, project;

  beforeAll(async () => {
    postgres = await startPostgres();
    project = projectWith({ backend: 'demo', agents: [{ name: 'Ada' }] });
    chmodSync(project, 0o755);
  });
  afterEach(closeStores);
  afterAll(() => postgres?.stop().then(() => rmSync(project, { recursive: true })));

  async function startBehind(mode) {
    const [port, file] = [await freePort(), join(project, 'pooler.ini')];
    const database = `postgres = host=127.0.0.1 port=${new URL(postgres.url).port} user=roundtable`;
    const settings = `listen_addr = 127.0.0.1\nlisten_port = ${port}\nunix_socket_dir =\nauth_type = any\npool_mode = ${mode}`;
    writeFileSync(file, `[databases]\n${database}\n[pgbouncer]\n${settings}\n`);
    // It refuses to run as root.
    const pooler = spawn('pgbouncer', [...(process.getuid() === 0 ? ['-u', 'nobody'] : []), file], { env });
    onTestFinished(() => void pooler.kill());
    for (let log = ''; !log.includes('process up');) log += await once(pooler.stderr, 'data');
    const server = await startCli(project, {
      env: { DATABASE_URL: `postgres://roundtable@127.0.0.1:${port}/postgres` },
    });
    onTestFinished(() => server.kill());
    return server;
  }

  it('the server works in session mode', async () => {
    const store = await connect(await startBehind('session'), 'pooled');
    await store.send('Hello');
    expect(texts(store)).toHaveLength(2);
  });

  it('the server refuses to start in transaction mode, and says why', async () => {
    await expect(startBehind('transaction')).rejects.toThrow(/pooler in session mode/);
  });
});
