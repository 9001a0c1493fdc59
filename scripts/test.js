// Builds, runs each suite, and ends with the sum. `--live` adds two browsers, stories, real servers and the package.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { stripVTControlCharacters } from 'node:util';
import { findChromium } from './chromium.js';

const isLive = process.argv.includes('--live');
const OTHER_BROWSERS = ['builds-webkit', 'builds-firefox'];
/** In one piece they would still be running when the other lanes have nothing left to do. */
const PAGES = ['pages -- --shard=1/2', 'pages -- --shard=2/2'];
/** A lane that is free takes the next suite. The first two need no build, and then the longest come first. */
const SUITES = [
  'node',
  'browser',
  'live',
  ...PAGES,
  'webkit',
  'stories',
  'firefox',
  'builds',
  'manual',
  ...OTHER_BROWSERS,
];
const ONLY_LIVE = ['live', 'webkit', 'stories', 'firefox', ...OTHER_BROWSERS];
const ON_THE_BUILD = ['live', ...PAGES, 'builds', 'manual', ...OTHER_BROWSERS];
/** A suite also waits for frames and timers, so two cores carry three. Real servers need the room for themselves. */
const LANES = isLive ? 2 : 3;
/** The closing lines of Vitest and of Web Test Runner. */
const SUMMARY = /^\s*Tests\s.*$|^.*test files \|.*$/gm;

/** What the scripts that failed have printed. It comes last, where a reader of a long log looks. */
const failures = [];

async function runScript(name) {
  const child = spawn(`npm run --silent ${name} 2>&1`, { shell: true, stdio: ['ignore', 'pipe', 'inherit'] });
  let output = '';
  child.stdout.setEncoding('utf8').on('data', (text) => (output += text));
  const [code] = await once(child, 'close');
  // Printed whole, so that the lanes do not mix.
  if (code === 0) process.stdout.write(output);
  else failures.push(`${output}\nFailed: npm run ${name}\n`);
  return { ok: code === 0, output: stripVTControlCharacters(output) };
}

// Installs it once, before the suites look for it.
findChromium();
const totals = { passed: 0, failed: 0, skipped: 0 };
const waiting = SUITES.filter((suite) => isLive || !ONLY_LIVE.includes(suite));
const building = runScript('build');

async function runSuite(suite) {
  if (ON_THE_BUILD.includes(suite) && !(await building).ok) return;
  const { ok, output } = await runScript(`test:${suite}`);
  const summary = output.match(SUMMARY)?.at(-1) ?? '';
  const count = (word) => Number(new RegExp(`(\\d+) ${word}`).exec(summary)?.[1] ?? 0);
  totals.passed += count('passed');
  totals.skipped += count('skipped');
  // A suite that crashes, or that runs nothing, has failed although no test did.
  totals.failed += count('failed') || Number(!ok || count('passed') === 0);
}

async function runLane() {
  while (waiting.length > 0) await runSuite(waiting.shift());
}

await Promise.all(Array.from({ length: LANES }, runLane));
if (!(await building).ok) totals.failed++;

process.stdout.write(failures.join(''));
console.log(`${totals.passed} passed, ${totals.failed} failed${totals.skipped ? `, ${totals.skipped} skipped` : ''}`);
process.exitCode = totals.failed > 0 ? 1 : 0;
