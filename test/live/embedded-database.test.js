import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PGlite } from '@electric-sql/pglite';
import { afterAll, afterEach, beforeAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { EMPTY_STATE } from '../../src/core/index.js';
import { openDatabase } from '../../src/server/database/index.js';
import { MIGRATIONS } from '../../src/server/database/postgres-schema.js';
import { closeStores, connect, rawClient } from '../server/support.js';
import { CLI, projectWith, runCli, startCli } from '../support/cli.js';
import { emptyDataDir } from '../support/data-dir.js';
import { eventually } from '../support/waiting.js';

const has = (program) => !spawnSync(program, ['--version']).error;

function newProject() {
  const project = projectWith({ backend: 'demo', agents: [{ name: 'Ada' }] });
  onTestFinished(() => rmSync(project, { recursive: true }));
  return project;
}

async function start(project) {
  const server = await startCli(project);
  onTestFinished(() => server.kill());
  return server;
}

afterEach(closeStores);

describe('the embedded database', () => {
  it.skipIf(!has('strace'))('syncs a change to disk before it answers', async () => {
    const project = newProject();
    const server = await start(project);
    const log = join(project, 'calls');
    const calls = ['-e', 'trace=fsync,fdatasync,pwrite64,write,writev', '-f', '-y', '-s', 5000];
    const tracer = spawn('strace', [...calls, '-o', log, '-p', server.pid]);
    await once(tracer.stderr, 'data');
    expect((await rawClient(server).change({ type: 'rename', title: 'Durable' })).status).toBe(200);
    await Promise.all([once(tracer, 'exit'), server.kill()]);
    expect(readFileSync(log, 'utf8')).toMatch(/pwrite64\(\d+<[^>]*-wal>[^\n]*Durable.*sync\(\d+<[^>]*-wal>.*200 OK/s);
  });

  it('is locked for as long as its process lives, and no longer', async () => {
    const project = newProject();
    const first = await start(project);
    const second = runCli(['serve', '--port', '0'], { cwd: project, env: { DATABASE_URL: '' } });
    await expect(second).rejects.toThrow(/Another server is using it/);
    await first.kill('SIGKILL');
    expect((await rawClient(await start(project)).change({ type: 'rename', title: 'Next' })).status).toBe(200);
  });

  it.skipIf(!has('prlimit'))('refuses writes while its files cannot grow, serves reads, heals, and stops', async () => {
    const project = newProject();
    const server = await start(project);
    const limitFiles = (bytes) => execFileSync('prlimit', ['--pid', server.pid, `--fsize=${bytes}:`]);
    const raw = rawClient(server);
    await (await connect(server, raw.conversation)).send('Before');
    const send = () => raw.change({ id: 'large', type: 'send', post: { text: 'word '.repeat(10_000) } });

    limitFiles(0);
    expect(await (await send()).json()).toMatchObject({ problem: { code: 'server-database-down' }, temporary: true });
    expect(await raw.messages()).toHaveLength(2);
    limitFiles('unlimited');
    await eventually(async () => expect((await send()).status).toBe(200));
    await eventually(async () =>
      expect((await raw.messages()).map(({ status }) => status)).toEqual(Array(4).fill('complete')),
    );

    limitFiles(0);
    expect(await server.kill('SIGTERM')).toBe(0);
    expect(await rawClient(await start(project), raw.conversation).messages()).toHaveLength(4);
  });

  it.skipIf(process.platform !== 'linux')('starts in under 150 MB', async () => {
    const { pid } = await start(newProject());
    const [, peakKilobytes] = /VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'));
    expect(Number(peakKilobytes)).toBeLessThan(150_000);
  });
});

describe('a folder of version 0.1', () => {
  const MESSAGES = 4000;
  const head = {
    ...EMPTY_STATE.head,
    format: 1,
    revision: 7,
    title: 'Old \0 \ud800',
    updatedAt: '2026-01-01T00:00:00.000Z',
  };
  let released;

  beforeAll(async () => {
    released = await emptyDataDir();
    const old = await PGlite.create(join(released, 'pglite'));
    const summary = JSON.stringify({ title: head.title, updatedAt: head.updatedAt, length: MESSAGES });
    await old.exec(MIGRATIONS[0]);
    await old.query(
      "insert into roundtable_conversations values ('old', 7, $1, $2, null), ('removed/other', 7, $1, $2, now())",
      [JSON.stringify(head), summary],
    );
    await old.exec(`
      insert into roundtable_messages select 'old', '"m' || n || '"', n,
        json_build_object('id', 'm' || n, 'depth', n, 'text', repeat('ä ', 500))::text
        from generate_series(0, ${MESSAGES - 1}) n;
      insert into roundtable_changes values ('old', 'sent', 'ann', 3);
      insert into roundtable_members values ('old', 'ann');
      insert into roundtable_names values ('old', '"ann"', 'ann');
      insert into roundtable_spending values (20000, 'ann', 5, 3000000000)`);
    await old.close();
  });
  afterAll(() => rmSync(released, { recursive: true }));

  async function expectWhole(dataDir) {
    const { database, storage } = await openDatabase({ dataDir, onError: console.error });
    try {
      expect(await storage.readHead('old')).toEqual(head);
      const messages = await storage.readMessages('old', 0, MESSAGES);
      expect(messages.filter(({ text }) => text === 'ä '.repeat(500))).toHaveLength(MESSAGES);
      expect((await storage.lists.ofPerson('ann')).summaries).toMatchObject([{ id: 'old', title: head.title }]);
      expect(await storage.lookUpChange('old', 'sent')).toMatchObject({ revision: 3, personId: 'ann' });
      expect(await storage.people.claimName('old', 'ann', 'bob')).toBe(false);
      expect(await database.query('select turns, tokens from roundtable_spending')).toEqual([
        { turns: 5, tokens: 3e9 },
      ]);
      await storage.removals.eraseRemoved();
      expect(await storage.removals.restore('other')).toBe(true);
      expect(readdirSync(dataDir).filter((name) => name.startsWith('pglite'))).toEqual([]);
    } finally {
      await database.close();
    }
  }

  it('moves to SQLite whole, also when the first try is killed, and is not put over newer data', async () => {
    const project = newProject();
    const dataDir = join(project, '.roundtable');
    cpSync(released, dataDir, { recursive: true });
    const first = spawn(process.execPath, [CLI, 'serve', '--port', 0], { cwd: project, env: {} });
    const logBytes = () => statSync(join(dataDir, 'roundtable.sqlite-wal'), { throwIfNoEntry: false })?.size;
    await vi
      .waitUntil(() => logBytes() > 1_000_000, { timeout: 50_000, interval: 5 })
      .finally(() => first.kill('SIGKILL'));
    await once(first, 'exit');
    expect(existsSync(join(dataDir, 'pglite'))).toBe(true);
    await expectWhole(dataDir);

    cpSync(released, dataDir, { recursive: true });
    await expect(openDatabase({ dataDir, onError: console.error })).rejects.toThrow(/holds both/);
  });

  it('is left alone while its server runs', async () => {
    const dataDir = join(newProject(), '.roundtable');
    cpSync(released, dataDir, { recursive: true });
    writeFileSync(join(dataDir, 'server.pid'), String(process.ppid));
    await expect(openDatabase({ dataDir, onError: console.error })).rejects.toThrow(/An older server/);
  });
});
