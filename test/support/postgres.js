import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, statSync } from 'node:fs';
import { chown, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import pg from 'pg';
import { freePort } from '../../scripts/free-port.js';

const DEBIAN = '/usr/lib/postgresql';
const versions = existsSync(DEBIAN) ? readdirSync(DEBIAN).map((version) => join(DEBIAN, version, 'bin')) : [];
const programs = [...versions, ...process.env.PATH.split(delimiter)].find((it) => existsSync(join(it, 'initdb')));

export const hasPostgres = !!programs;

/** Starts a cluster of its own, in a scratch folder and on loopback. */
export async function startPostgres() {
  if (!programs) throw new Error('PostgreSQL is not installed. Run .ci/install-postgres.sh.');
  const folder = await mkdtemp(join(tmpdir(), 'roundtable-postgres-'));
  // PostgreSQL refuses to run as root, so it runs as the user that its package made.
  const { uid, gid } = process.getuid() === 0 ? statSync('/var/lib/postgresql') : {};
  if (uid !== undefined) await chown(folder, uid, gid);
  const options = { uid, gid, cwd: folder };
  const settings = ['--auth=trust', '--username=roundtable', '--encoding=UTF8', '--no-locale', '--no-sync'];
  await promisify(execFile)(join(programs, 'initdb'), ['-D', folder, ...settings], options);

  const port = await freePort();
  const url = `postgres://roundtable@127.0.0.1:${port}/postgres`;
  let server;
  let exited;

  async function query(sql, values) {
    const client = new pg.Client(url);
    await client.connect();
    return (await client.query(sql, values).finally(() => client.end())).rows;
  }

  async function start() {
    const args = ['-D', folder, '-p', port, '-h', '127.0.0.1', '-k', ''];
    server = spawn(join(programs, 'postgres'), args, { ...options, stdio: 'ignore' });
    exited = once(server, 'exit');
    while (!(await query('select 1').catch(() => undefined))) {
      if (server.exitCode !== null) throw new Error('PostgreSQL did not start.');
      await sleep(50);
    }
  }

  /** Stops it with no warning to its clients and no checkpoint. */
  async function crash() {
    server.kill('SIGQUIT');
    await exited;
  }

  await start();
  return { url, query, start, crash, stop: () => crash().then(() => rm(folder, { recursive: true })) };
}
