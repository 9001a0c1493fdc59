// Builds, then runs the benchmarks named on the command line, or all. The exit code is 1 if a figure misses its limit.
import { execSync, fork } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync } from 'node:fs';

const SUFFIX = '.bench.js';
const known = readdirSync(new URL('.', import.meta.url)).flatMap((file) =>
  file.endsWith(SUFFIX) ? file.slice(0, -SUFFIX.length) : [],
);
const named = process.argv.slice(2).filter((argument) => !argument.startsWith('--'));

/** Each in a process of its own, so that one's heap and compiled code do not help or burden the next. */
async function measure(name) {
  const flags = process.argv.slice(2).filter((argument) => argument.startsWith('--'));
  const child = fork(new URL(import.meta.url), [name, ...flags], { execArgv: ['--expose-gc'] });
  let rows = [{ name: 'did not finish', value: NaN, unit: '', limit: 0 }];
  child.on('message', (sent) => (rows = sent));
  await once(child, 'close');
  return rows;
}

function print({ name, value, unit, limit }) {
  const missed = limit !== undefined && !(typeof value === 'number' && value <= limit);
  const figure = `${Number(Number(value).toPrecision(3))} ${unit}`;
  console.log(`| ${name} | ${figure} | ${limit ?? ''}${missed ? ' MISSED' : ''} |`);
  if (missed) process.exitCode = 1;
}

if (process.send) {
  const { default: run } = await import(`./${named[0]}${SUFFIX}`);
  process.send(await run(), () => process.exit());
} else {
  const unknown = named.find((name) => !known.includes(name));
  if (unknown) throw new Error(`There is no benchmark "${unknown}". Use any of: ${known.join(', ')}.`);
  if (!process.argv.includes('--no-build')) execSync('npm run build', { stdio: ['ignore', 'ignore', 'inherit'] });
  for (const name of named.length > 0 ? named : known) {
    console.log(`\n## ${name}\n\n| Measure | Figure | Limit |\n| --- | --- | --- |`);
    (await measure(name)).forEach(print);
  }
}
