import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cp, mkdir, readFile, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { preview } from 'vite';
import { expect, onTestFinished } from 'vitest';

export const ROOT = fileURLToPath(new URL('../../../', import.meta.url));

/** Vitest sets NODE_ENV, which would make every build a development build. */
const { NODE_ENV, ...env } = process.env;

export async function run(cwd, command, ...args) {
  const { stdout } = await promisify(execFile)(command, args, { cwd, env }).catch((error) => {
    throw new Error(`${error.message}\n${error.stdout}`);
  });
  return stdout;
}

/** Copies sources, without what was installed or built among them. */
export function copySources(from, to) {
  const filter = (path) => !['node_modules', 'dist', 'storybook-static', '.git'].includes(basename(path));
  return cp(from, to, { recursive: true, filter });
}

export async function newProject(folder) {
  await mkdir(folder);
  await writeFile(join(folder, 'package.json'), '{ "private": true, "type": "module" }');
  return folder;
}

/** With each package's address in the lockfile, npm takes it from its cache without reading the registry's records. */
async function addAddresses(lockfile) {
  const registry = (await run(ROOT, 'npm', 'config', 'get', 'registry')).trim().replace(/\/$/, '');
  const lock = JSON.parse(await readFile(lockfile, 'utf8'));
  for (const [path, entry] of Object.entries(lock.packages)) {
    const name = entry.name ?? path.split('node_modules/').at(-1);
    if (entry.integrity) entry.resolved ??= `${registry}/${name}/-/${basename(name)}-${entry.version}.tgz`;
  }
  await writeFile(lockfile, JSON.stringify(lock));
}

/** A repository of the project's files as they are now, committed or not. */
export async function newRepository(folder) {
  await copySources(ROOT, folder);
  await addAddresses(join(folder, 'package-lock.json'));
  const git = (...args) => run(folder, 'git', '-c', 'user.name=Test', '-c', 'user.email=test@example.test', ...args);
  await git('init');
  await git('add', '.');
  await git('commit', '-qm', 'Test');
  return folder;
}

export function install(project, ...specs) {
  return run(project, 'npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', ...specs);
}

/** Serves a folder until the test ends, and returns its address. */
export async function serveFolder(folder) {
  const server = await preview({
    root: folder,
    configFile: false,
    build: { outDir: '.' },
    logLevel: 'error',
    preview: { host: '127.0.0.1', port: 0 },
  });
  onTestFinished(() => server.close());
  return server.resolvedUrls.local[0];
}

/** Runs a script that prints its address, until the test ends. */
export async function startServer(script) {
  const server = spawn(process.execPath, [script], {
    env: { ...env, PORT: '0' },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  onTestFinished(() => server.kill());
  return String(await once(server.stdout, 'data')).trim();
}

/** Opens a page, and fails the test on anything that the page throws or complains of. */
export async function visit(browser, url) {
  const page = await browser.newPage();
  const complaints = [];
  page.on('pageerror', (error) => complaints.push(error.message));
  page.on('console', (message) => {
    const isComplaint = ['error', 'warning'].includes(message.type());
    if (isComplaint && !message.location().url.endsWith('favicon.ico')) complaints.push(message.text());
  });
  onTestFinished(async () => {
    await page.close();
    expect(complaints).toEqual([]);
  });
  await page.goto(url);
  return page;
}
