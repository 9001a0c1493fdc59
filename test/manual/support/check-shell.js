import { existsSync } from 'node:fs';
import { join } from 'node:path';
import manifest from '../../../package.json' with { type: 'json' };
import { runCli } from '../../support/cli.js';
import { cliProblems } from './check-config.js';
import { filesIn, matches, read, ROOT } from './pages.js';

const SMALLEST_CONFIG = '{ "backend": "demo", "agents": [{ "name": "Ada" }] }';
/** The files that read a script's own arguments. */
const ARGUMENT_READERS = { bench: filesIn('bench', /\.js$/), test: ['scripts/test.js'] };

const TARBALL = `/${manifest.name}-${manifest.version}.tgz`;

const isInstallable = (name) => name in manifest.peerDependencies || name.endsWith(TARBALL);
const isFlag = (word) => word.startsWith('-');
const unless = (isFine, problem) => (isFine ? [] : [problem]);

function flagProblems(args, files) {
  const flags = args.filter((word) => isFlag(word) && word !== '--').map((word) => word.split('=')[0]);
  return flags.flatMap((flag) => {
    const isRead = files.some((file) => new RegExp(`${flag}\\b|\\b${flag.slice(2)}: `).test(read(file)));
    return unless(isRead, `Nothing reads ${flag}.`);
  });
}

function fileProblems(path, args) {
  return existsSync(join(ROOT, path)) ? flagProblems(args, [path]) : [`There is no ${path}.`];
}

function npmProblems([verb, ...rest]) {
  if (verb === 'install') return rest.flatMap((name) => unless(isInstallable(name), `${name} is not a peer.`));
  if (verb === 'pack') return [];
  const [script, ...args] = verb === 'run' ? rest : [verb, ...rest];
  if (!manifest.scripts[script] || !['run', 'start', 'test'].includes(verb)) return [`npm cannot run "${script}".`];
  if (args.length && args[0] !== '--') return [`The arguments of "${script}" have to follow --.`];
  const benchmarks = script === 'bench' ? args.filter((word) => !isFlag(word)) : [];
  return [
    ...benchmarks.flatMap((name) => fileProblems(`bench/${name}.bench.js`, [])),
    ...flagProblems(args, ARGUMENT_READERS[script] ?? []),
  ];
}

/** Runs the line on its page's config. `check` stands in for `serve`: it takes the same options and opens no port. */
async function npxProblems([program, command, ...args], { page, env }) {
  if (!manifest.bin[program]) return [`The package has no command "${program}".`];
  const { stdout: usage } = await runCli(['--help']);
  if (!matches(usage, /agent-roundtable (\w+)/g).includes(command)) return [`There is no command "${command}".`];
  const config = page.snippets.find(({ language }) => language === 'json')?.text ?? SMALLEST_CONFIG;
  return cliProblems(['check', ...args], config, env);
}

function commandProblems(line, page) {
  const words = line.split(/\s+/);
  const start = words.findIndex((word) => !/^[A-Z_]+=/.test(word));
  const env = Object.fromEntries(words.slice(0, start).map((word) => word.split('=')));
  const [program, ...args] = words.slice(start);
  if (program === 'npm') return npmProblems(args);
  if (program === 'npx') return npxProblems(args, { page, env });
  if (program === 'node') return fileProblems(args[0], args.slice(1));
  if (program.includes('/')) return fileProblems(program, args);
  return [`No check knows the command "${program}".`];
}

export async function checkShell({ text, page }) {
  const lines = text.replace(/(^|\s)#.*/gm, '').split(/&&|\n/);
  const commands = lines.map((line) => line.trim()).filter(Boolean);
  return (await Promise.all(commands.map((command) => commandProblems(command, page)))).flat();
}
