import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';

export const CLI = fileURLToPath(new URL('../../dist/lib/server/cli.js', import.meta.url));

/** A scratch working directory that holds this config. */
export function projectWith(config) {
  const folder = mkdtempSync(join(tmpdir(), 'roundtable-project-'));
  writeFileSync(join(folder, 'roundtable.json'), JSON.stringify(config));
  return folder;
}

/** Runs the built command to its end. */
export const runCli = (args, { cwd, env } = {}) =>
  promisify(execFile)(process.execPath, [CLI, ...args], { cwd, env: { ...process.env, ...env } });

/** Runs `agent-roundtable serve` from the build, and resolves once it is ready. */
export async function startCli(cwd, { port = 0, env } = {}) {
  const args = [CLI, 'serve', '--config', 'roundtable.json', '--port', port];
  const child = spawn(process.execPath, args, { cwd, env: { ...process.env, DATABASE_URL: '', ...env } });
  const exited = once(child, 'exit');
  let output = '';
  const url = await new Promise((resolve, reject) => {
    for (const stream of [child.stdout, child.stderr]) {
      stream.setEncoding('utf8').on('data', (text) => {
        const ready = /ready at (http:[^\s#]+)/.exec((output += text));
        if (ready) resolve(ready[1]);
      });
    }
    void exited.then(() => reject(new Error(`The server did not start: ${output}`)));
  });
  return {
    url,
    pid: child.pid,
    endpoint: `${url}roundtable`,
    port: new URL(url).port,
    output: () => output,
    /** Resolves to the exit code. */
    async kill(signal = 'SIGKILL') {
      child.kill(signal);
      return (await exited)[0];
    },
  };
}
