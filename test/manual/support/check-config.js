import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { runCli } from '../../support/cli.js';
import { matches } from './pages.js';

/** Runs the command in a folder whose roundtable.json has this text. Gives what it complains of. */
export async function cliProblems(args, config, env) {
  const cwd = await mkdtemp(join(tmpdir(), 'roundtable-manual-'));
  await writeFile(join(cwd, 'roundtable.json'), config);
  const problems = await runCli(args, { cwd, env }).then(
    () => [],
    ({ stderr }) => [stderr],
  );
  await rm(cwd, { recursive: true });
  return problems;
}

/** All JSON in the manual is the server's config. */
export function checkConfig({ text }) {
  const secrets = matches(text, /Env": "(\w+)"/g).map((name) => [name, 'a-secret-that-is-long-enough']);
  return cliProblems(['check'], text, Object.fromEntries(secrets));
}
